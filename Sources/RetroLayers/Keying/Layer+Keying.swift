extension Layer {
  /// Each keyed property of the layer itself.
  var timings: [Timing] {
    keyedProperties.timings + keyedContent.timings + pins.flatMap(\.keyedProperties.timings) + partTimings
  }

  private var partTimings: [Timing] {
    [shadow?.keyedProperties.timings, transform?.keyedProperties.timings, copies?.keyedProperties.timings].flatMap {
      $0 ?? []
    }
  }

  var castsShadow: Bool { shadow != nil || keyedProperties["shadow"] != nil }

  /// Whether it is drawn elsewhere than it is laid out, or can be.
  var isTransformed: Bool { transform != nil || keyedProperties["transform"] != nil || copies != nil }

}

extension KeyedProperties<any ProgressAnimatable> {
  /// Returns `content` with each keyed property as it is in `context`.
  func resolving(_ content: any ProgressAnimatable, in context: LayerContext) -> any ProgressAnimatable {
    var resolved: any ProgressAnimatable = content
    for keyedProperty in all { keyedProperty.apply(to: &resolved, in: context) }
    return resolved
  }
}
