import RetroLayers

/// A bitmap font that is enlarged by a whole number. Its lengths are in the font's own pixels.
protocol BlockFont {
  var metrics: BlockMetrics { get }

  /// Throws if the font has no glyph for the scalar.
  func glyph(for scalar: Unicode.Scalar) throws -> BlockGlyph
}

struct BlockMetrics {
  /// The font size, in pixels, at which the font is not enlarged.
  let em: Int
  let ascent: Int
  let descent: Int
  /// The spacing that is subtracted from the last glyph's advance.
  let trailingGap: Int
  let isBold: Bool
}

struct BlockGlyph {
  /// The glyph's horizontal runs of pixels, relative to the left end of its baseline.
  let blocks: [PixelRect]
  let advance: Int
}

extension BlockFont {
  /// Lays out a whole line as one glyph. Bold is synthesised by widening each run one pixel to the right.
  func glyph(for line: TextLine, in font: Font) throws -> BlockGlyph {
    let thickening = font.wantedWeight >= Font.leastBoldWeight && !metrics.isBold ? 1 : 0
    let digitWidth = font.isTabular ? "0123456789".unicodeScalars.compactMap { try? glyph(for: $0).advance }.max() : nil
    var blocks: [PixelRect] = []
    var penX = 0
    for (scalar, offset) in zip(line.string.unicodeScalars, line.scalarOffsets) {
      let glyph = try glyph(for: scalar)
      let advance = line.isDigit(at: offset) ? digitWidth ?? glyph.advance : glyph.advance
      let left = penX + (advance - glyph.advance) / 2
      if !line.isBlank(at: offset) {
        blocks += glyph.blocks.map { PixelRect(x: left + $0.x, y: $0.y, width: $0.width + thickening, height: 1) }
      }
      penX += advance + (advance > 0 ? thickening : 0)
    }
    return BlockGlyph(blocks: blocks, advance: max(penX - metrics.trailingGap, 0))
  }
}

extension Font {
  /// Returns the block font if this font is `5x7` or a bitmap file, and otherwise nil.
  func blockFont() throws -> (any BlockFont)? {
    guard file != nil else { return isPixelFont ? PixelFont() : nil }
    return try Typeface.of(self).bitmaps
  }
}

extension PixelRect {
  /// Returns the runs of consecutive pixels in row `y` for which `isSet` is true.
  static func runs(count: Int, y: Int, where isSet: (Int) -> Bool) -> [PixelRect] {
    (0..<count).split { !isSet($0) }.map { PixelRect(x: $0.startIndex, y: y, width: $0.count, height: 1) }
  }
}
