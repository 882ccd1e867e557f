/// A moment of a scene, worked out: what the contexts of all its layers share.
final class Instant: Sendable {
  let venue: Venue
  let value: Double
  let time: Double
  /// In the order of the bar's `valueNames`.
  let namedValues: [Double]
  let colors: BarColors

  init(in venue: Venue, value: Double, time: Double, namedValues: [Double], colors: BarColors) {
    self.venue = venue
    self.value = value
    self.time = time
    self.namedValues = namedValues
    self.colors = colors
  }
}

/// What all the instants of one stage share.
final class Venue: Sendable {
  let bar: Bar
  let recorder: Recorder = Recorder()

  init(_ bar: Bar) {
    self.bar = bar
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
