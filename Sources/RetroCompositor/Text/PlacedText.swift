import CCairo
import RetroLayers

/// A line of text in its place.
struct PlacedText {
  let layout: TextLayout
  /// The left end of the baseline, before the turn.
  let start: Point
  /// Quarter turns about the origin, which keep whole pixels whole.
  let turn: Basis
  /// The outline's width, in points.
  let rim: Double
  /// The pixels in a point that it was laid out for.
  let scale: Double
  private let pixel: Double

  init(_ run: TextRun, in viewport: Viewport) throws {
    let grid =
      run.keepsToFrameGrid || run.font.isPixelFont
      ? viewport.frame : (scale: viewport.scale, isAntialiased: viewport.isAntialiased)
    (scale, pixel) = (grid.scale, 1 / viewport.scale)
    let key = TextLayout.Key(string: run.string, font: run.font, scale: grid.scale, isAntialiased: grid.isAntialiased)
    let along = Point(bearing: 90 + Double(run.rotation))
    let across = Point(x: -along.y, y: along.x)
    turn = Basis(origin: Point(x: 0, y: 0), u: along, v: across)
    let rect =
      run.rotation == 0 ? run.rect : Rect(around: run.rect.corners.map { Point(x: $0.dot(along), y: $0.dot(across)) })
    layout =
      try run.shrinks
      ? Self.layout(key, fitting: rect.inset(by: run.outlineWidth), in: viewport.workspace)
      : viewport.workspace.layout(for: key)
    let isBlocky = !layout.blocks.isEmpty
    rim = isBlocky && run.outlineWidth > 0 ? max((run.outlineWidth * scale).rounded(), 1) / scale : run.outlineWidth
    let share: Double = run.alignment == .left ? 0 : run.alignment == .center ? 0.5 : 1
    let x = rect.x + rim + (rect.width - 2 * rim - layout.width) * share
    // A baseline on a pixel boundary keeps the horizontal strokes sharp.
    let baseline = rect.center.y + (layout.ascent - layout.descent) / 2
    start = Point(x: isBlocky ? Double((x * scale + 0.501).floor) / scale : x, y: (baseline * scale).rounded() / scale)
  }

  /// The rectangle round the glyphs and their outline.
  var ink: Rect {
    guard !layout.ink.isEmpty else { return layout.ink }
    return Rect(
      around: layout.ink.inset(by: -rim).corners.map { turn.u * (start.x + $0.x) + turn.v * (start.y + $0.y) })
  }

  /// The area that painting can touch. A picture among the glyphs is filtered, and lands on whole pixels.
  var extent: Rect { layout.ink.isEmpty ? layout.ink : ink.inset(by: (layout.hasColors ? -2 : -1) * pixel) }

  private static func layout(_ wanted: TextLayout.Key, fitting room: Rect, in workspace: Workspace) throws -> TextLayout
  {
    var key = wanted
    if key.font.isPixelFont {
      let zoom = min(
        room.width / Double(PixelFont.width(of: key.string, isBold: key.font.isBold)),
        room.height / Double(PixelFont.height))
      key.font.size = min(key.font.size, 8 * max((zoom * key.scale + 1e-4).rounded(.down), 1) / key.scale)
      return try workspace.layout(for: key)
    }
    while true {
      let layout = try workspace.layout(for: key)
      let excess = max(layout.width / room.width, (layout.ascent + layout.descent) / room.height)
      // Lettering on whole pixels shrinks in steps, and no further than one pixel.
      guard excess > 1.0001, key.font.size * key.scale > 1 else { return layout }
      let step =
        layout.blocks.isEmpty
        ? key.font.size * (1 - min(1 / excess, 0.999)) : max(key.font.size * (1 - 1 / excess) / 2, 1 / key.scale)
      key.font.size = max(key.font.size - step, 0.999 / key.scale)
    }
  }
}

extension PathPainter {
  func paint(_ run: TextRun) throws {
    let text = try PlacedText(run, in: viewport)
    guard !text.layout.ink.isEmpty else { return }
    transform(to: text.turn)
    setSource(run.color)
    if run.part == .hollowOutline {
      let all = text.layout.ink.inset(by: -text.rim - 2 / viewport.scale)
      cairo_rectangle(context, text.start.x + all.x, text.start.y + all.y, all.width, all.height)
      addPath(of: text, grownBy: 0)
      cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD)
      cairo_clip(context)
    }
    addPath(of: text, grownBy: run.part == .glyphs ? 0 : text.rim)
    cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING)
    if run.part != .glyphs, text.layout.blocks.isEmpty {
      cairo_set_line_width(context, 2 * text.rim)
      cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
      cairo_set_dash(context, nil, 0, 0)
      return cairo_stroke(context)
    }
    cairo_fill(context)
    for (part, glyphs) in zip(text.layout.runs, text.layout.glyphs(from: text.start)) where part.hasColors {
      cairo_set_scaled_font(context, part.font.handle)
      cairo_push_group(context)
      setSource(.black)
      cairo_show_glyphs(context, glyphs, Int32(glyphs.count))
      cairo_pop_group_to_source(context)
      cairo_paint_with_alpha(context, run.color.alpha)
    }
  }

  /// Glyphs become outlines, which Cairo can place between pixels. Only blocks grow.
  private func addPath(of text: PlacedText, grownBy rim: Double) {
    for block in text.layout.blocks {
      let pixel = 1 / text.scale
      cairo_rectangle(
        context, text.start.x + Double(block.x) * pixel - rim, text.start.y + Double(block.y) * pixel - rim,
        Double(block.width) * pixel + 2 * rim, Double(block.height) * pixel + 2 * rim)
    }
    // The start is rounded as Cairo rounds any point, so that all the glyphs move together.
    var start = text.start
    cairo_move_to(context, start.x, start.y)
    cairo_get_current_point(context, &start.x, &start.y)
    for (run, glyphs) in zip(text.layout.runs, text.layout.glyphs(from: start)) where !run.hasColors {
      cairo_set_scaled_font(context, run.font.handle)
      cairo_glyph_path(context, glyphs, Int32(glyphs.count))
    }
  }
}
