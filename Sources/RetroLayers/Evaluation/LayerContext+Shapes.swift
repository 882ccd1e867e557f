// Geometry that several kinds of layer use.
extension LayerContext {
  /// The upper half of the fill, where the glare and the shimmer are drawn.
  var upperFill: Rect { Rect(x: fill.x + 1.5, y: frame.y, width: fill.width - 3, height: frame.height / 2) }

  /// Returns the part of a line that the value or the marquee covers, as fractions of the line's `length` in points.
  ///
  /// The result respects the scene's minimum fill and exact fill. On a loop, the marquee's range can extend past 1.
  public func litRange(ofLength length: Double, isLoop: Bool) -> Range<Double> {
    guard isIndeterminate else {
      let hasLength: Bool = length > 0 && length.isFinite
      return ends(overlap: hasLength ? grid.pixel / length : 0) { value in
        value > 0 && value < 1 && hasLength ? bar.clampedFillLength(value * length, of: length) / length : value
      }
    }
    let time: Double = time
    if let fractions = progress.marquee { return fractions }
    return isLoop ? bar.lap(at: time)..<bar.lap(at: time) + bar.marqueeWidth : bar.marqueeRange(at: time)
  }

  /// Returns `LayerProgress.ends`, and records what they depend on.
  func ends(overlap: Double, length: (Double) -> Double) -> Range<Double> {
    recorder.add(progress.origin == nil ? progress.value.dependence : progress.fill.dependence)
    return progress.ends(overlap: overlap, length: length)
  }

  /// The frame as a shape to fill. See ``bleeding(_:)``.
  public var bleedingFrame: Shape {
    let frame: Rect = frame
    return .rectangle(frame == bar.picture ? bleeding(widenedBySkew(frame)) : bleeding(frame))
  }

  /// Widens `rect` so that it covers the original when only one of the two is skewed with the bar.
  func widenedBySkew(_ rect: Rect) -> Rect {
    let reach = abs(bar.placement.slope) * rect.height / 2
    return reach == 0 ? rect : rect.inset(by: Insets(top: 0, right: -reach, bottom: 0, left: -reach))
  }

  /// Returns `rect`, extended past the bar's edge wherever it touches that edge. The edge is then antialiased only
  /// once, by the bar's outline.
  public func bleeding(_ rect: Rect) -> Rect {
    guard bleeds, !rect.isEmpty else { return rect }
    let reach = bar.overshoot
    return Rect(
      left: rect.x == 0 ? -reach : rect.x, top: rect.y == 0 ? -reach : rect.y,
      right: rect.maxX + (rect.maxX == bounds.maxX ? reach : 0),
      bottom: rect.maxY + (rect.maxY == bounds.maxY ? reach : 0))
  }

  /// Returns a rounded mask that, like `bleeding(_:)`, extends past the edges that it has in common with the outline. A
  /// mask narrower than its two caps is a lens.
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
