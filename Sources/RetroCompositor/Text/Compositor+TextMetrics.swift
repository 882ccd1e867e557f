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
}

extension Compositor {
  package func metrics(of run: TextRun, in raster: Composition.Raster) throws -> TextMetrics {
    let text = try PlacedText(run, in: Viewport(raster, workspace: workspace))
    return TextMetrics(
      font: text.layout.key.font, start: text.start, width: text.layout.width, outlineWidth: text.outlineWidth)
  }
}
