import CRetroCairo
import RetroLayers

/// Shapes lines of text with Pango in one typeface, falling back to installed fonts for characters that the face lacks.
final class Shaper: @unchecked Sendable {
  /// Creates a sized font from a Cairo face, at a multiple of the text's size.
  typealias Sizing = (_ face: OpaquePointer, _ factor: Double) throws -> SizedFont

  /// Text is laid out at this many pixels and then scaled, so that Pango's rounding does not show.
  private static let emSize: Double = 256
  private static let unitsInPixel: Double = 1024
  /// Pango's index for an invisible glyph, such as a joiner or a synthesised space, and its flag for a missing glyph.
  private static let emptyGlyph: UInt32 = 0x0FFF_FFFF
  private static let missingGlyphFlag: UInt32 = 0x1000_0000
  /// The cached shapers of recent typefaces. The lock also serialises calls to Pango, which is not thread-safe.
  private static let known: Locked<[Typeface.Key: Shaper]> = Locked([:])

  private let pango: Pango
  private let face: Typeface
  private let catalog: FontCatalog
  private let context: Pango.Object

  static func runs(of line: TextLine, in face: Typeface, font: Font, by pango: Pango, sized: Sizing) throws
    -> [TextLayout.Run]
  {
    var runs: [TextLayout.Run] = []
    try known.withLock { known in
      let shaper = try known[face.key] ?? Shaper(face, pango: pango)
      if known.count >= 8, known[face.key] == nil { known = [:] }
      known[face.key] = shaper
      runs = try shaper.runs(of: line, font: font, sized: sized)
    }
    return runs
  }

  private init(_ face: Typeface, pango: Pango) throws {
    self.pango = pango
    self.face = face
    catalog = try FontCatalog(for: face)
    let map = try pango.make("pango_cairo_font_map_new_for_font_type", fromNumber: Int32(CAIRO_FONT_TYPE_FT.rawValue))
    defer { pango.release(map) }
    try pango.set("pango_fc_font_map_set_config", of: map, to: UnsafeMutableRawPointer(catalog.config))
    context = try pango.make("pango_font_map_create_context", from: map)
    try pango.set("pango_context_set_round_glyph_positions", of: context, toNumber: 0)
  }

  deinit { pango.release(context) }

  private func runs(of line: TextLine, font: Font, sized: Sizing) throws -> [TextLayout.Run] {
    let layout = try makeLayout(of: line, isHinted: !font.isSmooth)
    defer { pango.release(layout) }
    let shaped = try pango.function(
      "pango_layout_get_line_readonly", (@convention(c) (Pango.Object, Int32) -> UnsafePointer<retro_pango_line>).self)(
        layout, 0)
    let runs = sequence(first: shaped.pointee.runs) { $0?.pointee.next }.compactMap { $0?.pointee.run.pointee }
    let families = try runs.map { try family(of: $0.item.pointee.font) }
    try checkFormat(of: line, drawnIn: families)
    return try zip(runs, families).map { run, family in
      let glyphs = try glyphs(of: run, in: line, size: font.size)
      let font = try family == FontCatalog.chosenFamily ? sized(face.handle, 1) : fallback(for: run, sized: sized)
      return TextLayout.Run(font: font, glyphs: glyphs)
    }
  }

  /// Throws if Pango skipped the face because it is not OpenType, unless Pango found the same family in another format.
  private func checkFormat(of line: TextLine, drawnIn families: [String?]) throws {
    guard let format = face.texts(for: FC_FONTFORMAT).first, !face.isOpenType,
      !families.contains(face.family),
      line.string.unicodeScalars.contains(where: { !$0.properties.isWhitespace && face.hasGlyph(for: $0) })
    else { return }
    throw RetroBarError(
      "the font \(face.family.quoted) is \(format), which Pango cannot use for this text; choose an OpenType font")
  }

  private func glyphs(of run: retro_pango_run, in line: TextLine, size: Double) throws -> [TextLayout.Glyph] {
    let shaped = run.glyphs.pointee
    let unit = size / Self.emSize / Self.unitsInPixel
    var glyphs: [TextLayout.Glyph] = []
    var indent = 0.0
    for index in 0..<Int(shaped.count) {
      let glyph = shaped.glyphs[index]
      let offset = Int(run.item.pointee.offset + shaped.clusters[index])
      let advance = Double(glyph.width) * unit
      guard glyph.index & Self.missingGlyphFlag == 0 else {
        throw RetroBarError(
          "text: no installed font has a glyph for \(line.scalar(at: offset).title); "
            + "install one that has, or name its fontFile")
      }
      guard glyph.index != Self.emptyGlyph else {
        if glyphs.isEmpty { indent += advance } else { glyphs[glyphs.count - 1].advance += advance }
        continue
      }
      var placed = TextLayout.Glyph(UInt(glyph.index), advance: advance + indent, at: offset, in: line)
      placed.offset = Point(x: Double(glyph.x_offset) * unit + indent, y: Double(glyph.y_offset) * unit)
      glyphs.append(placed)
      indent = 0
    }
    return glyphs
  }

