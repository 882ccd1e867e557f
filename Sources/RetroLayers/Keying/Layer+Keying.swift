// What a layer's properties are at one moment. Each is worked out alone, so that it depends only on what it reads.
extension Layer {
  /// Each keyed property of the layer itself.
  var timings: [Timing] {
    tracks.timings + contentTracks.timings + pins.flatMap(\.tracks.timings) + (shadow?.tracks.timings ?? [])
  }

  var castsShadow: Bool { shadow != nil || tracks["shadow"] != nil }

  /// The layer's own value, if it has one. `context` has its parent's.
  func value(in context: LayerContext) throws -> Double? {
    let own: Value? = settled("value", in: context).map(\.value) ?? value
    return try own.map { try $0.name.map(context.value(named:)) ?? $0.number.asProgress() }
  }

  func inset(in context: LayerContext) -> Insets { settled("inset", in: context)?.inset ?? inset }

  func opacity(in context: LayerContext) -> Double { settled("opacity", in: context)?.opacity ?? opacity }

  func cornerRadius(in context: LayerContext) -> Double {
    settled("cornerRadius", in: context)?.cornerRadius ?? cornerRadius
  }

  func shadow(in context: LayerContext) -> Shadow? {
    let whole: Shadow? = settled("shadow", in: context).map(\.shadow) ?? shadow
    return whole?.settled(in: context) ?? whole
  }

  func content(in context: LayerContext) -> any ProgressAnimatable {
    var settled: any ProgressAnimatable = content
    for track in contentTracks.all { track.apply(to: &settled, in: context) }
    return settled
  }
}
