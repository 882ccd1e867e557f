import RetroProgressBar

extension Bitmap {
  /// The square in which two pictures of one size differ most, and by how many levels of a channel's mean.
  ///
  /// A mean over the picture would hide a local fault, and single pixels differ along every edge.
  func worstRegion(against other: Bitmap, side: Int = 8) -> (levels: Double, area: PixelRect) {
    guard bounds == other.bounds else { return (.infinity, bounds) }
    // Squares overlap by half, so each is four cells.
    let cell = side / 2
    let columns = width / cell + 2
    let rows = height / cell + 2
    var sums = [Int](repeating: 0, count: 4 * columns * rows)
    let (mine, theirs) = (bytes, other.bytes)
    for pixel in 0..<width * height {
      let start = 4 * pixel
      let first = 4 * (pixel / width / cell * columns + pixel % width / cell)
      let (myAlpha, theirAlpha) = (Int(mine[start + 3]), Int(theirs[start + 3]))
      sums[first] += Int(mine[start]) * myAlpha - Int(theirs[start]) * theirAlpha
      sums[first + 1] += Int(mine[start + 1]) * myAlpha - Int(theirs[start + 1]) * theirAlpha
      sums[first + 2] += Int(mine[start + 2]) * myAlpha - Int(theirs[start + 2]) * theirAlpha
      sums[first + 3] += 255 * (myAlpha - theirAlpha)
    }
    var worst = (levels: 0.0, area: PixelRect.zero)
    for index in 0..<4 * columns * (rows - 1) where index / 4 % columns < columns - 1 {
      let sum = sums[index] + sums[index + 4] + sums[index + 4 * columns] + sums[index + 4 * columns + 4]
      let levels = Double(abs(sum)) / Double(255 * side * side)
      guard levels > worst.levels else { continue }
      worst = (
        levels, PixelRect(x: index / 4 % columns * cell, y: index / 4 / columns * cell, width: side, height: side)
      )
    }
    return worst
  }
}
