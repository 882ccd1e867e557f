import CRetroCairo
import RetroLayers

extension PathPainter {
  func paint(_ run: TextRun) throws {
    let text = try PlacedText(run, in: viewport)
    guard !text.layout.ink.isEmpty else { return }
    transform(to: text.turn)
    // Text made of blocks is already aligned with the pixels, so antialiasing does not affect it.
    if !run.font.isSmooth, text.layout.blocks.isEmpty { cairo_set_antialias(context, CAIRO_ANTIALIAS_NONE) }
    switch run.part {
    case .glyphs:
      setSource(run.color)
      addPath(of: text)
      cairo_fill(context)
      paintPictures(of: text, opacity: run.color.alpha)
    case .outline:
      paintOutline(of: text, in: run.color)
    case .hollowOutline:
      let all = text.layout.ink.inset(by: -text.outlineWidth - 2 / viewport.scale)
      cairo_rectangle(context, text.start.x + all.x, text.start.y + all.y, all.width, all.height)
      addPath(of: text)
      cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD)
      cairo_clip(context)
      paintOutline(of: text, in: run.color)
    }
  }

  private func paintOutline(of text: PlacedText, in color: Color) {
    setSource(color)
    addPath(of: text, grownBy: text.outlineWidth)
    guard text.layout.blocks.isEmpty else { return cairo_fill(context) }
    cairo_set_line_width(context, 2 * text.outlineWidth)
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
    cairo_set_dash(context, nil, 0, 0)
    cairo_stroke(context)
  }

  private func paintPictures(of text: PlacedText, opacity: Double) {
    for (run, glyphs) in zip(text.layout.runs, text.layout.glyphs(from: text.start)) where run.hasColors {
      // Cairo 1.16 draws none of the colour glyphs if a space is among them.
      let glyphs = glyphs.filter { run.font.colorGlyphBounds(of: $0.index)?.isEmpty == false }
      cairo_set_scaled_font(context, run.font.handle)
      cairo_push_group(context)
      setSource(.black)
      cairo_show_glyphs(context, glyphs, Int32(glyphs.count))
      cairo_pop_group_to_source(context)
      cairo_paint_with_alpha(context, opacity)
    }
  }

  /// Adds the glyphs as outlines, which Cairo can place at subpixel positions. `outlineWidth` grows only text made of blocks.
  private func addPath(of text: PlacedText, grownBy outlineWidth: Double = 0) {
    let pixel = 1 / text.scale
    for block in text.layout.blocks {
      cairo_rectangle(
        context, text.start.x + Double(block.x) * pixel - outlineWidth,
        text.start.y + Double(block.y) * pixel - outlineWidth,
        Double(block.width) * pixel + 2 * outlineWidth, Double(block.height) * pixel + 2 * outlineWidth)
    }
    // The start is rounded as Cairo rounds any point, so that all the glyphs move together.
    var start = text.start
    cairo_move_to(context, start.x, start.y)
    cairo_get_current_point(context, &start.x, &start.y)
    for (run, glyphs) in zip(text.layout.runs, text.layout.glyphs(from: start)) where !run.hasColors {
      cairo_set_scaled_font(context, run.font.handle)
      cairo_glyph_path(context, glyphs, Int32(glyphs.count))
    }
    cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING)
  }
}
