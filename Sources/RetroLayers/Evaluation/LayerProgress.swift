/// How far a layer is filled: by the bar's value, by a value of its own, or by the marquee.
struct LayerProgress {
  /// A layer's `from`.
  struct Origin {
    var value: Double
    /// Whether it is another value, whose own fill probably ends there.
    let isAtNeighbor: Bool
  }

  var value: Recorded<Double>
  /// Where the fill begins, if not at 0. Its dependence is a part of the fill's.
  var origin: Origin?
  var fill: Recorded<Rect>
  var isIndeterminate: Bool = false
  /// In a copy that shares an indeterminate value, the part that the marquee covers, as fractions of the copy's length.
  var marquee: Range<Double>?

  /// Creates the progress of the bar itself.
  init(of bar: ResolvedBar, value: Double, time: Double) {
    isIndeterminate = bar.isIndeterminate
    self.value = isIndeterminate ? Recorded(value: 0) : Recorded(value: value, dependence: Dependence(inputs: .value))
    fill = Recorded(
      value: isIndeterminate ? bar.marquee(at: time) : bar.fill(at: value), dependence: Dependence(inputs: .fill))
  }

  /// Creates the progress for a layer's own value, or inherits the parent's if `own` is nil at this moment.
  init(own: Recorded<Double?>, else parent: LayerProgress, in bar: ResolvedBar) {
    self = parent
    if let own = own.value {
      value = Recorded(value: own)
      fill = Recorded(value: bar.fill(at: own))
      isIndeterminate = false
      origin = nil
    }
    value.dependence.formUnion(own.dependence)
    fill.dependence.formUnion(own.dependence)
  }

  /// Makes the fill begin at `origin`. A marquee ignores it.
  mutating func start(at origin: Recorded<Origin?>, in bar: ResolvedBar) {
    fill.dependence.formUnion(origin.dependence)
    guard origin.value != nil, !isIndeterminate else { return }
    self.origin = origin.value
    // The fill is now worked out from the value, so it can change even while the bar's own fill does not.
    fill.dependence.formUnion(value.dependence)
    fill.value = fill(in: bar.track, of: bar) { bar.fill(at: $0).width }
  }

  /// The two ends of the fill, measured from the start of a line. `length` gives the length of the fill of any value.
  ///
  /// A fill that continues a neighbour's reaches `overlap` under it, so that no hairline of the track shows between them.
  func ends(overlap: Double, length: (Double) -> Double) -> Range<Double> {
    let end: Double = length(value.value)
    guard let origin else { return 0..<max(end, 0) }
    let start: Double = length(origin.value)
    // Two values that are meant to be equal can differ by a rounding error.
    guard end - start > 1e-9 else { return min(start, end)..<(start - end > 1e-9 ? start : min(start, end)) }
    return max(start - (origin.isAtNeighbor ? overlap : 0), 0)..<end
  }

  private func fill(in track: Rect, of bar: ResolvedBar, length: (Double) -> Double) -> Rect {
    // Upright edges on whole pixels leave no hairline.
    let ends: Range<Double> = ends(
      overlap: bar.grid.snaps && bar.placement.slope == 0 ? 0 : bar.grid.pixel, length: length)
    return Rect(
      x: track.x + ends.lowerBound, y: track.y, width: ends.upperBound - ends.lowerBound, height: track.height)
  }

  /// Returns the progress of one of `count` copies that fill one after another.
  func part(ofCopy index: Int, among count: Int, at moment: MomentContext) -> LayerProgress {
    func fraction(_ whole: Double) -> Double {
      let copies: Double = whole * Double(count)
      // Allow for single-precision input: 0.6 as a C float fills exactly three of five copies, and none of the fourth.
      let isWhole: Bool = abs(copies - copies.rounded()) <= 1e-7 * copies && copies.rounded() < Double(count)
      return ((isWhole ? copies.rounded() : copies) - Double(index)).clamped(to: 0...1)
    }
    let bar: ResolvedBar = moment.sceneContext.bar
    var own: LayerProgress = self
    own.value.value = fraction(value.value)
    own.fill = Recorded(value: bar.fill(at: own.value.value), dependence: value.dependence)
    if var origin {
      origin.value = fraction(origin.value)
      own.start(at: Recorded(value: origin, dependence: fill.dependence), in: bar)
    }
    guard isIndeterminate else { return own }
    let whole: Range<Double> = marquee ?? bar.marqueeRange(at: moment.time)
    own.marquee = fraction(whole.lowerBound)..<fraction(whole.upperBound)
    own.fill.value = own.fill(in: bar.track, of: bar)
    own.fill.dependence.formUnion(bar.marqueeDependence(at: moment.time))
    return own
  }

  /// The fill in a copy's own track, which has no border.
  func fill(in track: Rect, of bar: ResolvedBar) -> Rect {
    guard isIndeterminate else {
      return fill(in: track, of: bar) { value in
        let length: Double = bar.grid.snap(value * track.width)
        return value > 0 && value < 1 ? bar.clampedFillLength(length, of: track.width) : length
      }
    }
    let start: Double = bar.grid.snap((marquee?.lowerBound ?? 0) * track.width)
    let end: Double = bar.grid.snap((marquee?.upperBound ?? 0) * track.width)
    return Rect(x: track.x + start, y: track.y, width: end - start, height: track.height)
  }
}
