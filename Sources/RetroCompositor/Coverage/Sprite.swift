import CRetroCairo
import RetroLayers

/// A leaf that Cairo rasterises. It does so whole and only once, because its pixels vary a little with the clip.
///
/// In alpha it is the coverage of a path or of glyphs. In colour it is a paint too, and covers all its bounds.
final class Sprite: Coverage {
  let bounds: PixelRect
  var interior: PixelRect { .zero }
  var hasCairosRounding: Bool { true }
  let drawing: Drawing
  private let format: Surface.Format
  private let viewport: Viewport
  private var kept: Workspace.Kept?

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
      case .transformed(let leaf, let basis): try TransformedLeaf(leaf, by: basis, in: viewport).extent
      case .empty, .group, .faded, .masked, .shadow, .image: preconditionFailure("only a leaf can be a sprite")
      }
    self.init(drawing, format: format, extent: extent, in: viewport)
  }

  func takeOver(from old: any Coverage) -> PixelRect {
    guard let old = old as? Sprite, old.format == format else { return bounds.union(old.bounds) }
    if old.drawing == drawing {
      kept = old.kept
      return .zero
    }
    // Most of a counter's digits stay as they are.
    guard case .text = drawing.content, format == .alpha, old.bounds == bounds, bounds.width >= 16,
      let before = old.kept?.surface, let after = try? pixels()
    else { return bounds.union(old.bounds) }
    return after.columns(differingFrom: before)
  }

  func forEachRun(in rect: PixelRect, _ body: (PixelRect, Run) throws -> Void) throws {
    try body(rect, format == .alpha ? .edge(mask: pixels()) : .solid)
  }

  func pixels() throws -> Surface {
    if let kept { return kept.surface }
    guard case .text(let run) = drawing.content else { return try keepPixels() }
    let key: Workspace.Lettering = Workspace.Lettering(
      run: run, scale: viewport.scale, bounds: bounds, isAntialiased: viewport.isAntialiased)
    kept = viewport.workspace.letterings[key]
    if let kept { return kept.surface }
    let surface: Surface = try keepPixels()
    if let kept { viewport.workspace.remember(kept, as: key) }
    return surface
  }

  private func keepPixels() throws -> Surface {
    let surface: Surface = try viewport.stillSurface(of: drawing, format, else: rasterize)
    kept = viewport.workspace.keep(surface)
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

extension Surface {
  /// Compares two masks of one rectangle, sixteen columns at a time.
  fileprivate func columns(differingFrom other: Surface) -> PixelRect {
    func differs(at x: Int) -> Bool {
      let mine: UnsafeMutableRawPointer = address(x: min(x, rect.maxX - 16), y: rect.y)
      let theirs: UnsafeMutableRawPointer = other.address(x: min(x, rect.maxX - 16), y: rect.y)
      var bits: SIMD2<UInt64> = .zero
      for row in 0..<rect.height {
        let offset: Int = row &* stride
        bits |=
          (mine + offset).loadUnaligned(as: SIMD2<UInt64>.self)
          ^ (theirs + offset).loadUnaligned(as: SIMD2<UInt64>.self)
      }
      return bits != .zero
    }
    var left: Int = rect.x
    var right: Int = rect.maxX
    while left < right, !differs(at: left) { left += 16 }
    while right - 16 > left, !differs(at: right - 16) { right -= 16 }
    return PixelRect(left: left, top: rect.y, right: right, bottom: rect.maxY)
  }
}
