import CRetroCairo
import RetroLayers

/// A font file of one-colour bitmaps, such as BDF or PCF.
final class BitmapFont: BlockFont, @unchecked Sendable {
  let metrics: BlockMetrics
  private let source: FreeTypeFace
  private let isUnicode: Bool
  /// The lock also guards the face, which serves one thread at a time.
  private let glyphs: Locked<[Unicode.Scalar: BlockGlyph]> = Locked([:])

  init(_ source: FreeTypeFace) throws {
    let face = source.face
    guard FT_Select_Size(face, 0) == 0 else { throw source.file.damage }
    isUnicode = face.pointee.charmap != nil
    if !isUnicode, face.pointee.num_charmaps > 0 { FT_Set_Charmap(face, face.pointee.charmaps[0]) }
    let size = face.pointee.size.pointee.metrics
    let ascent = size.ascender / 64
    let descent = -size.descender / 64
    let em = size.y_ppem > 0 ? Int(size.y_ppem) : ascent + descent
    guard em > 0 else { throw source.file.damage }
    metrics = BlockMetrics(em: em, ascent: ascent, descent: descent, trailingGap: 0, isBold: source.isBold)
    self.source = source
  }

  func glyph(for scalar: Unicode.Scalar) throws -> BlockGlyph {
    try glyphs.withLock { glyphs in
      let glyph = try glyphs[scalar] ?? read(scalar)
      glyphs[scalar] = glyph
      return glyph
    }
  }

  private func read(_ scalar: Unicode.Scalar) throws -> BlockGlyph {
    let name = source.file.path.quoted
    // Other encodings agree with Unicode only on ASCII.
    guard isUnicode || scalar.isASCII else {
      throw RetroBarError(
        "the bitmap font \(name) is not encoded as Unicode or ISO 8859-1, so \(scalar.title) cannot be looked up in it; "
          + "use its ISO 10646 version")
    }
    let index: FT_UInt = FT_Get_Char_Index(source.face, FT_ULong(scalar.value))
    guard index != 0 else {
      throw RetroBarError("the bitmap font \(name) has no glyph for \(scalar.title); choose another font")
    }
    guard !scalar.dependsOnNeighbors else {
      throw RetroBarError("\(scalar.title) needs shaping, which the bitmap font \(name) cannot have; use outlines")
    }
    guard FT_Load_Glyph(source.face, index, Int32(FT_LOAD_DEFAULT)) == 0 else { throw source.file.damage }
    let slot = source.face.pointee.glyph.pointee
    let bitmap = slot.bitmap
    guard bitmap.pixel_mode == FT_PIXEL_MODE_MONO.rawValue else {
      throw RetroBarError("the bitmap font \(name) has grey pixels; choose one with one bit a pixel")
    }
    let runs = (0..<Int(bitmap.rows)).flatMap { y in
      PixelRect.runs(count: Int(bitmap.width), y: y - Int(slot.bitmap_top)) { x in
        bitmap.buffer[y * Int(bitmap.pitch) + x / 8] & (0x80 >> (x % 8)) != 0
      }
    }
    return BlockGlyph(
      blocks: runs.map { PixelRect(x: $0.x + Int(slot.bitmap_left), y: $0.y, width: $0.width, height: 1) },
      advance: slot.advance.x / 64)
  }
}
