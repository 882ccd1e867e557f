import RetroLayers

/// A node faded as a whole.
final class OpacityNode: Node {
  private let viewport: Viewport
  private let content: Slot = Slot()
  private var opacity: Double = 1

  init(_ viewport: Viewport) {
    self.viewport = viewport
  }

  var bounds: PixelRect { content.bounds }

  func update(to drawing: Drawing) throws -> PixelRect? {
    guard case .faded(let child, let newOpacity) = drawing.content else { return nil }
    let changed = try content.show(child, in: viewport)
    defer { opacity = newOpacity }
    return newOpacity == opacity ? changed : changed.union(bounds)
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    try content.withPixels(of: rect, from: viewport.workspace) {
      try target.composite(.surface($0), opacity: opacity, in: rect)
    }
  }
}
