extension Bitmap {
  /// The stretchable part of an Android nine-patch, from the first mark to the last, in the file's pixels.
  ///
  /// Nil unless the outermost pixels form a nine-patch border, since `frame.9.png` may be just the ninth of a series.
  package var ninePatchCenter: PixelRect? {
    guard width > 2, height > 2 else { return nil }
    let mark = Pixel(red: 0, green: 0, blue: 0)
    // Android takes red for optical bounds, and white in place of clear if the corner is white.
    let opticalMark = Pixel(red: 255, green: 0, blue: 0)
    let blank = self[0, 0]
    guard blank.alpha == 0 || blank == Pixel(red: 255, green: 255, blue: 255) else { return nil }
    let top = (0..<width).map { self[$0, 0] }
    let left = (0..<height).map { self[0, $0] }
    let border = top + left + (0..<width).map { self[$0, height - 1] } + (0..<height).map { self[width - 1, $0] }
    guard border.allSatisfy({ $0.distance(to: blank) == 0 || $0 == mark || $0 == opticalMark }) else { return nil }
    func marked(_ edge: [Pixel]) -> Range<Int>? {
      let inside = edge.dropFirst().dropLast()
      guard let first = inside.firstIndex(of: mark), let last = inside.lastIndex(of: mark) else { return nil }
      return first..<last + 1
    }
    guard marked(top) != nil || marked(left) != nil else { return nil }
    let columns = marked(top) ?? 1..<width - 1
    let rows = marked(left) ?? 1..<height - 1
    return PixelRect(x: columns.lowerBound, y: rows.lowerBound, width: columns.count, height: rows.count)
  }
}
