/// How far a layer is filled: by the bar's value, by a value of its own, or by the marquee.
struct LayerProgress {
  var value: Recorded<Double>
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
    }
    value.dependence.formUnion(own.dependence)
    fill.dependence.formUnion(own.dependence)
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
    guard isIndeterminate else { return own }
    let whole: Range<Double> = marquee ?? bar.marqueeRange(at: moment.time)
    own.marquee = fraction(whole.lowerBound)..<fraction(whole.upperBound)
    own.fill.value = own.fill(in: bar.track, of: bar)
    own.fill.dependence.formUnion(bar.marqueeDependence(at: moment.time))
    return own
  }

  /// The fill in a copy's own track, which has no border.
  func fill(in track: Rect, of bar: ResolvedBar) -> Rect {
    let fractions: Range<Double> = isIndeterminate ? marquee ?? 0..<0 : 0..<value.value
    let start: Double = bar.grid.snap(fractions.lowerBound * track.width)
    var end: Double = bar.grid.snap(fractions.upperBound * track.width)
    if !isIndeterminate, value.value > 0, value.value < 1 { end = bar.clampedFillLength(end, of: track.width) }
    return Rect(x: track.x + start, y: track.y, width: end - start, height: track.height)
  }
}
