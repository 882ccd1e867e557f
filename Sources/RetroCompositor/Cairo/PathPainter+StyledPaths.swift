import CRetroCairo
import RetroLayers

extension PathPainter {
  /// Adds the styled path, or its traced part. The points are transformed here rather than by Cairo, because `fit` need
  /// not be invertible.
  func addPath(of whole: StyledPath) throws {
    let styledPath: StyledPath = whole.traced(atScale: viewport.scale)
    try addPath(of: styledPath.path, placedBy: styledPath.matrix.apply(to: styledPath.fit))
    cairo_set_fill_rule(context, styledPath.isEvenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
  }

  func stroke(_ styledPath: StyledPath, with strokeStyle: StyledPath.StrokeStyle, paint source: Paint) throws {
    guard case .color(let color) = source.source else {
      let line: Shape = Shape(styledPath)
      let area: Shape = Shape.rectangle(line.bounds.inset(by: -1 / viewport.scale))
      return try paint(Drawing.fill(area, with: source).clipped(to: line))
    }
    try addPath(of: styledPath)
    transform(to: styledPath.matrix)
    setSource(color)
    cairo_set_line_width(context, strokeStyle.width)
    cairo_set_line_cap(context, strokeStyle.hasRoundCaps ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT)
    cairo_set_line_join(context, strokeStyle.hasRoundJoins ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER)
    cairo_set_miter_limit(context, StyledPath.StrokeStyle.miterLimit)
    cairo_set_dash(context, nil, 0, 0)
    cairo_stroke(context)
  }
}

extension StyledPath {
  fileprivate func traced(atScale scale: Double) -> StyledPath {
    guard let trace else { return self }
    let measure: PathMeasure = PathMeasure(self, scale: scale)
    return measure.part(trace.lowerBound * measure.length..<trace.upperBound * measure.length)
  }

}