  private func family(of font: Pango.Object) throws -> String? {
    guard font != nil else { return nil }
    let description = try pango.make("pango_font_describe", from: font)
    defer { pango.release(description, by: "pango_font_description_free") }
    let name = try pango.make("pango_font_description_get_family", from: description)
    return name.map { String(cString: $0.assumingMemoryBound(to: CChar.self)) }
  }

  private func fallback(for run: retro_pango_run, sized: Sizing) throws -> SizedFont {
    guard let font = try OpaquePointer(pango.make("pango_cairo_font_get_scaled_font", from: run.item.pointee.font))
    else { throw RetroBarError("text: Pango cannot open an installed font; run `fc-cache`") }
    var em = cairo_matrix_t()
    cairo_scaled_font_get_font_matrix(font, &em)
    return try sized(cairo_scaled_font_get_font_face(font), em.yy / Self.emSize)
  }

  private func makeLayout(of line: TextLine, isHinted: Bool) throws -> Pango.Object {
    let options = cairo_font_options_create()
    defer { cairo_font_options_destroy(options) }
    cairo_font_options_set_hint_style(options, isHinted ? CAIRO_HINT_STYLE_FULL : CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    try pango.set("pango_cairo_context_set_font_options", of: context, to: UnsafeMutableRawPointer(options))
    // The language is left undetermined. Otherwise the machine's locale would choose between Chinese and Japanese
    // forms.
    try pango.set(
      "pango_context_set_language", of: context, to: pango.make("pango_language_from_string", fromText: "und"))

    let description = try pango.make("pango_font_description_from_string", fromText: "\(Self.emSize.plain)px")
    defer { pango.release(description, by: "pango_font_description_free") }
    // The face's true family comes second, so that the fallback fonts are those that go with it.
    try pango.function("pango_font_description_set_family", (@convention(c) (Pango.Object, Pango.Text) -> Void).self)(
      description, "\(FontCatalog.chosenFamily),\(face.family)")
    try pango.set("pango_font_description_set_weight", of: description, toNumber: Int32(face.fallbackWeight))
    let attributes = try makeAttributes(for: line)
    defer { pango.release(attributes, by: "pango_attr_list_unref") }

    let layout = try pango.make("pango_layout_new", from: context)
    try pango.set("pango_layout_set_font_description", of: layout, to: description)
    try pango.set("pango_layout_set_attributes", of: layout, to: attributes)
    try pango.set("pango_layout_set_single_paragraph_mode", of: layout, toNumber: 1)
    try pango.function("pango_layout_set_text", (@convention(c) (Pango.Object, Pango.Text, Int32) -> Void).self)(
      layout, line.string, -1)
    return layout
  }

  private func makeAttributes(for line: TextLine) throws -> Pango.Object {
    let list = try pango.function("pango_attr_list_new", (@convention(c) () -> Pango.Object).self)()
    func add(_ attribute: Pango.Object, over range: Range<Int>) throws {
      let fields = attribute?.assumingMemoryBound(to: retro_pango_attribute.self)
      fields?.pointee.start = UInt32(range.lowerBound)
      fields?.pointee.end = UInt32(range.upperBound)
      // This call merges adjacent equal attributes, so that their text is shaped together.
      try pango.set("pango_attr_list_change", of: list, to: attribute)
    }
    for (character, range) in line.clusters where face.keeps(emoji: character) {
      try add(pango.make("pango_attr_fallback_new", fromNumber: 0), over: range)
    }
    let japanese = try pango.make("pango_language_from_string", fromText: "ja")
    for range in line.japaneseClusters { try add(pango.make("pango_attr_language_new", from: japanese), over: range) }
    return list
  }
}

extension TextLine {
  /// The clusters to tag as Japanese in a line that has kana: the kana, the ideographs and the signs that follow them.
  ///
  /// Other letters stay untagged, because if a script does not match its tag, Pango takes a language from the user's
  /// environment.
  fileprivate var japaneseClusters: [Range<Int>] {
    let kana: ClosedRange<UInt32> = 0x3040...0x30FF
    let rareKana: [ClosedRange<UInt32>] = [0x3005...0x303C, 0x31F0...0x31FF, 0xFF66...0xFF9F]
    guard string.unicodeScalars.contains(where: { kana.contains($0.value) }) else { return [] }
    func isJapanese(letter: Character) -> Bool {
      letter.unicodeScalars.contains { scalar in
        scalar.properties.isIdeographic || (rareKana + [kana]).contains { $0.contains(scalar.value) }
      }
    }
    var isInJapanese = string.first(where: \.isLetter).map(isJapanese) ?? true
    return clusters.compactMap { character, range in
      if character.isLetter { isInJapanese = isJapanese(letter: character) }
      return isInJapanese ? range : nil
    }
  }
}
