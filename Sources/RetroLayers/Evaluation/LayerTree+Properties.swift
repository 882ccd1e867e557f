// A layer's properties at one moment. Each is evaluated separately, so that it depends only on the inputs it reads.
extension LayerTree.Node {
  /// The layer's own value, if it has one. `context` must hold the parent's value.
  func value(in context: LayerContext) throws -> Double? {
    let own: Layer.Value? = layer.keyedProperties.value(of: "value", in: context, else: layer.value)
    return try own.map { try $0.name.map(context.value(named:)) ?? $0.number.asProgress() }
  }

  /// Where the layer's fill begins, if not at 0.
  func from(in context: LayerContext) throws -> LayerProgress.Origin? {
    guard let from = layer.keyedProperties.value(of: "from", in: context, else: layer.from) else { return nil }
    guard let name = from.name else {
      return try LayerProgress.Origin(value: from.number.asProgress(), isAtNeighbor: false)
    }
    let value: Double =
      try name == Timing.mainValue ? context.valueIfNamed(name) ?? context.mainValue : context.value(named: name)
    return LayerProgress.Origin(value: value, isAtNeighbor: true)
  }

  func inset(in context: LayerContext) -> Insets {
    layer.keyedProperties.value(of: "inset", in: context, else: layer.inset)
  }

  func frame(in context: LayerContext) -> Rect? {
    layer.keyedProperties.value(of: "frame", in: context, else: layer.frame)
  }

  func opacity(in context: LayerContext) -> Double {
    layer.keyedProperties.value(of: "opacity", in: context, else: layer.opacity)
  }

  func cornerRadius(in context: LayerContext) -> Double {
    layer.keyedProperties.value(of: "cornerRadius", in: context, else: layer.cornerRadius)
  }

  func shadow(in context: LayerContext) -> Layer.Shadow? {
    layer.keyedProperties.value(of: "shadow", in: context, else: layer.shadow)?.resolved(in: context)
  }

  func transform(in context: LayerContext) -> Layer.Transform? {
    layer.keyedProperties.value(of: "transform", in: context, else: plainTransform)
  }

  func copies(in context: LayerContext) -> Layer.Copies? { layer.copies?.resolved(in: context) }

  func content(in context: LayerContext) -> any ProgressAnimatable {
    layer.keyedContent.resolving(layer.content, in: context)
  }
}
