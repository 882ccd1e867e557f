import CRetroCairo
import RetroLayers
import RetroPlatform

extension PathPainter {
  func addPath(of shape: Shape) throws {
    switch shape.outline {
    case .rounded(let outer, let hole):
      addPath(of: outer)
      if let hole { addPath(of: hole) }
      cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD)
    case .arc(let arc):
      try addPath(of: arc.path)
    case .path(let path):
      try addPath(of: path)
    case .styledPath(let styledPath):
      try addPath(of: styledPath)
    }
  }

  func addPath(of path: Shape.Path, placedBy matrix: AffineMatrix? = nil) throws {
    if path.segments.count > Limits.pathCrossings, !isVector {
      try checkCrossings(of: path, placedBy: matrix ?? .identity)
    }
    for segment in path.segments {
      switch segment.mapped(by: { matrix?.apply(to: $0) ?? $0 }) {
      case .move(let point): cairo_move_to(context, point.x, point.y)
      case .line(let point): cairo_line_to(context, point.x, point.y)
      case .curve(let first, let second, let end):
        cairo_curve_to(context, first.x, first.y, second.x, second.y, end.x, end.y)
      case .close: cairo_close_path(context)
      }
    }
    cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING)
  }

  private func checkCrossings(of path: Shape.Path, placedBy matrix: AffineMatrix) throws {
    let edges: [Edge] = path.mapped { matrix.apply(to: $0) }.outlines.flatMap(\.edges)
    let spans: [Rect] = edges.map { Rect(around: $0.extremes) }.filter { $0.height > 0 }
    let bottoms: [Double] = spans.map(\.maxY).sorted()
    for (index, top) in spans.map(\.y).sorted().enumerated()
    where index + 1 - bottoms.countOfPrefix(where: { $0 <= top }) > Limits.pathCrossings {
      throw RetroBarError(
        "the path is past the limit of \(Limits.pathCrossings) segments across one horizontal line; simplify it")
    }
  }

  private func addPath(of rounded: RoundedRect) {
    let rect = rounded.rect
    let radius = rounded.radius
    let skew = rounded.skew
    cairo_save(context)
    defer { cairo_restore(context) }
    transform(
      to: AffineMatrix(
        origin: Point(x: -skew.x * rect.center.y, y: -skew.y * rect.center.x), u: Point(x: 1, y: skew.y),
        v: Point(x: skew.x, y: 1)))
    guard radius * viewport.scale >= 1 / 256 else {
      return cairo_rectangle(context, rect.x, rect.y, rect.width, rect.height)
    }
    // When the radius is more than half a side, the shape is a lens, and the arcs meet before a quarter turn.
    let first = asin(max(0, 1 - rect.height / 2 / radius))
    let last = acos(max(0, 1 - rect.width / 2 / radius))
    cairo_new_sub_path(context)
    cairo_arc(context, rect.maxX - radius, rect.maxY - radius, radius, first, max(first, last))
    cairo_arc(context, rect.x + radius, rect.maxY - radius, radius, .pi - max(first, last), .pi - first)
    cairo_arc(context, rect.x + radius, rect.y + radius, radius, .pi + first, .pi + max(first, last))
    cairo_arc(context, rect.maxX - radius, rect.y + radius, radius, -max(first, last), -first)
    cairo_close_path(context)
  }

  func transform(to matrix: AffineMatrix) {
    var cairoMatrix = cairo_matrix_t(
      xx: matrix.u.x, yx: matrix.u.y, xy: matrix.v.x, yy: matrix.v.y, x0: matrix.origin.x, y0: matrix.origin.y)
    cairo_transform(context, &cairoMatrix)
  }
}
