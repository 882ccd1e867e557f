import RetroLayers

/// Makes pixels of the parts of a drawing that Cairo's paths cannot express, such as a blur in a PDF file.
///
/// The incremental renderer provides it. The protocol keeps the Cairo renderer from depending on that one.
protocol Rasterizer {
  /// The pixels that the drawing can touch.
  func bounds(of drawing: Drawing, in viewport: Viewport) throws -> PixelRect

  /// Those pixels, or nil if there are none.
  func surface(of drawing: Drawing, in viewport: Viewport) throws -> Surface?
}
