import CCairo
import RetroLayers

/// A Cairo font face at one size and scale.
final class SizedFont {
  let handle: OpaquePointer

  /// Unhinted, a label moves smoothly and looks the same at every scale. One-bit glyphs need their hints to be legible.
  init(face: OpaquePointer, size: Double, scale: Double, isOneBit: Bool) throws {
    let options = cairo_font_options_create()
    defer { cairo_font_options_destroy(options) }
    cairo_font_options_set_hint_style(options, isOneBit ? CAIRO_HINT_STYLE_FULL : CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, isOneBit ? CAIRO_HINT_METRICS_ON : CAIRO_HINT_METRICS_OFF)
    cairo_font_options_set_antialias(options, isOneBit ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_GRAY)
    var (em, device) = (cairo_matrix_t(), cairo_matrix_t())
    let size = isOneBit ? max((size * scale).rounded(), 1) / scale : size
    cairo_matrix_init_scale(&em, size, size)
    cairo_matrix_init_scale(&device, scale, scale)
    handle = cairo_scaled_font_create(face, &em, &device, options)
    try checkStatus()
  }

  deinit { cairo_scaled_font_destroy(handle) }

  var metrics: cairo_font_extents_t {
    var metrics = cairo_font_extents_t()
    cairo_scaled_font_extents(handle, &metrics)
    return metrics
  }

  /// Whether its glyphs are pictures, as emoji are.
  var hasColors: Bool {
    guard let face = cairo_ft_scaled_font_lock_face(handle) else { return false }
    defer { cairo_ft_scaled_font_unlock_face(handle) }
    return face.pointee.face_flags & FT_FACE_FLAG_COLOR != 0
  }

  func checkStatus() throws {
    try reportingErrors(in: "the font is damaged") { try check(cairo_scaled_font_status(handle)) }
  }

  /// One glyph for each character.
  func glyphs(of text: String) throws -> [UInt] {
    var (glyphs, count): (UnsafeMutablePointer<cairo_glyph_t>?, Int32) = (nil, 0)
    defer { cairo_glyph_free(glyphs) }
    cairo_scaled_font_text_to_glyphs(handle, 0, 0, text, -1, &glyphs, &count, nil, nil, nil)
    try checkStatus()
    return UnsafeBufferPointer(start: glyphs, count: Int(count)).map(\.index)
  }

  func extents(of glyph: UInt) -> (ink: Rect, advance: Double) {
    var extents = cairo_text_extents_t()
    cairo_scaled_font_glyph_extents(handle, [cairo_glyph_t(index: glyph, x: 0, y: 0)], 1, &extents)
    return (
      Rect(x: extents.x_bearing, y: extents.y_bearing, width: extents.width, height: extents.height), extents.x_advance
    )
  }

  /// The glyph's pixels, from the left end of its baseline.
  func blocks(of glyph: UInt, scale: Double) throws -> [PixelRect] {
    let area = PixelRect(covering: extents(of: glyph).ink, scale: scale).grown(by: 1)
      .intersection(PixelRect(x: -512, y: -512, width: 1024, height: 1024))
    guard !area.isEmpty else { return [] }
    let surface = try Surface(.alpha, rect: area)
    surface.clear(area)
    cairo_translate(surface.context, Double(-area.x), Double(-area.y))
    cairo_scale(surface.context, scale, scale)
    cairo_set_scaled_font(surface.context, handle)
    cairo_show_glyphs(surface.context, [cairo_glyph_t(index: glyph, x: 0, y: 0)], 1)
    try checkStatus()
    return (area.y..<area.maxY).flatMap { y in
      PixelRect.runs(count: area.width, y: y) { surface.bytes(x: area.x + $0, y: y).pointee > 127 }
    }.map { PixelRect(x: $0.x + area.x, y: $0.y, width: $0.width, height: 1) }
  }
}
