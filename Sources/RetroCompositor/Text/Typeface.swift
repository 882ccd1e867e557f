import CRetroCairo
import RetroLayers

/// The face that a label's font resolves to, which is the same in every locale.
///
/// A font that is not installed is an error, whereas Cairo would silently substitute another.
final class Typeface: @unchecked Sendable {
  struct Key: Hashable {
    let family: String
    let file: Font.File?
    let weight: Int
  }

  private static let known: Locked<[Key: Typeface]> = Locked([:])
  private static let aliases: [String] = [
    "sans-serif", "sans serif", "sans", "serif", "monospace", "mono", "system-ui",
  ]
  nonisolated(unsafe) private static let sourceKey: UnsafeMutablePointer<cairo_user_data_key_t> = .allocate(capacity: 1)

  let key: Key
  let handle: OpaquePointer
  /// Fontconfig's description of the face.
  let pattern: OpaquePointer
  /// Set for a bitmap font file, which is drawn as blocks and not by Cairo.
  let bitmaps: BitmapFont?
  /// The weight for fallback fonts. A bold font file gets bold fallbacks even if the label does not ask for bold.
  let fallbackWeight: Int

  static func of(_ font: Font) throws -> Typeface {
    let key = Key(family: font.file == nil ? font.family.normalized : "", file: font.file, weight: font.wantedWeight)
    guard Font.weights.contains(key.weight) else {
      throw RetroBarError("the font's weight must be from 100 to 900, not \(key.weight)")
    }
    return try known.withLock { known in
      if let face = known[key] { return face }
      let face = try font.file.map { try Typeface(key, from: $0) } ?? Typeface(key, installedAs: font.family.trimmed)
      if known.count >= 16 { known = [:] }
      known[key] = face
      return face
    }
  }

  private init(_ key: Key, installedAs family: String) throws {
    let missing = RetroBarError(
      "the font \(family.quoted) is not installed; install it, pick one from `fc-list : family`, or use 5x7")
    guard let wanted = FcPatternCreate() else { throw missing }
    defer { FcPatternDestroy(wanted) }
    FcPatternAddString(wanted, FC_FAMILY, family)
    FcPatternAddInteger(wanted, FC_WEIGHT, FcWeightFromOpenType(Int32(key.weight)))
    FcPatternAddBool(wanted, FC_OUTLINE, 1)
    // English is what fontconfig takes for the C locale, and "und" keeps it from adding the user's languages.
    FcPatternAddString(wanted, FC_NAMELANG, "en")
    FcPatternAddString(wanted, FC_LANG, "en")
    FcPatternAddString(wanted, FC_LANG, "und")
    FcConfigSubstitute(nil, wanted, FcMatchPattern)
    FcDefaultSubstitute(wanted)
    var result = FcResultNoMatch
    guard let match = FcFontMatch(nil, wanted, &result) else { throw missing }
    self.key = key
    pattern = match
    handle = cairo_ft_font_face_create_for_pattern(match)
    bitmaps = nil
    fallbackWeight = key.weight
    guard (Self.aliases + texts(for: FC_FAMILY).map(\.normalized)).contains(key.family) else { throw missing }
    try check(cairo_font_face_status(handle))
  }

  private init(_ key: Key, from file: Font.File) throws {
    let source = try FreeTypeFace(file)
    bitmaps = source.hasOnlyBitmaps ? try BitmapFont(source) : nil
    guard let found = bitmaps == nil ? FcFreeTypeQueryFace(source.face, file.path, 0, nil) : FcPatternCreate() else {
      throw file.damage
    }
    let variation = source.vary(toWeight: key.weight)
    if !variation.settings.isEmpty { FcPatternAddString(found, FC_FONT_VARIATIONS, variation.settings) }
    self.key = key
    pattern = found
    handle = cairo_ft_font_face_create_for_ft_face(source.face, 0)
    let isBold = variation.weight.map { $0 >= Font.leastBoldWeight } ?? source.isBold
    fallbackWeight = isBold && key.weight < Font.leastBoldWeight ? 700 : key.weight
    if key.weight >= Font.leastBoldWeight, !isBold {
      cairo_ft_font_face_set_synthesize(handle, CAIRO_FT_SYNTHESIZE_BOLD.rawValue)
    }
    // Cairo reads from the source for as long as it caches the face.
    cairo_font_face_set_user_data(handle, Self.sourceKey, Unmanaged.passRetained(source).toOpaque()) {
      $0.map { Unmanaged<AnyObject>.fromOpaque($0).release() }
    }
  }

  deinit {
    cairo_font_face_destroy(handle)
    FcPatternDestroy(pattern)
  }

  var family: String { texts(for: FC_FAMILY).first ?? "" }

  var isOpenType: Bool { ["TrueType", "CFF"].contains(texts(for: FC_FONTFORMAT).first) }

  /// The values of one of the pattern's properties.
  func texts(for property: String) -> [String] {
    var texts: [String] = []
    var text: UnsafeMutablePointer<FcChar8>?
    while FcPatternGetString(pattern, property, Int32(texts.count), &text) == FcResultMatch, let text {
      texts.append(String(cString: text))
    }
    return texts
  }

  func hasGlyph(for scalar: Unicode.Scalar) -> Bool {
    var characters: OpaquePointer?
    FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters)
    return FcCharSetHasChar(characters, scalar.value) != 0 && scalar.value != 0
      && !scalar.properties.isNoncharacterCodePoint
  }

  /// Whether this face should draw the emoji, although Pango would fall back to the system's emoji font.
  ///
  /// A colour font draws its own emoji. So does a font file, which should look the same on every machine, unless the
  /// emoji is a sequence, such as one that asks for colour.
  func keeps(emoji character: Character) -> Bool {
    let scalars = character.unicodeScalars
    guard !character.isASCII, scalars.first?.properties.isEmoji == true,
      scalars.allSatisfy({ hasGlyph(for: $0) || $0.properties.isDefaultIgnorableCodePoint })
    else { return false }
    var hasColors: FcBool = 0
    FcPatternGetBool(pattern, FC_COLOR, 0, &hasColors)
    return hasColors != 0 || key.file != nil && scalars.count == 1
  }

  /// Whether the character can be drawn with this face's own glyph, without shaping or a fallback font.
  func drawsPlainly(_ character: Character) -> Bool {
    !character.needsShaping
      && character.unicodeScalars.allSatisfy {
        hasGlyph(for: $0) && (!$0.properties.isEmojiPresentation || keeps(emoji: character))
      }
  }
}
