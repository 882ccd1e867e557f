import CCairo
import RetroLayers

/// A leaf that Cairo rasterises. It does so whole and only once, because its pixels vary a little with the clip.
///
/// In alpha it is the coverage of a path or of glyphs. In colour it is a paint too, and covers all its bounds.
final class Sprite: Coverage {
  let bounds: PixelRect
  var interior: PixelRect { .zero }
  private let drawing: Drawing
  private let format: Surface.Format
  private let viewport: Viewport
  private var kept: Workspace.Kept?

  init(_ drawing: Drawing, format: Surface.Format, in viewport: Viewport) throws {
    (self.drawing, self.format, self.viewport) = (drawing, format, viewport)
    let extent: Rect =
      switch drawing.content {
      case .fill(let shape, _): shape.bounds
      case .text(let run): try PlacedText(run, in: viewport).extent
      case .empty, .group, .faded, .masked, .shadow, .image: preconditionFailure("only a leaf can be a sprite")
      }
    bounds = PixelRect(covering: extent, scale: viewport.scale).intersection(viewport.clip)
  }

  func difference(from old: any Coverage) -> PixelRect {
    guard let old = old as? Sprite, old.drawing == drawing, old.format == format else {
      return bounds.union(old.bounds)
    }
    kept = old.kept
    return .zero
  }

  func forEachRun(in rect: PixelRect, _ body: (PixelRect, Run) throws -> Void) throws {
    try body(rect, format == .alpha ? .edge(mask: pixels()) : .solid)
  }

  func pixels() throws -> Surface {
    if let kept { return kept.surface }
    let key = drawing.textRuns.first.map {
      Workspace.Lettering(run: $0, scale: viewport.scale, bounds: bounds, isAntialiased: viewport.isAntialiased)
    }
    kept = key.flatMap { viewport.workspace.letterings[$0] }
    if let kept { return kept.surface }
    let surface = try Surface(format, rect: bounds)
    surface.clear(bounds)
    cairo_translate(surface.context, Double(-bounds.x), Double(-bounds.y))
    cairo_scale(surface.context, viewport.scale, viewport.scale)
    try PathPainter(context: surface.context, viewport: viewport).paint(drawing)
    viewport.workspace.statistics.rasterizedPixels += bounds.area
    kept = viewport.workspace.keep(surface)
    if let key, let kept { viewport.workspace.remember(kept, as: key) }
    return surface
  }
}
