import RetroImages

/// All that a frame depends on besides its scene.
package struct Moment: Hashable, Sendable {
  package var value: Double
  package var time: Double
  /// By their folded names. Those that are left out are as the scene starts them.
  package var named: [String: Double]

  package init(value: Double, time: Double, named: [String: Double] = [:]) {
    (self.value, self.time, self.named) = (value, time, named)
  }
}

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
    (self.drawing, self.raster) = (drawing, raster)
  }
}

extension Scene {
  package func composition(value: Double, time: Double) throws -> Composition {
    try composition(at: Moment(value: value, time: time))
  }

  /// From the bar to its picture: leant, turned and moved into its margin, over the background.
  package func composition(at moment: Moment) throws -> Composition {
    let (context, raster) = (try context(at: moment), try raster())
    var drawing = try tree.get().placed(in: context).drawing().mapped(by: context.bar.placement)
    // A small frame cannot hold enough layers to reach the limit.
    guard raster.bounds.area <= 1 << 15 || drawing.paintedArea(in: size) * scale * scale <= Limits.paintedPixels else {
      throw RetroBarError(
        "the layers together cover more than the limit of \(Limits.paintedPixels.plain) pixels in a frame; lower the size or the scale, or use fewer layers"
      )
    }
    if backgroundColor.alpha > 0 {
      let page = Rect(
        x: 0, y: 0, width: Double(raster.bounds.width) / scale, height: Double(raster.bounds.height) / scale)
      drawing = .group([.fill(.rectangle(page), with: backgroundColor), drawing])
    }
    return Composition(drawing, raster: raster)
  }

  /// The frame for a host that has `hostScale` pixels in a point. Pixel art keeps its own.
  package func composition(at moment: Moment, forHostScale hostScale: Double) throws -> Composition {
    guard hostScale != scale, try !raster().isPixelArt else { return try composition(at: moment) }
    var sharp = self
    sharp.scale = hostScale
    return try reportingErrors(in: "at the host's scale of \(hostScale.brief)") { try sharp.composition(at: moment) }
  }

  package func raster() throws -> Composition.Raster {
    let (width, height) = try pixelSize()
    return Composition.Raster(
      bounds: PixelRect(x: 0, y: 0, width: width / zoom, height: height / zoom), scale: scale,
      isAntialiased: isAntialiased,
      palette: palette, dithers: dithers && palette != nil, zoom: zoom)
  }

  func context(at moment: Moment) throws -> LayerContext {
    try checkKeys()
    let (given, time) = try (moment.value.asProgress(), moment.time.checked(in: Limits.times, as: "the time"))
    let value = isIndeterminate ? 0 : given
    var colors = BarColors(progress: progressColor, track: trackColor)
    if !tracks.isEmpty {
      colors = settledColors(value: value, time: time)
    }
    var named = moment.named
    for (name, definition) in try valuesByName.get() where named[name] == nil {
      let leader = try definition.leader.flatMap { try moment.named[$0] ?? valuesByName.get()[$0]?.start }
      named[name] = definition.shown(nil, behind: leader ?? value)
    }
    return LayerContext(
      try Bar(self, colors: colors, namedValues: named), value: value, time: time, isIndeterminate: isIndeterminate)
  }

  @inline(never)
  private func settledColors(value: Double, time: Double) -> BarColors {
    var settled = self
    settled.settle(value: value, time: time, colors: BarColors())
    return BarColors(progress: settled.progressColor, track: settled.trackColor)
  }

  /// Refuses what no frame could be drawn with.
  package func checkGeometry() throws {
    _ = try context(at: Moment(value: 0, time: time))
  }

  private func checkKeys() throws {
    _ = try pixelSize()
    try tracks.check()
    try cornerRadius?.checked(in: -Double.infinity...Double.infinity, as: "the corner radius")
    try borderWidth.checked(in: Limits.lengths, as: "the border width")
    try trackInset.checked(in: Limits.lengths, as: "the track inset")
    try minimumFill.checked(in: Limits.lengths, as: "the minimum fill")
    try marqueeWidth.checked(in: 0...1, as: "the marquee's width")
    try marqueePeriod.checked(in: Limits.periods, as: "the marquee's period")
    try skew.checked(in: Limits.leans, as: "the skew")
    if margin != Insets() {
      for side in [margin.top, margin.right, margin.bottom, margin.left] {
        try side.checked(in: Limits.lengths, as: "the margin")
      }
    }
    if let range { _ = try Self.range(from: [range.lowerBound, range.upperBound]) }
    try progressColor.validate()
    try trackColor.validate()
    try backgroundColor.validate()
  }

  static func range(from ends: [Double]) throws -> ClosedRange<Double> {
    for end in ends { try end.checked(in: Limits.counts, as: "an end of the range") }
    guard ends[0] < ends[1] else {
      throw RetroBarError(
        "the range from \(ends[0].plain) to \(ends[1].plain) is empty; its end must be above its start")
    }
    return ends[0]...ends[1]
  }
}
