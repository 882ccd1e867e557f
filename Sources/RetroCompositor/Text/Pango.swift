import CCairo
import RetroLayers
import RetroPlatform
import Synchronization

/// Pango, which chooses fallback fonts, shapes and orders text. It is loaded when text first needs it.
final class Pango: @unchecked Sendable {
  private typealias Object = UnsafeMutableRawPointer?
  private typealias Text = UnsafePointer<CChar>

  /// Text is laid out at this many pixels and then scaled, so that Pango's rounding does not show.
  private static let emSize: Double = 256
  private static let unitsInPixel: Double = 1024

  private static let loaded: Pango? = {
    let name = ProcessInfo.processInfo.environment["RETROBAR_PANGO"] ?? "libpangocairo-1.0.so.0"
    return dlopen(name, RTLD_NOW).map(Pango.init)
  }()

  private let library: UnsafeMutableRawPointer
  /// A context for the installed fonts, and one for each recent font file. Pango serves one thread at a time.
  private let contexts: Mutex<[Font.File?: Int]> = Mutex([:])

  private init(library: UnsafeMutableRawPointer) {
    self.library = library
  }

  static func shared(neededFor scalar: Unicode.Scalar) throws -> Pango {
    guard let loaded else {
      throw RetroBarError(
        "text: \(scalar.title) needs another font or shaping, and so Pango, which did not load; "
          + "install it (apt-get install libpangocairo-1.0-0)")
    }
    return loaded
  }

  /// `sized` makes a font of one of Pango's faces, at a multiple of the text's size.
  func runs(of text: String, font: Font, family: String, sized: (OpaquePointer, _ factor: Double) throws -> SizedFont)
    throws
    -> [TextLayout.Run]
  {
    var runs: [TextLayout.Run] = []
    try contexts.withLock { contexts in
      if contexts.count >= 8, contexts[font.file] == nil {
        for context in contexts.values { try release(UnsafeMutableRawPointer(bitPattern: context)) }
        contexts = [:]
      }
      let context = try contexts[font.file] ?? Int(bitPattern: makeContext(adding: font.file))
      contexts[font.file] = context
      let layout = try makeLayout(
        of: text, family: family, isBold: font.isBold, in: UnsafeMutableRawPointer(bitPattern: context))
      defer { try? release(layout) }
      let line = try function(
        "pango_layout_get_line_readonly", (@convention(c) (Object, Int32) -> UnsafePointer<retro_pango_line>).self)(
          layout, 0)
      runs = try sequence(first: line.pointee.runs) { $0?.pointee.next }.compactMap { $0?.pointee.run.pointee }.map {
        try run(from: $0, text: Array(text.utf8), size: font.size, sized: sized)
      }
    }
    return runs
  }

