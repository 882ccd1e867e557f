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
}

extension Scene {
  /// One frame, with nothing remembered from any other. For many, keep a ``Stage``.
  package func composition(at moment: Moment) throws -> Composition {
    try Stage(self).composition(at: moment)
  }

  package func composition(value: Double, time: Double) throws -> Composition {
    try composition(at: Moment(value: value, time: time))
  }

  package func raster() throws -> Composition.Raster {
    let (width, height) = try pixelSize()
    return Composition.Raster(
      bounds: PixelRect(x: 0, y: 0, width: width / zoom, height: height / zoom), scale: scale,
      isAntialiased: isAntialiased, palette: palette, dithers: dithers && palette != nil, zoom: zoom)
  }

  /// The scene for a host that has `hostScale` pixels in a point. Pixel art keeps its own.
  package func fitted(toHostScale hostScale: Double) throws -> Scene {
    guard hostScale != scale, try !raster().isPixelArt else { return self }
    var sharp: Scene = self
    sharp.scale = hostScale
    _ = try reportingErrors(in: "at the host's scale of \(hostScale.brief)") { try sharp.pixelSize() }
    return sharp
  }

  /// Refuses what no frame could be drawn with.
  package func checkGeometry() throws {
    _ = try pixelSize()
    try tracks.check()
    try Self.properties.check(self)
    _ = try Bar(self)
  }
}
