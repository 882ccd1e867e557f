import RetroProgressBar

/// Numbers the distinct columns of a plane's pictures, so that a picture is a short list of numbers.
///
/// A column is a line of pixels across the bar, which in a vertical bar is a row on screen. It holds that line once for
/// each tone. Column 0 is clear.
final class ColumnTable {
  /// The pixels in a column, for one tone.
  let thickness: Int
  let toneCount: Int
  private let axis: Axis
  private var columns: [[UInt32]] = []
  private var numbers: [[UInt32]: Int] = [:]
  /// The runs of columns that the atlas holds so far, the latest first.
  private var stored: [[Int]] = []
  private var distances: [SIMD2<Int>: Int] = [:]
  private var components: [[Int]: [(piece: Piece, rows: Range<Int>)?]] = [:]

  init(thickness: Int, toneCount: Int, axis: Axis) {
    self.thickness = thickness
    self.toneCount = toneCount
    self.axis = axis
    _ = number(of: [UInt32](repeating: 0, count: thickness * toneCount))
  }

  subscript(number: Int) -> [UInt32] { columns[number] }

  func number(of column: [UInt32]) -> Int {
    if let number = numbers[column] { return number }
    numbers[column] = columns.count
    columns.append(column)
    return columns.count - 1
  }

  /// The columns of one picture, given once for each tone.
  func numbers(of tones: [Picture]) -> [Int] {
    let width: Int = tones[0].width
    let count: Int = tones[0].bounds[axis].count
    let (along, across) = axis == .columns ? (1, width) : (width, 1)
    var changes: [UInt32] = [UInt32](repeating: 0, count: count)
    for picture in tones {
      picture.pixels.withUnsafeBufferPointer { pixels in
        changes.withUnsafeMutableBufferPointer { changes in
          for row in 0..<thickness {
            let start: Int = row * across
            for index in 1..<max(count, 1) {
              changes[index] |= pixels[start &+ index &* along] ^ pixels[start &+ (index &- 1) &* along]
            }
          }
        }
      }
    }
    var last: Int = 0
    return (0..<count).map { index in
      guard index == 0 || changes[index] != 0 else { return last }
      var column: [UInt32] = []
      column.reserveCapacity(thickness * toneCount)
      for picture in tones {
        for row in 0..<thickness { column.append(picture.pixels[row &* across &+ index &* along]) }
      }
      last = number(of: column)
      return last
    }
  }

  /// The most levels by which two columns differ in any channel.
  func distance(_ first: Int, _ second: Int) -> Int {
    guard first != second else { return 0 }
    if let known = distances[SIMD2(first, second)] { return known }
    let distance: Int = zip(columns[first], columns[second]).reduce(0) {
      max($0, $1.0.distance(to: $1.1, overGrey: false))
    }
    distances[SIMD2(first, second)] = distance
    return distance
  }

  /// Finds columns in a run that is stored already, or else stores them. Those that do not stretch need only be alike.
  func storing(_ wanted: [Int], isRigid: Bool) -> (run: [Int], crop: Range<Int>) {
    // A stretched quad would take colour from its neighbours in a longer run.
    for run in stored where run.count == wanted.count || isRigid && run.count > wanted.count {
      let start: Int? = (0...run.count - wanted.count).first { start in
        wanted.indices.allSatisfy { distance(run[start + $0], wanted[$0]) <= (isRigid ? 4 : 0) }
      }
      if let start { return (run, start..<start + wanted.count) }
    }
    stored = [wanted] + stored.prefix(299)
    return (wanted, wanted.indices)
  }

  /// For each component of the tones, a piece of these columns and the rows that it covers, or nil if it is clear.
  func pieces(of run: [Int]) -> [(piece: Piece, rows: Range<Int>)?] {
    if let known = components[run] { return known }
    let size: PixelRect = rect(along: run.indices, across: 0..<thickness)
    let (along, across) = axis == .columns ? (1, size.width) : (size.width, 1)
    let tones: [Picture] = (0..<toneCount).map { tone in
      var picture: Picture = Picture(width: size.width, height: size.height)
      for (index, number) in run.enumerated() {
        for row in 0..<thickness {
          picture.pixels[row * across + index * along] = columns[number][tone * thickness + row]
        }
      }
      return picture
    }
    let pieces: [(piece: Piece, rows: Range<Int>)?] = Tones.components(of: tones).map { component in
      let box: PixelRect = component.extent()
      guard !box.isEmpty else { return nil }
      return (Piece(component.cropped(to: box.limited(to: run.indices, axis))), box[axis.other])
    }
    components[run] = pieces
    return pieces
  }

  func rect(along: Range<Int>, across: Range<Int>) -> PixelRect {
    PixelRect.zero.limited(to: along, axis).limited(to: across, axis.other)
  }
}
