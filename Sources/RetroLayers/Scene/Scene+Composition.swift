/// One frame of a scene, checked and ready for the compositor.
package struct Composition: Sendable {
  package var drawing: Drawing
  package let scale: Double
  package let pixelWidth: Int
  package let pixelHeight: Int
  package let isAntialiased: Bool
}

extension Scene {
  package func composition(value: Double, time: Double) throws -> Composition {
    let context = try context(value: value, time: time)
    let outline = Shape.rectangle(context.bounds, cornerRadius: context.cornerRadius)
    let bar = try tree.get().drawing(in: context).clipped(to: outline)
    var composition = try composition(turning: bar)
    guard composition.drawing.paintedArea(in: size) * scale * scale <= Limits.paintedPixels else {
      throw RetroBarError(
        "the layers together cover more than the limit of \(Limits.paintedPixels.plain) pixels in a frame; lower the size or the scale, or use fewer layers"
      )
    }
    if backgroundColor.alpha > 0 {
      let page = Rect(
        x: 0, y: 0, width: Double(composition.pixelWidth) / scale, height: Double(composition.pixelHeight) / scale)
      composition.drawing = .group([.fill(.rectangle(page), with: backgroundColor), composition.drawing])
    }
    return composition
  }

  /// Turns a drawing of the rightward bar to the scene's direction.
  func composition(turning drawing: Drawing) throws -> Composition {
    let (width, height) = try pixelSize()
    return Composition(
      drawing: direction == .right ? drawing : drawing.mapped(by: placeInPicture), scale: scale,
      pixelWidth: width, pixelHeight: height, isAntialiased: isAntialiased)
  }

  func placeInPicture(_ point: Point) -> Point {
    direction.place(point, in: drawnSize)
  }

  /// The size that is drawn. A bar that snaps fills its whole pixels, so that mirroring keeps it on them.
  var drawnSize: Size {
    guard snapsToPixels else { return size }
    return Size(width: (size.width * scale).rounded() / scale, height: (size.height * scale).rounded() / scale)
  }

  func context(value: Double, time: Double) throws -> LayerContext {
    _ = try pixelSize()
    try cornerRadius?.checked(in: -Double.infinity...Double.infinity, as: "the corner radius")
    try borderWidth.checked(in: Limits.lengths, as: "the border width")
    try trackInset.checked(in: Limits.lengths, as: "the track inset")
    try minimumFill.checked(in: Limits.lengths, as: "the minimum fill")
    try marqueeWidth.checked(in: 0...1, as: "the marquee's width")
    try marqueePeriod.checked(in: Limits.periods, as: "the marquee's period")
    try progressColor.validate()
    try trackColor.validate()
    try backgroundColor.validate()
    return try LayerContext(self, value: value.asProgress(), time: time.checked(in: Limits.times, as: "the time"))
  }

  func trackAndFill(in bounds: Rect, value: Double, time: Double) -> (track: Rect, fill: Rect) {
    func snapped(_ length: Double, _ rule: FloatingPointRoundingRule = .toNearestOrAwayFromZero) -> Double {
      snapsToPixels ? (length * scale).rounded(rule) / scale : length
    }
    let border = borderWidth > 0 && snapsToPixels ? max(snapped(borderWidth / 2), 1 / scale) : borderWidth / 2
    // On a thin bar the inset gives way, or no track would be left.
    let widestInset = snapped(max(0, min(bounds.width, bounds.height) - 2 * border) / 3, .down)
    let track = bounds.inset(by: border + min(snapped(trackInset), widestInset))
    var fill = track
    if isIndeterminate {
      let length = marqueeWidth * track.width
      // At time 0 the marquee has just come wholly into view, so a still is never blank.
      let lap = track.width + length
      let head = lap > 0 ? (length + lap * time.phase(in: marqueePeriod) / marqueePeriod).wrapped(by: lap) : 0
      let tail = snapped(max(0, head - length))
      (fill.x, fill.width) = (track.x + tail, max(0, min(snapped(head), track.width) - tail))
    } else if value < 1 {
      let length = snapped((track.width + 2 * border) * value - 2 * border)
      fill.width = value > 0 ? min(max(length, snapped(minimumFill, .up)), track.width) : 0
    }
    return (track, fill)
  }
}
