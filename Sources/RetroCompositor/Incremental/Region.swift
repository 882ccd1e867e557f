import RetroLayers

/// An area of pixels, as a few rectangles that cover it.
struct Region {
  /// The pixels that it takes to make painting another rectangle worth its while.
  static let leastSaving: Int = 2048
  private static let mostRects: Int = 4

  private(set) var rects: [PixelRect] = []

  mutating func add(_ rect: PixelRect) {
    guard !rect.isEmpty else { return }
    let near: Int? = rects.firstIndex { $0.union(rect).area <= $0.area + rect.area + Self.leastSaving }
    guard near != nil || rects.count == Self.mostRects else { return rects.append(rect) }
    add(rects.remove(at: near ?? 0).union(rect))
  }

  mutating func removeAll() { rects.removeAll(keepingCapacity: true) }
}
