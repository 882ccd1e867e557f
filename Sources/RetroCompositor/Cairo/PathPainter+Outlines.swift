import CCairo
import RetroLayers
import RetroPlatform

extension PathPainter {
  func addPath(of shape: Shape) {
    switch shape.outline {
    case .rounded(let outer, let hole):
      addPath(of: outer)
      if let hole { addPath(of: hole) }
      cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD)
    case .polygon(let corners):
      for corner in corners { cairo_line_to(context, corner.x, corner.y) }
      cairo_close_path(context)
      cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING)
    }
  }

  private func addPath(of rounded: RoundedRect) {
    let (rect, radius) = (rounded.rect, rounded.radius)
    guard radius * viewport.scale >= 1 / 256 else {
      return cairo_rectangle(context, rect.x, rect.y, rect.width, rect.height)
    }
    // In a lens the arcs meet before they have turned a quarter.
    let first = asin(max(0, 1 - rect.height / 2 / radius))
    let last = acos(max(0, 1 - rect.width / 2 / radius))
    cairo_new_sub_path(context)
    cairo_arc(context, rect.maxX - radius, rect.maxY - radius, radius, first, max(first, last))
    cairo_arc(context, rect.x + radius, rect.maxY - radius, radius, .pi - max(first, last), .pi - first)
    cairo_arc(context, rect.x + radius, rect.y + radius, radius, .pi + first, .pi + max(first, last))
    cairo_arc(context, rect.maxX - radius, rect.y + radius, radius, -max(first, last), -first)
    cairo_close_path(context)
  }

  /// Adds the glyphs' unhinted outlines, so that a label moves smoothly and looks the same at every scale.
  func addPath(of run: TextRun) throws {
    if try !moveToStart(of: run).isEmpty { cairo_text_path(context, run.string) }
  }

  /// Selects the font, moves to the start of the baseline and returns the area that the glyphs will touch.
  private func moveToStart(of run: TextRun) throws -> Rect {
    let face = try viewport.workspace.fonts.face(for: run)
    guard run.font.size * viewport.scale >= 0.05 else { return Rect(x: 0, y: 0, width: 0, height: 0) }
    let options = cairo_font_options_create()
    defer { cairo_font_options_destroy(options) }
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)
    cairo_set_font_options(context, options)
    cairo_set_font_face(context, face)
    cairo_set_font_size(context, run.font.size)
    var (line, font) = (cairo_text_extents_t(), cairo_font_extents_t())
    cairo_text_extents(context, run.string, &line)
    cairo_font_extents(context, &font)
    try (line.x_advance * viewport.scale).checked(
      in: -Limits.coordinate...Limits.coordinate, as: "a label's width in pixels")
    let share: Double = run.alignment == .left ? 0 : run.alignment == .center ? 0.5 : 1
    let baseline = run.rect.center.y + (font.ascent - font.descent) / 2
    // A baseline on a pixel boundary keeps the horizontal strokes sharp.
    let start = Point(
      x: run.rect.x + (run.rect.width - line.x_advance) * share,
      y: (baseline * viewport.scale).rounded() / viewport.scale)
    cairo_move_to(context, start.x, start.y)
    try check(cairo_status(context))
    return Rect(x: start.x + line.x_bearing, y: start.y + line.y_bearing, width: line.width, height: line.height)
      .inset(by: -1 / viewport.scale)
  }

  /// The area that text, an image or a polygon can touch, in points.
  func extent(of drawing: Drawing) throws -> Rect {
    defer { cairo_new_path(context) }
    switch drawing.content {
    // Not from the path, because Cairo leaves out the glyphs that are far from the surface.
    case .text(let run): return try moveToStart(of: run)
    case .fill(let shape, _): addPath(of: shape)
    case .image(let image): return image.rect
    default: break
    }
    var (left, top, right, bottom) = (0.0, 0.0, 0.0, 0.0)
    cairo_path_extents(context, &left, &top, &right, &bottom)
    try check(cairo_status(context))
    return Rect(left: left, top: top, right: right, bottom: bottom)
  }
}
