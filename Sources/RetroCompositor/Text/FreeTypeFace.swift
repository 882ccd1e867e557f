import CRetroCairo
import RetroLayers

/// The first face of a font file. It is read from memory, because overwriting a memory-mapped file crashes the process.
final class FreeTypeFace {
  let file: Font.File
  let face: FT_Face
  private let library: FT_Library?

  init(_ file: Font.File) throws {
    var library: FT_Library?
    var face: FT_Face?
    if FT_Init_FreeType(&library) == 0 {
      FT_New_Memory_Face(library, file.bytes.baseAddress, file.bytes.count, 0, &face)
    }
    guard let face else {
      FT_Done_FreeType(library)
      throw file.damage
    }
    self.file = file
    self.face = face
    self.library = library
  }

  deinit { FT_Done_FreeType(library) }

  var isBold: Bool { face.pointee.style_flags & Int(FT_STYLE_FLAG_BOLD) != 0 }

  /// Whether the face has neither outlines nor colour glyphs.
  var hasOnlyBitmaps: Bool { face.pointee.face_flags & (FT_FACE_FLAG_SCALABLE | FT_FACE_FLAG_COLOR) == 0 }

  /// Sets a variable font as near to `weight` as the font allows.
  ///
  /// Returns the resulting weight, or nil if the font has no weight axis, and all axis settings in fontconfig's syntax.
  func vary(toWeight weight: Int) -> (weight: Int?, settings: String) {
    var description: UnsafeMutablePointer<FT_MM_Var>?
    guard FT_Get_MM_Var(face, &description) == 0, let description else { return (nil, "") }
    defer { FT_Done_MM_Var(library, description) }
    let one = 1 << 16
    let axes = UnsafeBufferPointer(start: description.pointee.axis, count: Int(description.pointee.num_axis))
    let tags = axes.map { axis in
      String(decoding: [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: axis.tag >> $0) }, as: UTF8.self)
    }
    var coordinates = axes.map(\.def)
    // The weights of Apple's early variable fonts are factors near 1.
    let index = axes.indices.first { tags[$0] == "wght" && axes[$0].maximum >= 100 * one }
    if let index {
      coordinates[index] = max(min(weight * one, axes[index].maximum), axes[index].minimum)
      FT_Set_Var_Design_Coordinates(face, FT_UInt(axes.count), &coordinates)
    }
    let settings = zip(tags, coordinates).map { "\($0)=\((Double($1) / Double(one)).plain)" }
    return (index.map { coordinates[$0] / one }, settings.joined(separator: ","))
  }

  /// The file as plain OpenType, which is all that Pango reads: a WOFF is unpacked.
  func unpackedBytes() throws -> [UInt8] {
    var length: FT_ULong = 0
    guard FT_Load_Sfnt_Table(face, 0, 0, nil, &length) == 0 else { throw file.damage }
    var bytes = [UInt8](repeating: 0, count: Int(length))
    guard FT_Load_Sfnt_Table(face, 0, 0, &bytes, &length) == 0 else { throw file.damage }
    return bytes
  }
}

extension Font.File {
  var damage: RetroBarError { RetroBarError("fontFile: \(path.quoted) is damaged, or is no font; choose another") }
}
