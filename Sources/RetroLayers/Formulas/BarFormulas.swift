/// Something in a scene that formulas cannot describe. The rig compiler then samples the layer instead.
package struct Inexpressible: Error {
  /// Completes a sentence that starts with the layer's name.
  package let reason: String

  package init(_ reason: String) {
    self.reason = reason
  }
}

/// An `Extent` whose start and length are formulas.
package struct FormulaExtent: Hashable, Sendable {
  package var start: Formula
  package var length: Formula

  package var end: Formula { start + length }
  var middle: Formula { self[.middle] }

  subscript(measure: Extent.Measure) -> Formula {
    start.times(measure.weights.start) + length.times(measure.weights.length)
  }
}

/// A `LayerProgress` as formulas.
struct ProgressFormulas: Sendable {
  var value: Formula
  /// Where the fill begins. `isAtNeighbor` is 1 if that is a named value, and 0 if it is a number.
  var origin: (value: Formula, isAtNeighbor: Formula)?
  /// The part that the marquee covers, as fractions of the track, if the layer is indeterminate.
  var marquee: (tail: Formula, head: Formula)?
}

/// The arithmetic of `ResolvedBar` and `LayerProgress`, on formulas. Lengths are pixels in bar space.
///
/// A change to those two types must be made here too. The rig compiler compares its result with rendered frames, so a
/// mismatch makes it sample a layer, and the tests of the themes' rigs fail.
struct BarFormulas: Sendable {
  let bar: ResolvedBar
  let scale: Double
  /// The pixels by which the picture is longer than it was designed.
  let growth: Formula

  var track: FormulaExtent { along(bar.track) }

  var progress: ProgressFormulas {
    guard bar.isIndeterminate else { return ProgressFormulas(value: value(at: 0)) }
    let width: Double = bar.marqueeWidth
    let wrap: Double = bar.marqueePeriod / (1 + width)
    let head: Formula = phase(in: bar.marqueePeriod).table([
      (0, width), (wrap, 1 + width), (wrap, 0), (bar.marqueePeriod, width),
    ])
    return ProgressFormulas(value: 0, marquee: (head.plus(-width).atLeast(0), head.atMost(1)))
  }

  /// One of the bar's values, by its index among the rules.
  func value(at index: Int) -> Formula { index == 0 && bar.isIndeterminate ? 0 : Formula(.value(index), in: 0...1) }

  /// The named value, or the main value for a name that the scene does not declare.
  func value(named name: String) -> Formula { value(at: bar.valueNames.firstIndex(of: name).map { $0 + 1 } ?? 0) }

  func phase(in period: Double) -> Formula {
    // A player's clock runs a nanosecond ahead, for the sake of format 1.
    let time: Formula = Formula(.time, in: 0...Limits.times.upperBound).plus(-1e-9)
    // A time just short of the period's end counts as 0.
    return (time - time.plus(5e-7).times(1 / period).floor.times(period)).atLeast(0).atMost(Formula(period))
  }

  /// The extent along the bar of a rectangle that grows with it.
  func along(_ rect: Rect) -> FormulaExtent {
    FormulaExtent(start: Formula(rect.x * scale), length: growth.plus(rect.width * scale))
  }

  func across(_ rect: Rect) -> FormulaExtent {
    FormulaExtent(start: Formula(rect.y * scale), length: Formula(rect.height * scale))
  }

  func snapped(_ length: Formula) -> Formula {
    guard bar.grid.snaps else { return length }
    return length.isConstant ? Formula(length.constant.rounded()) : length.rounded
  }

  func snapped(_ extent: FormulaExtent) -> FormulaExtent {
    FormulaExtent(start: snapped(extent.start), length: snapped(extent.end) - snapped(extent.start))
  }

  /// The fill in the bar's track, or in the track of a copy that shares the value.
  func fill(of progress: ProgressFormulas, inCopy copy: FormulaExtent? = nil) -> FormulaExtent {
    let track: FormulaExtent = copy ?? track
    func extent(from start: Formula, to end: Formula) -> FormulaExtent {
      FormulaExtent(start: track.start + start, length: end - start)
    }
    if let (tail, head) = progress.marquee {
      return extent(from: snapped(tail * track.length), to: snapped(head * track.length))
    }
    let border: Double = copy != nil || bar.isExact ? 0 : 2 * bar.border * scale
    let end: Formula = fillLength(at: progress.value, of: track.length, under: border)
    guard let origin = progress.origin else { return extent(from: 0, to: end) }
    let start: Formula = fillLength(at: origin.value, of: track.length, under: border)
    let hasHairline: Bool = !bar.grid.snaps || bar.placement.slope != 0
    let overlap: Formula = hasHairline ? origin.isAtNeighbor * (end - start).reaches(1e-9) : 0
    return extent(from: (start.atMost(end) - overlap).atLeast(0), to: end.atLeast(start))
  }

  private func fillLength(at value: Formula, of whole: Formula, under border: Double) -> Formula {
    let minimum: Double = max(bar.grid.snap(bar.minimumFill, .up) * scale, bar.isExact ? 1 : 0)
    let length: Formula = snapped((value * whole.plus(border)).plus(-border)).atLeast(Formula(minimum))
    let limited: Formula = length.atMost(bar.isExact ? whole.plus(-1).atLeast(whole.times(0.5)) : whole)
    let unlessEmpty: Formula = minimum > 0 ? value.reaches() * limited : limited
    return bar.isExact ? unlessEmpty.atLeast(value.reaches(1) * whole) : unlessEmpty
  }

  /// Maps a position along the bar to the picture, without the skew.
  func inPicture(_ position: Formula) -> Formula {
    let start: Point = bar.placement.apply(to: Point(x: 0, y: bar.placement.pivot))
    let origin: Double = (bar.placement.direction.isVertical ? start.y : start.x) * scale
    return isReversed ? growth.plus(origin) - position : position.plus(origin)
  }

  /// Whether the bar fills towards the picture's origin.
  var isReversed: Bool { [.left, .up].contains(bar.placement.direction) }

  /// How far the skew moves what lies at a position across the bar.
  func skew(at across: Formula) -> Formula { across.plus(-bar.placement.pivot * scale).times(bar.placement.slope) }
}
