import RetroLayers

/// A dirty region, stored as a few rectangles that together cover it.
struct DirtyRegion {
  /// Two rectangles stay separate only if that saves painting more than this many pixels.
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
