import CCairo
import RetroLayers

/// Text, an image or a polygon. Cairo draws all of it at once, and parts of that are then composited.
final class SpriteNode: Node {
  private let viewport: Viewport
  private var drawing: Drawing?
  private var kept: Workspace.Kept?
  private(set) var bounds: PixelRect = .zero

  init(_ viewport: Viewport) {
    self.viewport = viewport
  }

  func update(to drawing: Drawing) throws -> PixelRect? {
    guard self.drawing == nil else { return drawing == self.drawing ? .zero : nil }
    self.drawing = drawing
    let ruler = try Surface(.alpha, rect: PixelRect(x: 0, y: 0, width: 1, height: 1))
    let extent = try painter(on: ruler).extent(of: drawing)
    bounds = PixelRect(covering: extent, scale: viewport.scale).intersection(viewport.clip)
    return bounds
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    if kept != nil { viewport.workspace.statistics.cacheHits += 1 }
    try target.composite(.surface(kept?.surface ?? makeSprite()), in: rect)
  }

  private func makeSprite() throws -> Surface {
    let sprite = try Surface(.color, rect: bounds)
    sprite.clear(bounds)
    try painter(on: sprite).paint(drawing ?? .empty)
    viewport.workspace.statistics.paintedPixels += bounds.width * bounds.height
    kept = viewport.workspace.keep(sprite)
    return sprite
  }

  private func painter(on surface: Surface) -> PathPainter {
    cairo_translate(surface.context, Double(-surface.rect.x), Double(-surface.rect.y))
    cairo_scale(surface.context, viewport.scale, viewport.scale)
    return PathPainter(context: surface.context, viewport: viewport)
  }
}
