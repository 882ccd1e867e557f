/// How far a layer is filled: by the bar's value, by a value of its own, or by the marquee.
struct Progress {
  var value: Tracked<Double>
  var fill: Tracked<Rect>
  var isIndeterminate: Bool = false
  /// In a copy that shares the marquee, the shares of its length between which that lies.
  var marquee: Range<Double>?

  /// The bar's own.
  init(of bar: Bar, value: Double, time: Double) {
    isIndeterminate = bar.isIndeterminate
    self.value = isIndeterminate ? Tracked(value: 0) : Tracked(value: value, dependence: Dependence(inputs: .value))
    fill = Tracked(
      value: isIndeterminate ? bar.marquee(at: time) : bar.fill(at: value), dependence: Dependence(inputs: .fill))
  }

  /// That of a layer's own value, or where it has none just now, its parent's.
  init(own: Tracked<Double?>, else parent: Progress, in bar: Bar) {
    self = parent
    if let own = own.value {
      value = Tracked(value: own)
      fill = Tracked(value: bar.fill(at: own))
      isIndeterminate = false
    }
    value.dependence.formUnion(own.dependence)
    fill.dependence.formUnion(own.dependence)
  }

  /// What one of `count` copies shows of this, when they take their turns.
  func share(ofCopy index: Int, among count: Int, at instant: Instant) -> Progress {
    func part(_ whole: Double) -> Double {
      let copies: Double = whole * Double(count)
      // A C float's 0.6 of five hearts is three, and no sliver of the fourth.
      let isWhole: Bool = abs(copies - copies.rounded()) <= 1e-7 * copies && copies.rounded() < Double(count)
      return ((isWhole ? copies.rounded() : copies) - Double(index)).clamped(to: 0...1)
    }
    let bar: Bar = instant.venue.bar
    var share: Progress = self
    share.value.value = part(value.value)
    share.fill = Tracked(value: bar.fill(at: share.value.value), dependence: value.dependence)
    guard isIndeterminate else { return share }
    let whole: Range<Double> = marquee ?? bar.marqueeShares(at: instant.time)
    share.marquee = part(whole.lowerBound)..<part(whole.upperBound)
    share.fill.value = share.fill(in: bar.track, of: bar)
    share.fill.dependence.formUnion(bar.marqueeDependence(at: instant.time))
    return share
  }

  /// The fill in a copy's own track, which has no border.
  func fill(in track: Rect, of bar: Bar) -> Rect {
    let shares: Range<Double> = isIndeterminate ? marquee ?? 0..<0 : 0..<value.value
    let start: Double = bar.grid.snap(shares.lowerBound * track.width)
    var end: Double = bar.grid.snap(shares.upperBound * track.width)
    if !isIndeterminate, value.value > 0, value.value < 1 { end = bar.shown(end, of: track.width) }
    return Rect(x: track.x + start, y: track.y, width: end - start, height: track.height)
  }
}
