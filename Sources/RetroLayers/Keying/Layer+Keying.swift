// What a layer's properties are at one moment. Each is worked out alone, so that it depends only on what it reads.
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

  /// The layer's own value, if it has one. `context` has its parent's.
  func value(in context: LayerContext) throws -> Double? {
    let own: Value? = settled("value", in: context).map(\.value) ?? value
    return try own.map { try $0.name.map(context.value(named:)) ?? $0.number.asProgress() }
  }

  func inset(in context: LayerContext) -> Insets { settled("inset", in: context)?.inset ?? inset }

  func frame(in context: LayerContext) -> Rect? { settled("frame", in: context).map(\.frame) ?? frame }

  func opacity(in context: LayerContext) -> Double { settled("opacity", in: context)?.opacity ?? opacity }

  func cornerRadius(in context: LayerContext) -> Double {
    settled("cornerRadius", in: context)?.cornerRadius ?? cornerRadius
  }

  func shadow(in context: LayerContext) -> Shadow? {
    let whole: Shadow? = settled("shadow", in: context).map(\.shadow) ?? shadow
    return whole?.settled(in: context) ?? whole
  }

  func transform(in context: LayerContext) -> Transform? {
    let whole: Transform? = settled("transform", in: context).map(\.transform) ?? transform
    return whole?.settled(in: context) ?? whole
  }

  func copies(in context: LayerContext) -> Copies? { copies?.settled(in: context) ?? copies }

  func content(in context: LayerContext) -> any ProgressAnimatable {
    var settled: any ProgressAnimatable = content
    for track in contentTracks.all { track.apply(to: &settled, in: context) }
    return settled
  }
}
