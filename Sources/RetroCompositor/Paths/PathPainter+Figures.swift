import CRetroCairo
import RetroLayers

extension PathPainter {
  /// Adds the figure's path, or the traced part of it. Its points are mapped here, since a fit need not be invertible.
  func addPath(of whole: Figure) throws {
    let figure: Figure = whole.traced(atScale: viewport.scale)
    try addPath(of: figure.path, placedBy: figure.basis.place(figure.fit))
    cairo_set_fill_rule(context, figure.isEvenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
  }

  func stroke(_ figure: Figure, with pen: Figure.Pen, paint source: Paint) throws {
    guard case .color(let color) = source.source else {
      let line: Shape = Shape(figure)
      let area: Shape = Shape.rectangle(line.bounds.inset(by: -1 / viewport.scale))
      return try paint(Drawing.fill(area, with: source).clipped(to: line))
    }
    try addPath(of: figure)
    transform(to: figure.basis)
    setSource(color)
    cairo_set_line_width(context, pen.width)
    cairo_set_line_cap(context, pen.hasRoundCaps ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT)
    cairo_set_line_join(context, pen.hasRoundJoins ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER)
    cairo_set_miter_limit(context, Figure.Pen.miterLimit)
    cairo_set_dash(context, nil, 0, 0)
    cairo_stroke(context)
  }
}

extension Figure {
  fileprivate func traced(atScale scale: Double) -> Figure {
    guard let trace else { return self }
    let measure: PathMeasure = PathMeasure(self, scale: scale)
    return measure.part(trace.lowerBound * measure.length..<trace.upperBound * measure.length)
  }

  func coverage(in viewport: Viewport) throws -> any Coverage {
    if let trace { return TraceCoverage(self, trace: trace, in: viewport) }
    return try PolygonCoverage(self, in: viewport)
      ?? Sprite(.fill(Shape(self), with: Color.black), format: .alpha, in: viewport)
  }
}
