import RetroLayers

/// How a line of text is set, in points.
package struct Pen {
  /// At the size that the text has shrunk to.
  package let font: Font
  /// The left end of the baseline.
  package let start: Point
  package let width: Double
  /// The outline's width.
  package let rim: Double
}

extension Compositor {
  package func pen(of run: TextRun, in raster: Composition.Raster) throws -> Pen {
    let text = try PlacedText(run, in: Viewport(raster, workspace: workspace))
    return Pen(font: text.layout.key.font, start: text.start, width: text.layout.width, rim: text.rim)
  }
}
