import CRetroCairo
import RetroLayers

extension Font {
  /// The families of the installed outline fonts, sorted.
  package static var installedFamilies: [String] {
    guard let fonts = FcConfigGetFonts(nil, FcSetSystem)?.pointee else { return [] }
    var families: Set<String> = []
    for pattern in UnsafeBufferPointer(start: fonts.fonts, count: Int(fonts.nfont)) {
      var hasOutlines: FcBool = 0
      var family: UnsafeMutablePointer<FcChar8>?
      FcPatternGetBool(pattern, FC_OUTLINE, 0, &hasOutlines)
      FcPatternGetString(pattern, FC_FAMILY, 0, &family)
      if hasOutlines != 0, let family { families.insert(String(cString: family)) }
    }
    return families.sorted()
  }
}
