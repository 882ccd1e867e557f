extension Layer {
  /// Each keyed property of the layer itself.
  var timings: [Timing] {
    tracks.timings + contentTracks.timings + pins.flatMap(\.tracks.timings) + partTimings
  }

  private var partTimings: [Timing] {
    [shadow?.tracks.timings, transform?.tracks.timings, copies?.tracks.timings].flatMap { $0 ?? [] }
  }

  var castsShadow: Bool { shadow != nil || tracks["shadow"] != nil }

  /// Whether it is drawn elsewhere than it is laid out, or can be.
  var isTransformed: Bool { transform != nil || tracks["transform"] != nil || copies != nil }

}

extension Tracks<any ProgressAnimatable> {
  /// Returns `content` with each keyed property as it is in `context`.
  func settling(_ content: any ProgressAnimatable, in context: LayerContext) -> any ProgressAnimatable {
    var settled: any ProgressAnimatable = content
    for track in all { track.apply(to: &settled, in: context) }
    return settled
  }
}
