import CCairo
import RetroLayers
import Synchronization

/// An installed font or a font file. What Cairo would silently replace with another font is refused.
final class Typeface: @unchecked Sendable {
  private struct Key: Hashable {
    let family: String
    let file: Font.File?
    let isBold: Bool
  }

  /// What Cairo reads a file's glyphs from, for as long as it caches them.
  private final class OpenFile {
    var library: FT_Library?
    var face: FT_Face?
    private let bytes: UnsafeMutableBufferPointer<UInt8>

    init(_ file: Font.File) {
      bytes = .allocate(capacity: file.bytes.count)
      _ = bytes.initialize(from: file.bytes)
      if FT_Init_FreeType(&library) == 0 { FT_New_Memory_Face(library, bytes.baseAddress, bytes.count, 0, &face) }
    }

    deinit {
      FT_Done_FreeType(library)
      bytes.deallocate()
    }
  }

  private static let known: Mutex<[Key: Typeface]> = Mutex([:])
  private static let aliases: [String] = [
    "sans-serif", "sans serif", "sans", "serif", "monospace", "mono", "system-ui",
  ]
  nonisolated(unsafe) private static let openFileKey: UnsafeMutablePointer<cairo_user_data_key_t> = .allocate(
    capacity: 1)

  let handle: OpaquePointer
  private let pattern: OpaquePointer

  static func of(_ font: Font) throws -> Typeface {
    let key = Key(family: font.file == nil ? font.family.folded : "", file: font.file, isBold: font.isBold)
    return try known.withLock { known in
      if let face = known[key] { return face }
      let face = try font.file.map { try Typeface($0, isBold: font.isBold) } ?? Typeface(installed: font)
      if known.count >= 16 { known = [:] }
      known[key] = face
      return face
    }
  }

  private init(installed font: Font) throws {
    let missing = RetroBarError(
      "the font \(font.family.trimmed.quoted) is not installed; install it, pick one from `fc-list : family`, or use 5x7"
    )
    guard let wanted = FcPatternCreate() else { throw missing }
    defer { FcPatternDestroy(wanted) }
    FcPatternAddString(wanted, FC_FAMILY, font.family.trimmed)
    FcPatternAddInteger(wanted, FC_WEIGHT, font.isBold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR)
    FcPatternAddBool(wanted, FC_OUTLINE, 1)
    FcConfigSubstitute(nil, wanted, FcMatchPattern)
    FcDefaultSubstitute(wanted)
    var result = FcResultNoMatch
    guard let match = FcFontMatch(nil, wanted, &result) else { throw missing }
    (pattern, handle) = (match, cairo_ft_font_face_create_for_pattern(match))
    guard (Self.aliases + families.map(\.folded)).contains(font.family.folded) else { throw missing }
    try check(cairo_font_face_status(handle))
  }

  /// From memory, because FreeType would map the file, and crash if it were saved again meanwhile.
  private init(_ file: Font.File, isBold: Bool) throws {
    let open = OpenFile(file)
    guard let face = open.face, face.pointee.face_flags & FT_FACE_FLAG_SCALABLE != 0,
      let found = FcFreeTypeQueryFace(face, file.path, 0, nil)
    else { throw RetroBarError("fontFile: \(file.path.quoted) is damaged or has no outlines; choose another") }
    (pattern, handle) = (found, cairo_ft_font_face_create_for_ft_face(face, 0))
    if isBold, face.pointee.style_flags & Int(FT_STYLE_FLAG_BOLD) == 0 {
      cairo_ft_font_face_set_synthesize(handle, CAIRO_FT_SYNTHESIZE_BOLD.rawValue)
    }
    cairo_font_face_set_user_data(handle, Self.openFileKey, Unmanaged.passRetained(open).toOpaque()) {
      $0.map { Unmanaged<AnyObject>.fromOpaque($0).release() }
    }
  }

  deinit {
    cairo_font_face_destroy(handle)
    FcPatternDestroy(pattern)
  }

  var families: [String] {
    var names: [String] = []
    var name: UnsafeMutablePointer<FcChar8>?
    while FcPatternGetString(pattern, FC_FAMILY, Int32(names.count), &name) == FcResultMatch, let name {
      names.append(String(cString: name))
    }
    return names
  }

  func hasGlyph(for scalar: Unicode.Scalar) -> Bool {
    var characters: OpaquePointer?
    FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters)
    return FcCharSetHasChar(characters, scalar.value) != 0 && scalar.value != 0
      && !scalar.properties.isNoncharacterCodePoint
  }
}
