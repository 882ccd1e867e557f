/// A moment of a scene, worked out: what the contexts of all its layers share.
final class Instant: Sendable {
  let bar: Bar
  let time: Double
  /// In the order of the bar's `valueNames`.
  let namedValues: [Double]
  let colors: BarColors
  let recorder: Recorder

  init(bar: Bar, time: Double, namedValues: [Double], colors: BarColors, recorder: Recorder) {
    self.bar = bar
    self.time = time
    self.namedValues = namedValues
    self.colors = colors
    self.recorder = recorder
  }
}

/// The bar's own colours, which a layer's may refer to.
final class BarColors: Sendable {
  let unread: (progress: Color, track: Color)
  private let recorder: Recorder?

  init(progress: Color = .black, track: Color = .white, recorder: Recorder? = nil) {
    unread = (progress, track)
    self.recorder = recorder
  }

  var progress: Color {
    recorder?.note(Dependence(inputs: .progressColor))
    return unread.progress
  }

  var track: Color {
    recorder?.note(Dependence(inputs: .trackColor))
    return unread.track
  }
}

/// How far a layer is filled: by the bar's value, by a value of its own, or by the marquee.
struct Progress {
  var value: Tracked<Double>
  var fill: Tracked<Rect>
  var isIndeterminate: Bool = false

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
}
