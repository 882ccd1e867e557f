import RetroImages

/// One frame of a scene, checked and ready for the compositor.
package final class Composition: Sendable {
  /// What two frames must share for one to be repainted into the other.
  package struct Raster: Equatable, Sendable {
    /// The pixels that are painted.
    package let bounds: PixelRect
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

  // Another module would copy the raster, palette and all, to answer these two.
  package var finishedBounds: PixelRect { raster.finishedBounds }

  package func hasRaster(of other: Composition) -> Bool { raster == other.raster }
}

extension Scene {
  /// One frame, with nothing remembered from any other. For many, keep a ``SceneEvaluator``.
  package func composition(at moment: Moment) throws -> Composition {
    try SceneEvaluator(self).composition(at: moment)
  }
}
