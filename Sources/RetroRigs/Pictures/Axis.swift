import RetroProgressBar

/// Lets one piece of code serve for columns and for rows.
enum Axis: CaseIterable {
  case columns, rows

  var other: Axis { self == .columns ? .rows : .columns }
  /// The index in a `RigRect` of the position on this axis.
  var index: Int { self == .columns ? 0 : 1 }
}

extension PixelRect {
  /// The columns or the rows that it covers.
  subscript(axis: Axis) -> Range<Int> {
    get { axis == .columns ? x..<maxX : y..<maxY }
    set { self = limited(to: newValue, axis) }
  }

  func limited(to lines: Range<Int>, _ axis: Axis) -> PixelRect {
    axis == .columns
      ? PixelRect(x: lines.lowerBound, y: y, width: lines.count, height: height)
      : PixelRect(x: x, y: lines.lowerBound, width: width, height: lines.count)
  }

  func moved(x right: Int, y down: Int) -> PixelRect {
    PixelRect(x: x + right, y: y + down, width: width, height: height)
  }

  /// The parts before, in and after these lines, without those that are empty.
  func split(around lines: Range<Int>, _ axis: Axis) -> [PixelRect] {
    [self[axis].lowerBound..<lines.lowerBound, lines, lines.upperBound..<self[axis].upperBound]
      .filter { !$0.isEmpty }.map { limited(to: $0, axis) }
  }

  var halves: [PixelRect] {
    let axis: Axis = width >= height ? .columns : .rows
    return split(around: self[axis].prefix(self[axis].count / 2), axis)
  }
}

extension Range<Int> {
  /// The runs of neighbours that pass a test.
  func runs(where passes: (Int) -> Bool) -> [Range<Int>] {
    var runs: [Range<Int>] = []
    var start = lowerBound
    for index in lowerBound...upperBound where index == upperBound || !passes(index) {
      if start < index { runs.append(start..<index) }
      start = index + 1
    }
    return runs
  }
}
