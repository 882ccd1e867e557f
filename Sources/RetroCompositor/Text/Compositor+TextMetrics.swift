import RetroLayers

/// How a line of text is set, in points.
package struct TextMetrics {
  /// The font, at its size after any shrinking to fit.
  package let font: Font
  /// The left end of the baseline.
  package let start: Point
  package let width: Double
  /// The outline's width.
  package let outlineWidth: Double
  /// How far the baseline lies below the middle of the rectangle, before it is rounded to a pixel.
  package let drop: Double
  /// For a font of blocks, the pixels in a block's side.
  package let blockSize: Int?
}

extension Compositor {
  package func metrics(of run: TextRun, in raster: Composition.Raster) throws -> TextMetrics {
    let text = try PlacedText(run, in: Viewport(raster, workspace: workspace))
    let font: Font = text.layout.key.font
    return TextMetrics(
      font: font, start: text.start, width: text.layout.width, outlineWidth: text.outlineWidth,
      drop: (text.layout.ascent - text.layout.descent) / 2,
      blockSize: try font.blockFont().map { max(Int((font.size * text.scale / Double($0.metrics.em)).rounded()), 1) })
  }
}
