import CCairo
import RetroLayers

/// Finds installed fonts, and refuses what Cairo would silently replace with another font or a box.
final class FontBook {
  private struct Key: Hashable {
    let family: String
    let isBold: Bool
  }

  private final class Face {
    let pattern: OpaquePointer
    let handle: OpaquePointer

    init(pattern: OpaquePointer) {
      self.pattern = pattern
      handle = cairo_ft_font_face_create_for_pattern(pattern)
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
  }

  /// Scripts that run right to left or join their letters, which need a shaping engine: Hebrew to Sinhala,
  /// Tibetan, Myanmar, Khmer and the Hebrew and Arabic presentation forms.
  private static let shapedScripts: [ClosedRange<UInt32>] = [
    0x0590...0x0DFF, 0x0F00...0x109F, 0x1780...0x17FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFC,
  ]

  private var faces: [Key: Face] = [:]

  /// The Cairo font face for `run`, which is known to have a glyph for each of its characters.
  func face(for run: TextRun) throws -> OpaquePointer {
    let key = Key(family: run.font.family.trimmed, isBold: run.font.isBold)
    let face = try faces[key] ?? find(key)
    faces[key] = face
    var characters: OpaquePointer?
    FcPatternGetCharSet(face.pattern, FC_CHARSET, 0, &characters)
    for scalar in run.string.unicodeScalars {
      var name: String { "\(String(scalar).quoted) (U+\(scalar.value.padded(to: 4, radix: 16).uppercased()))" }
      guard !Self.shapedScripts.contains(where: { $0.contains(scalar.value) }) else {
        throw RetroBarError("\(name) is in a script that needs text shaping, which labels lack; use an image layer")
      }
      guard FcCharSetHasChar(characters, scalar.value) != 0, scalar.value != 0,
        !scalar.properties.isNoncharacterCodePoint
      else {
        let family = face.families.first ?? key.family
        throw RetroBarError("the font \(family.quoted) has no glyph for \(name); choose a font that has one")
      }
    }
    return face.handle
  }

  private func find(_ key: Key) throws -> Face {
    let missing = RetroBarError(
      "the font \(key.family.quoted) is not installed; install it, or pick one from `fc-list : family`")
    guard let wanted = FcPatternCreate() else { throw missing }
    defer { FcPatternDestroy(wanted) }
    FcPatternAddString(wanted, FC_FAMILY, key.family)
    FcPatternAddInteger(wanted, FC_WEIGHT, key.isBold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR)
    FcPatternAddBool(wanted, FC_OUTLINE, 1)
    FcConfigSubstitute(nil, wanted, FcMatchPattern)
    FcDefaultSubstitute(wanted)
    var result = FcResultNoMatch
    guard let match = FcFontMatch(nil, wanted, &result) else { throw missing }
    let face = Face(pattern: match)
    let isGeneric = ["sans-serif", "serif", "monospace"].contains(key.family.folded)
    guard isGeneric || face.families.contains(where: { $0.folded == key.family.folded }) else { throw missing }
    try check(cairo_font_face_status(face.handle))
    return face
  }
}
