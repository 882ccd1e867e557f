/// Something that can move with time.
struct Motion {
  let period: Double?
  let nextChange: (Double) -> Double?
}

extension Timing {
  var motion: Motion { Motion(period: period, nextChange: nextChange(after:)) }
}

extension Layer {
  /// Each keyed property of the layer itself.
  var timings: [Timing] {
    tracks.timings + contentTracks.timings + pins.flatMap(\.tracks.timings) + (shadow?.tracks.timings ?? [])
  }

  var ownMotions: [Motion] {
    [Motion(period: content.period, nextChange: content.nextChange(after:))] + timings.map(\.motion)
  }

  /// Whether others can be pinned to the layer, or to one within it.
  private var holdsName: Bool { name != nil || mask?.holdsName == true || sublayers.contains(where: \.holdsName) }

  /// What moves a frame that others can be pinned to, which matters even when it does not show.
  var frameMotions: [Motion] {
    let moving = ([tracks["inset"], tracks["value"]].compactMap { $0?.timing } + pins.flatMap(\.tracks.timings)).map(
      \.motion)
    return moving.isEmpty || holdsName ? moving : []
  }

  /// Sets every keyed property to what it is now. Returns the layer's own value, if it has one.
  mutating func settle(under parentValue: Double, in context: LayerContext) throws -> Double? {
    let (time, colors, tracks) = (context.time, context.colors, tracks)
    self.tracks = Tracks()
    // The value reads the parent's, and all else reads that.
    tracks["value"]?.apply(to: &self, value: parentValue, time: time, colors: colors)
    let own = try value.map { try $0.name.map(context.value(named:)) ?? $0.number.asProgress() }
    let reading = own ?? parentValue
    for track in tracks.all where track.key != "value" {
      track.apply(to: &self, value: reading, time: time, colors: colors)
    }
    if !contentTracks.isEmpty { contentTracks.apply(to: &content, value: reading, time: time, colors: colors) }
    if shadow?.tracks.isEmpty == false { shadow?.settle(value: reading, time: time, colors: colors) }
    for index in pins.indices where !pins[index].tracks.isEmpty {
      pins[index].settle(value: reading, time: time, colors: colors)
    }
    return own
  }

  /// Checks that the content's keys fit together, at every stop of those that are keyed.
  func validateContent() throws {
    try contentTracks.check()
    guard !contentTracks.isEmpty else { return try (content as? any LayerKind)?.validate() ?? () }
    for track in contentTracks.all {
      for (stop, position) in track.timing.positions.enumerated() {
        var settled = content
        let isByValue = track.timing.axis == .byValue
        contentTracks.apply(
          to: &settled, value: isByValue ? position : 0, time: isByValue ? 0 : position, colors: BarColors())
        // A stop that a later one hides, or that a loop starts again at, still shows on the way to it.
        if stop < track.timing.rests.count || isByValue || track.timing.rests.last != true {
          track.set(&settled, stop, 0, BarColors())
        }
        try reportingErrors(in: "at stop \(stop) of \(track.key)") { try (settled as? any LayerKind)?.validate() }
      }
    }
  }

  func checkClipping(depth: Int) throws {
    guard isClipped || depth == 1 else {
      throw RetroBarError("'clipped' is only for a top-level layer; move this one out, and pin it to its place")
    }
  }
}
