// What a layer's properties are at one moment. Each is worked out alone, so that it depends only on what it reads.
// They are inlined, because a call would copy the whole layer.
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
  @inline(__always)
  func value(in context: LayerContext) throws -> Double? {
    let own: Value? = tracks.value(of: "value", in: context, else: value)
    return try own.map { try $0.name.map(context.value(named:)) ?? $0.number.asProgress() }
  }

  @inline(__always)
  func inset(in context: LayerContext) -> Insets { tracks.value(of: "inset", in: context, else: inset) }

  @inline(__always)
  func frame(in context: LayerContext) -> Rect? { tracks.value(of: "frame", in: context, else: frame) }

  @inline(__always)
  func opacity(in context: LayerContext) -> Double { tracks.value(of: "opacity", in: context, else: opacity) }

  @inline(__always)
  func cornerRadius(in context: LayerContext) -> Double {
    tracks.value(of: "cornerRadius", in: context, else: cornerRadius)
  }

  @inline(__always)
  func shadow(in context: LayerContext) -> Shadow? {
    tracks.value(of: "shadow", in: context, else: shadow)?.settled(in: context)
  }

  @inline(__always)
  func transform(in context: LayerContext) -> Transform? {
    tracks.value(of: "transform", in: context, else: transform)?.settled(in: context)
  }

  @inline(__always)
  func copies(in context: LayerContext) -> Copies? { copies?.settled(in: context) }

  @inline(__always)
  func content(in context: LayerContext) -> any ProgressAnimatable {
    var settled: any ProgressAnimatable = content
    for track in contentTracks.all { track.apply(to: &settled, in: context) }
    return settled
  }
}