  private func run(
    from run: retro_pango_run, text: [UInt8], size: Double, sized: (OpaquePointer, Double) throws -> SizedFont
  ) throws
    -> TextLayout.Run
  {
    let (item, shaped, unit) = (run.item.pointee, run.glyphs.pointee, size / Self.emSize / Self.unitsInPixel)
    func lacking(at offset: Int) -> RetroBarError {
      let scalar = String(decoding: text[offset...], as: UTF8.self).unicodeScalars.first ?? " "
      return RetroBarError(
        "text: no installed font has a glyph for \(scalar.title); install one that has, or name its fontFile")
    }
    var glyphs: [TextLayout.Glyph] = []
    var blank = 0.0
    for index in 0..<Int(shaped.count) {
      let (glyph, offset) = (shaped.glyphs[index], Int(item.offset + shaped.clusters[index]))
      guard glyph.index & 0x1000_0000 == 0 else { throw lacking(at: offset) }
      // Pango's number for nothing, such as a joiner or a space that it widens itself, is no glyph of the font's.
      guard glyph.index != 0x0FFF_FFFF else {
        if glyphs.isEmpty {
          blank += Double(glyph.width) * unit
        } else {
          glyphs[glyphs.count - 1].advance += Double(glyph.width) * unit
        }
        continue
      }
      glyphs.append(
        TextLayout.Glyph(
          index: UInt(glyph.index), advance: Double(glyph.width) * unit + blank,
          offset: Point(x: Double(glyph.x_offset) * unit + blank, y: Double(glyph.y_offset) * unit),
          isDigit: (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(text[offset])))
      blank = 0
    }
    guard let theirs = try OpaquePointer(make("pango_cairo_font_get_scaled_font", from: item.font)) else {
      throw lacking(at: Int(item.offset))
    }
    var em = cairo_matrix_t()
    cairo_scaled_font_get_font_matrix(theirs, &em)
    let font = try sized(cairo_scaled_font_get_font_face(theirs), em.yy / Self.emSize)
    return TextLayout.Run(font: font, glyphs: glyphs, hasColors: font.hasColors)
  }

  private func makeContext(adding file: Font.File?) throws -> Object {
    let map = try function("pango_cairo_font_map_new_for_font_type", (@convention(c) (UInt32) -> Object).self)(
      CAIRO_FONT_TYPE_FT.rawValue)
    defer { try? release(map) }
    if let file, let config = FcInitLoadConfigAndFonts() {
      FcConfigAppFontAddFile(config, file.path)
      try set("pango_fc_font_map_set_config", of: map, to: UnsafeMutableRawPointer(config))
      FcConfigDestroy(config)
    }
    let (context, options) = (try make("pango_font_map_create_context", from: map), cairo_font_options_create())
    defer { cairo_font_options_destroy(options) }
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    try set("pango_cairo_context_set_font_options", of: context, to: UnsafeMutableRawPointer(options))
    try set("pango_context_set_round_glyph_positions", of: context, toNumber: 0)
    return context
  }

  private func makeLayout(of text: String, family: String, isBold: Bool, in context: Object) throws -> Object {
    // Not the locale's language, or the machine would choose between Chinese and Japanese forms.
    let language = text.unicodeScalars.contains { (0x3040...0x30FF).contains($0.value) } ? "ja" : "und"
    let fromText = (@convention(c) (Text) -> Object).self
    try set("pango_context_set_language", of: context, to: function("pango_language_from_string", fromText)(language))
    let description = try function("pango_font_description_from_string", fromText)(
      "\(isBold ? "Bold " : "")\(Self.emSize.plain)px")
    try function("pango_font_description_set_family", (@convention(c) (Object, Text) -> Void).self)(description, family)
    let layout = try make("pango_layout_new", from: context)
    try set("pango_layout_set_font_description", of: layout, to: description)
    try function("pango_font_description_free", (@convention(c) (Object) -> Void).self)(description)
    try set("pango_layout_set_single_paragraph_mode", of: layout, toNumber: 1)
    try function("pango_layout_set_text", (@convention(c) (Object, Text, Int32) -> Void).self)(layout, text, -1)
    return layout
  }

  private func make(_ name: String, from object: Object) throws -> Object {
    try function(name, (@convention(c) (Object) -> Object).self)(object)
  }

  private func set(_ name: String, of object: Object, to value: Object) throws {
    try function(name, (@convention(c) (Object, Object) -> Void).self)(object, value)
  }

  private func set(_ name: String, of object: Object, toNumber value: Int32) throws {
    try function(name, (@convention(c) (Object, Int32) -> Void).self)(object, value)
  }

  private func release(_ object: Object) throws {
    try function("g_object_unref", (@convention(c) (Object) -> Void).self)(object)
  }

  private func function<Function>(_ name: String, _ type: Function.Type) throws -> Function {
    guard let address = dlsym(library, name) else {
      throw RetroBarError("this Pango lacks \(name); install 1.44 or later")
    }
    return unsafeBitCast(address, to: type)
  }
}
