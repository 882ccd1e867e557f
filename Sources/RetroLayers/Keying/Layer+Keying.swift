extension Layer {
  /// The timings of all the layer's keyed properties, including those of its content and pins but not its children.
  var timings: [Timing] {
    keyedProperties.timings + keyedContent.timings + pins.flatMap(\.keyedProperties.timings) + partTimings
  }

  private var partTimings: [Timing] {
    [shadow?.keyedProperties.timings, transform?.keyedProperties.timings, copies?.keyedProperties.timings].flatMap {
      $0 ?? []
    }
  }

  var castsShadow: Bool { shadow != nil || keyedProperties["shadow"] != nil }

  /// Whether the layer has a transform or copies, and so may be drawn outside its laid-out frame.
  var isTransformed: Bool { transform != nil || keyedProperties["transform"] != nil || copies != nil }

}

extension KeyedProperties<any ProgressAnimatable> {
  /// Returns `content` with each keyed property set to its value in `context`.
  func resolving(_ content: any ProgressAnimatable, in context: LayerContext) -> any ProgressAnimatable {
    var resolved: any ProgressAnimatable = content
    for keyedProperty in all { keyedProperty.apply(to: &resolved, in: context) }
    return resolved
  }
}
