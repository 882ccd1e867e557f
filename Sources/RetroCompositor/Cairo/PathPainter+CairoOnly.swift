import CRetroCairo
import RetroLayers

// How the Cairo renderer paints the parts that must become images, without using the incremental renderer's fills.
extension PathPainter {
  /// Paints a shadow, a conic gradient or other content. The context must draw on an image surface that is aligned with
  /// the viewport's pixels.
  func paintWithCairoOnly(_ drawing: Drawing, within bounds: PixelRect) throws {
    if case .shadow(let caster, let color, let blur, _) = drawing.content {
      return try paintShadow(of: caster, color: color, blur: blur, within: bounds)
    }
    guard case .fill(let shape, let paint) = drawing.content, case .gradient(let gradient) = paint.source,
      shape.stroke == nil
    else {
      return try paintContent(of: drawing)
    }
    // Cairo has no conic gradient, so the gradient is shaded into an image and the shape is filled from that.
    let colors = try Surface(.color, rect: bounds)
    _ = GradientShader(gradient, in: viewport).rows(of: bounds, where: nil, on: colors)
    try addPath(of: shape)
    cairo_scale(context, 1 / viewport.scale, 1 / viewport.scale)
    cairo_set_source_surface(context, colors.handle, Double(bounds.x), Double(bounds.y))
    cairo_fill(context)
  }

  private func paintShadow(of caster: Drawing, color: Color, blur: Double, within bounds: PixelRect) throws {
    let filter = GaussianBlur(sigma: blur * viewport.scale)
    let coarse: Viewport = filter.sourceViewport(for: bounds, of: viewport)
    let source = try Surface(coarse.clip, in: coarse) { try $0.paint(caster) }
    let mask = try Surface(.alpha, rect: bounds)
    try filter.apply(to: source, area: coarse.clip, writing: bounds, of: mask)
    cairo_scale(context, 1 / viewport.scale, 1 / viewport.scale)
    setSource(color)
    cairo_mask_surface(context, mask.handle, Double(bounds.x), Double(bounds.y))
  }
}

extension Surface {
  /// Creates a surface for `area` of the frame, and calls `body` with a Cairo-only painter that draws on it in points.
  convenience init(_ area: PixelRect, in viewport: Viewport, paintedBy body: (PathPainter) throws -> Void) throws {
    try self.init(.color, rect: area)
    clear(area)
    cairo_translate(context, Double(-area.x), Double(-area.y))
    cairo_scale(context, viewport.scale, viewport.scale)
    cairo_set_antialias(context, viewport.isAntialiased ? CAIRO_ANTIALIAS_DEFAULT : CAIRO_ANTIALIAS_NONE)
    try body(PathPainter(context: context, viewport: viewport, renderer: .cairo))
    try check(cairo_status(context))
  }
}
