import RetroImages

/// One frame of a scene, checked and ready for the compositor.
package final class Composition: Sendable {
  /// The output settings. One frame can be repainted incrementally into another only if their rasters are equal.
  package struct Raster: Equatable, Sendable {
    /// The pixels that are painted, before the zoom.
    package var bounds: PixelRect
    package let scale: Double
    package let isAntialiased: Bool
    package var palette: Scene.Palette?
    package let dithers: Bool
    package var zoom: Int

    package var isPixelArt: Bool { palette != nil || zoom > 1 }
    package var finishedBounds: PixelRect { bounds.scaled(by: zoom) }
  }

  package let drawing: Drawing
  package let raster: Raster

  package init(_ drawing: Drawing, raster: Raster) {
    self.drawing = drawing
    self.raster = raster
  }

  // These two accessors save other modules from copying the whole raster, including its palette.
  package var finishedBounds: PixelRect { raster.finishedBounds }

  package func hasRaster(of other: Composition) -> Bool { raster == other.raster }
}

extension Scene {
  /// Evaluates one frame with no caching. To evaluate many frames, reuse a ``SceneEvaluator``.
  package func composition(at moment: Moment) throws -> Composition {
    try SceneEvaluator(self).composition(at: moment)
  }
}
