import RetroImages

extension Scene {
  package func raster() throws -> Composition.Raster {
    let (width, height) = try pixelSize()
    return Composition.Raster(
      bounds: PixelRect(x: 0, y: 0, width: width / zoom, height: height / zoom), scale: scale,
      isAntialiased: isAntialiased, palette: palette, dithers: dithers && palette != nil, zoom: zoom)
  }

  /// Returns the scene at the host's scale, in pixels per point. A pixel-art scene keeps its own scale.
  package func fitted(toHostScale hostScale: Double) throws -> Scene {
    guard hostScale != scale, try !raster().isPixelArt else { return self }
    var sharp: Scene = self
    sharp.scale = hostScale
    _ = try reportingErrors(in: "at the host's scale of \(hostScale.brief)") { try sharp.pixelSize() }
    return sharp
  }

  /// Throws if the scene's own properties, such as its size or margin, make it impossible to draw.
  package func checkGeometry() throws {
    _ = try pixelSize()
    try keyedProperties.check()
    try Self.properties.check(self)
    _ = try ResolvedBar(self)
  }
}
