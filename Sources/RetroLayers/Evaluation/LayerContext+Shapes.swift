// The shapes that several kinds share.
extension LayerContext {
  /// The upper half of the fill, which the glare and the shimmer share.
  var strip: Rect { Rect(x: fill.x + 1.5, y: frame.y, width: fill.width - 3, height: frame.height / 2) }

  /// Returns the shares of a line, so many points long, between which the value or the marquee lies.
  ///
  /// It keeps the scene's minimum and exact fill. On a loop the marquee runs on past 1.
  public func litRange(ofLength length: Double, isLoop: Bool) -> Range<Double> {
    guard isIndeterminate else {
      let value: Double = value
      return
        0..<(value > 0 && value < 1 && length > 0 && length.isFinite
        ? bar.shown(value * length, of: length) / length : value)
    }
    let time: Double = time
    if let fractions = progress.marquee { return fractions }
    return isLoop ? bar.lap(at: time)..<bar.lap(at: time) + bar.marqueeWidth : bar.marqueeRange(at: time)
  }

  /// The frame as a shape to fill. See ``bleeding(_:)``.
  public var bleedingFrame: Shape {
    let frame: Rect = frame
    return .rectangle(frame == bar.picture ? bleeding(widenedByLean(frame)) : bleeding(frame))
  }

  /// The rectangle that covers `rect` when one of the two leans with the bar.
  func widenedByLean(_ rect: Rect) -> Rect {
    let reach = abs(bar.placement.slope) * rect.height / 2
    return reach == 0 ? rect : rect.inset(by: Insets(top: 0, right: -reach, bottom: 0, left: -reach))
  }

  /// Returns `rect`, overshooting where it meets the bar's edge. The outline then softens that edge once, not twice.
  public func bleeding(_ rect: Rect) -> Rect {
    guard bleeds, !rect.isEmpty else { return rect }
    let reach = bar.overshoot
    return Rect(
      left: rect.x == 0 ? -reach : rect.x, top: rect.y == 0 ? -reach : rect.y,
      right: rect.maxX + (rect.maxX == bounds.maxX ? reach : 0),
      bottom: rect.maxY + (rect.maxY == bounds.maxY ? reach : 0))
  }

  /// A rounded mask that likewise leaves to the outline the edges that it shares with it. A narrow one is a lens.
  func mask(_ rect: Rect, cornerRadius wanted: Double) -> Drawing {
    let radius = wanted.clamped(to: 0...rect.height / 2)
    guard bleeds, !rect.isEmpty, rect.y == 0, abs(rect.maxY - bounds.maxY) < 1e-9 else {
      return .fill(.lens(rect, cornerRadius: radius), with: Color.black)
    }
    let reach = radius <= cornerRadius + 1e-9 ? radius + bar.overshoot : 0
    let long = Rect(
      left: rect.x - (rect.x == 0 ? reach : 0), top: 0,
      right: rect.maxX + (abs(rect.maxX - bounds.maxX) < 1e-9 ? reach : 0), bottom: rect.maxY)
    let shape = Drawing.fill(.lens(long, cornerRadius: radius), with: Color.black)
    guard bar.hasAntialiasedSides else { return shape }
    let straight = Rect(
      left: long.x + radius, top: -bar.overshoot, right: long.maxX - radius, bottom: long.maxY + bar.overshoot)
    return .group([radius > 0 ? shape : .empty, .fill(.rectangle(straight), with: Color.black)])
  }
}
