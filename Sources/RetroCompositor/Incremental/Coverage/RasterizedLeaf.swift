import CRetroCairo
import RetroLayers

/// A leaf that Cairo rasterises. The leaf is always rasterised whole, and cached if the budget allows, because Cairo's
/// pixels vary slightly with the clip.
///
/// In the alpha format, the surface holds the coverage of a path or of glyphs. In the colour format, it holds the
/// leaf's premultiplied pixels, and the coverage is solid over all the bounds.
final class RasterizedLeaf: Coverage {
  let bounds: PixelRect
  var interior: PixelRect { .zero }
  var hasCairosRounding: Bool { true }
  let drawing: Drawing
  private let format: Surface.Format
  private let viewport: Viewport
  private var cached: Workspace.CachedSurface?

  /// `extent` is the area that painting can touch.
  init(_ drawing: Drawing, format: Surface.Format, extent: Rect, in viewport: Viewport) {
    self.drawing = drawing
    self.format = format
    self.viewport = viewport
    bounds = PixelRect(covering: extent, scale: viewport.scale).intersection(viewport.clip)
  }

  convenience init(_ drawing: Drawing, format: Surface.Format, in viewport: Viewport) throws {
    let extent: Rect =
      switch drawing.content {
      case .fill(let shape, _): shape.bounds
      case .text(let run): try PlacedText(run, in: viewport).extent
      case .transformed(let leaf, let matrix): try TransformedLeaf(leaf, by: matrix, in: viewport).extent
      case .empty, .group, .faded, .masked, .shadow, .image: preconditionFailure("only a leaf can be rasterised")
      }
    self.init(drawing, format: format, extent: extent, in: viewport)
  }

  func takeOver(from old: any Coverage) -> PixelRect {
    guard let old = old as? RasterizedLeaf, old.format == format, old.drawing == drawing else {
      return bounds.union(old.bounds)
    }
    cached = old.cached
    return .zero
  }

  func forEachRun(in rect: PixelRect, _ body: (PixelRect, CoverageRun) throws -> Void) throws {
    try body(rect, format == .alpha ? .edge(mask: pixels()) : .solid)
  }

  func pixels() throws -> Surface {
    if let cached { return cached.surface }
    guard case .text(let run) = drawing.content else { return try cachePixels() }
    let key: Workspace.TextKey = Workspace.TextKey(
      run: run, scale: viewport.scale, bounds: bounds, isAntialiased: viewport.isAntialiased)
    cached = viewport.workspace.rasterizedTexts[key]
    if let cached { return cached.surface }
    let surface: Surface = try cachePixels()
    if let cached { viewport.workspace.remember(cached, as: key) }
    return surface
  }

  private func cachePixels() throws -> Surface {
    let surface: Surface = try viewport.sharedSurface(of: drawing, format, else: rasterize)
    cached = viewport.workspace.cache(surface)
    return surface
  }

  private func rasterize() throws -> Surface {
    let surface: Surface = try Surface(format, rect: bounds)
    let isCovered: Bool =
      try surface.coverWithBlocks(of: drawing, in: viewport) || surface.coverWithRoundStroke(of: drawing, in: viewport)
    if !isCovered {
      cairo_translate(surface.context, Double(-bounds.x), Double(-bounds.y))
      cairo_scale(surface.context, viewport.scale, viewport.scale)
      try PathPainter(context: surface.context, viewport: viewport).paint(drawing)
    }
    viewport.workspace.statistics.rasterizedPixels += bounds.area
    return surface
  }
}
