import RetroProgressBar

extension Bitmap {
  typealias Region = (levels: Double, area: PixelRect)

  private static let regionSide = 8

  /// The square of 8 × 8 pixels in which two pictures differ most, and by how many levels of a channel's mean.
  ///
  /// A mean over the picture would hide a local fault, and single pixels differ along every edge.
  func worstRegion(against other: Bitmap) -> Region {
    worstRegion(against: other) { x, y, channel in level(x, y, channel) - other.level(x, y, channel) }
  }

  /// The same, but where both pictures have an edge, a pixel may differ by as much as that edge's contrast.
  ///
  /// That forgives how edges are softened or rounded, and so allows a much tighter bound on everything else.
  func worstRegionApartFromEdges(against other: Bitmap) -> Region {
    worstRegion(against: other) { x, y, channel in
      let difference = abs(level(x, y, channel) - other.level(x, y, channel))
      guard difference > 2 * 255 else { return 0 }
      return max(difference - min(contrast(x, y, channel), other.contrast(x, y, channel)), 0)
    }
  }

  /// Premultiplied, in 255ths of a level. Outside the picture all is clear.
  private func level(_ x: Int, _ y: Int, _ channel: Int) -> Int {
    guard x >= 0, y >= 0, x < width, y < height else { return 0 }
    let start = 4 * (y * width + x)
    return Int(bytes[start + 3]) * (channel == 3 ? 255 : Int(bytes[start + channel]))
  }

  /// Among a pixel and its eight neighbours, in this channel or in alpha.
  private func contrast(_ x: Int, _ y: Int, _ channel: Int) -> Int {
    func spread(of channel: Int) -> Int {
      var least = Int.max
      var most = 0
      for neighbor in 0..<9 {
        let level = level(x - 1 + neighbor % 3, y - 1 + neighbor / 3, channel)
        least = min(least, level)
        most = max(most, level)
      }
      return most - least
    }
    return max(spread(of: channel), spread(of: 3))
  }

  private func worstRegion(against other: Bitmap, difference: (_ x: Int, _ y: Int, _ channel: Int) -> Int) -> Region {
    guard bounds == other.bounds else { return (.infinity, bounds) }
    // Squares overlap by half, so each is four cells.
    let side = Self.regionSide
    let cell = side / 2
    let columns = width / cell + 2
    let rows = height / cell + 2
    var sums = [Int](repeating: 0, count: 4 * columns * rows)
    bytes.withUnsafeBytes { mine in
      other.bytes.withUnsafeBytes { theirs in
        for (pixel, (first, second)) in zip(mine.bindMemory(to: UInt32.self), theirs.bindMemory(to: UInt32.self))
          .enumerated() where first != second
        {
          let (y, x) = pixel.quotientAndRemainder(dividingBy: width)
          for channel in 0..<4 { sums[4 * (y / cell * columns + x / cell) + channel] += difference(x, y, channel) }
        }
      }
    }
    var worst: Region = (0, .zero)
    for index in 0..<4 * columns * (rows - 1) where index / 4 % columns < columns - 1 {
      let sum = sums[index] + sums[index + 4] + sums[index + 4 * columns] + sums[index + 4 * columns + 4]
      let levels = Double(abs(sum)) / Double(255 * side * side)
      guard levels > worst.levels else { continue }
      let (row, column) = (index / 4).quotientAndRemainder(dividingBy: columns)
      worst = (levels, PixelRect(x: column * cell, y: row * cell, width: side, height: side))
    }
    return worst
  }
}
