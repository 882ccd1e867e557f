import RetroLayers

/// Applies an opacity to its content as a whole. The node stays in the tree at opacities 0 and 1, where it has no
/// blending to do, so that the nodes inside it keep their caches.
final class OpacityNode: Node {
  private let viewport: Viewport
  private var content: Slot = Slot()
  private var opacity: Double = 1
  private var hasNewOpacity: Bool = false

  init(_ viewport: Viewport) {
    self.viewport = viewport
  }

  var bounds: PixelRect { opacity > 0 ? content.bounds : .zero }
  var opaqueRect: PixelRect { opacity == 1 ? content.opaqueRect : .zero }

  func update(to drawing: Drawing) throws -> PixelRect? {
    guard case .faded(let child, let newOpacity) = drawing.content else { return nil }
    let oldBounds: PixelRect = bounds
    hasNewOpacity = newOpacity != opacity
    let changed: PixelRect = try newOpacity > 0 ? content.show(child, in: viewport) : .zero
    opacity = newOpacity
    return hasNewOpacity ? bounds.union(oldBounds) : changed.intersection(bounds.union(oldBounds))
  }

  func addChange(within area: PixelRect, to region: inout DirtyRegion) {
    if hasNewOpacity { region.add(area) } else { content.addChange(within: area, to: &region) }
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    guard opacity < 1 else { return try content.paint(rect, over: target) }
    try content.withPixels(of: rect, from: viewport.workspace) {
      try target.composite($0, opacity: opacity, in: rect)
    }
  }
}
