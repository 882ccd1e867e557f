import CRetroCairo
import RetroLayers

// How the Cairo renderer makes the parts that are images, with no shape filled by our own loops.
extension PathPainter {
  /// The context must be that of a surface on the viewport's pixels.
  func paintWithCairoOnly(_ drawing: Drawing, within bounds: PixelRect) throws {
    if case .shadow(let caster, let color, let blur, _) = drawing.content {
      return try paintShadow(of: caster, color: color, blur: blur, within: bounds)
    }
    guard case .fill(let shape, let paint) = drawing.content, case .gradient(let gradient) = paint.source,
      shape.stroke == nil
    else {
      return try paintContent(of: drawing)
    }
    // Cairo has no conic gradient, so it fills the shape from a picture of one.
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
  /// An area of the frame, as a painter of the Cairo renderer paints it.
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
