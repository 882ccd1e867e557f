import RetroLayers

/// Rasterises the parts of a drawing that Cairo's paths cannot express, such as a blur in a PDF file.
///
/// The incremental renderer implements this protocol, which keeps the Cairo renderer from depending on it directly.
protocol Rasterizer {
  /// The pixels that the drawing can touch.
  func bounds(of drawing: Drawing, in viewport: Viewport) throws -> PixelRect

  /// Returns a surface with the drawing's pixels, or nil if the drawing touches none.
  func surface(of drawing: Drawing, in viewport: Viewport) throws -> Surface?
}
