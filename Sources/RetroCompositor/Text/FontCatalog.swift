import CRetroCairo
import RetroLayers
import RetroPlatform

/// The fontconfig configuration that Pango chooses from: a label's own face, under a unique family name, and the
/// installed fonts.
final class FontCatalog {
  static let chosenFamily: String = "retrobar chosen face"

  /// The face's properties that Pango needs. Any others would interfere with matching Pango's request.
  private static let sharedProperties: [String] = [
    FC_INDEX, FC_CHARSET, FC_LANG, FC_FONTFORMAT, FC_SCALABLE, FC_OUTLINE, FC_COLOR, FC_FONT_VARIATIONS,
  ]
  /// Fontconfig adds the user's languages to a request in any language but "und". This rule runs first and adds
  /// English, the C locale's language, to Japanese requests in their place.
  private static let languageRule: String = """
    <fontconfig><match>
      <test name="lang" qual="first"><string>ja</string></test>
      <edit name="lang" mode="assign_replace"><string>ja</string><string>en</string></edit>
    </match></fontconfig>
    """

  let config: OpaquePointer?
  /// A private copy of the font file. Pango memory-maps the files that it reads, so nobody must overwrite them.
  private let copy: UnsafeMutablePointer<FILE>?

  init(for face: Typeface) throws {
    let path = face.texts(for: FC_FILE).first ?? ""
    let isPacked = [".woff", ".woff2"].contains(where: path.lowercased().hasSuffix)
    let file = try face.key.file ?? (isPacked ? Font.File(contentsOfFile: path) : nil)
    copy = try file.map(Self.unpackedCopy)
    config = FcConfigCreate()
    FcConfigParseAndLoadFromMemory(config, Self.languageRule, 1)
    FcConfigParseAndLoad(config, nil, 0)
    // Adding a file, even none, is the only way to make fontconfig create a set.
    FcConfigAppFontAddFile(config, "")
    guard let fonts = FcConfigGetFonts(config, FcSetApplication) else {
      throw RetroBarError("fontconfig made no list of fonts; check its configuration with `fc-list`")
    }
    FcFontSetAdd(fonts, Self.entry(for: face, at: copy.map { "/dev/fd/\(fileno($0))" } ?? path))
    for installed in [FcSetSystem, FcSetApplication].compactMap({ FcConfigGetFonts(nil, $0)?.pointee }) {
      for pattern in UnsafeBufferPointer(start: installed.fonts, count: Int(installed.nfont)) {
        FcPatternReference(pattern)
        FcFontSetAdd(fonts, pattern)
      }
    }
  }

  deinit {
    FcConfigDestroy(config)
    if let copy { fclose(copy) }
  }

  private static func entry(for face: Typeface, at path: String) -> OpaquePointer? {
    let properties = FcObjectSetCreate()
    defer { FcObjectSetDestroy(properties) }
    for property in sharedProperties { FcObjectSetAdd(properties, property) }
    let entry = FcPatternFilter(face.pattern, properties)
    FcPatternAddString(entry, FC_FAMILY, chosenFamily)
    FcPatternAddString(entry, FC_FILE, path)
    // Pango 1.55.0 to 1.56.0 drop a face without this property, which older fontconfigs lack. A WOFF has been unpacked.
    if face.isOpenType { FcPatternAddString(entry, "fontwrapper", "SFNT") }
    return entry
  }

  private static func unpackedCopy(of file: Font.File) throws -> UnsafeMutablePointer<FILE> {
    let bytes = try FreeTypeFace(file).unpackedBytes()
    let copy = retro_nameless_file()
    if let copy, fwrite(bytes, 1, bytes.count, copy) == bytes.count, fflush(copy) == 0 { return copy }
    let cause = String(cString: strerror(errno))
    if let copy { fclose(copy) }
    throw RetroBarError("fontFile: cannot hold a copy of \(file.path.quoted) for shaping: \(cause)")
  }
}
