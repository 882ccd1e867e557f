import CRetroCairo
import RetroLayers

/// A Cairo font face at one size and scale.
final class SizedFont {
  enum Edges {
    /// Antialiased and unhinted, so that a label moves smoothly and looks the same at every scale.
    case smooth
    /// One bit a pixel.
    case hard
    /// One bit a pixel and hinted, which small glyphs need in order to be legible.
    case hinted
  }

  let handle: OpaquePointer
  /// Whether the font may have colour glyphs, such as emoji.
  private(set) var hasColors: Bool = false
  private(set) var hasOutlines: Bool = true
  private let scale: Double

  init(face: OpaquePointer, size: Double, scale: Double, edges: Edges) throws {
    let options = cairo_font_options_create()
    defer { cairo_font_options_destroy(options) }
    let isSmooth = edges == .smooth
    cairo_font_options_set_hint_style(options, edges == .hinted ? CAIRO_HINT_STYLE_FULL : CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, isSmooth ? CAIRO_HINT_METRICS_OFF : CAIRO_HINT_METRICS_ON)
    cairo_font_options_set_antialias(options, isSmooth ? CAIRO_ANTIALIAS_GRAY : CAIRO_ANTIALIAS_NONE)
    let size = isSmooth ? size : max((size * scale).rounded(), 1) / scale
    var em = cairo_matrix_t(xx: size, yx: 0, xy: 0, yy: size, x0: 0, y0: 0)
    var device = cairo_matrix_t(xx: scale, yx: 0, xy: 0, yy: scale, x0: 0, y0: 0)
    handle = cairo_scaled_font_create(face, &em, &device, options)
    self.scale = scale
    try checkStatus()
    guard let flags = withFace({ $0.pointee.face_flags }) else { return }
    hasColors = flags & FT_FACE_FLAG_COLOR != 0
    hasOutlines = flags & FT_FACE_FLAG_SCALABLE != 0
  }

  deinit { cairo_scaled_font_destroy(handle) }

  var metrics: cairo_font_extents_t {
    var metrics = cairo_font_extents_t()
    cairo_scaled_font_extents(handle, &metrics)
    return metrics
  }

  /// The bounds of a colour glyph, or nil for a plain glyph that takes the label's colour.
  func colorGlyphBounds(of glyph: UInt) -> Rect? {
    guard hasColors else { return nil }
    let ink = extents(of: glyph).ink
    guard hasOutlines else { return ink }
    return withFace { face in
      guard FT_Load_Glyph(face, FT_UInt(glyph), Int32(FT_LOAD_COLOR | FT_LOAD_RENDER)) == 0 else { return ink }
      let slot = face.pointee.glyph.pointee
      // A glyph that has ink but that FreeType does not render is a kind of colour glyph that Cairo paints itself.
      if slot.bitmap.rows == 0 { return ink.isEmpty ? nil : ink }
      guard slot.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA.rawValue else { return nil }
      // Cairo 1.16 measures only the plain fallback glyph, and the colour layers may be larger.
      let layers = Rect(
        x: Double(slot.bitmap_left) / scale, y: Double(-slot.bitmap_top) / scale,
        width: Double(slot.bitmap.width) / scale, height: Double(slot.bitmap.rows) / scale)
      return ink.isEmpty ? layers : Rect(around: ink.corners + layers.corners)
    }
  }

  private func withFace<Value>(_ body: (FT_Face) -> Value?) -> Value? {
    guard let face = cairo_ft_scaled_font_lock_face(handle) else { return nil }
    defer { cairo_ft_scaled_font_unlock_face(handle) }
    return body(face)
  }

  func checkStatus() throws {
    try reportingErrors(in: "the font is damaged") { try check(cairo_scaled_font_status(handle)) }
  }

  /// One glyph for each character.
  func glyphs(of text: String) throws -> [UInt] {
    var glyphs: UnsafeMutablePointer<cairo_glyph_t>?
    var count: Int32 = 0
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

  /// The glyph's horizontal runs of pixels, relative to the left end of its baseline.
  func blocks(of glyph: UInt) throws -> [PixelRect] {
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
