// A layer's properties at one moment. Each is evaluated separately, so that it depends only on the inputs it reads.
extension LayerTree.Node {
  /// The layer's own value, if it has one. `context` must hold the parent's value.
  func value(in context: LayerContext) throws -> Double? {
    let own: Layer.Value? = layer.keyedProperties.value(of: "value", in: context, else: layer.value)
    return try own.map { try $0.name.map(context.value(named:)) ?? $0.number.asProgress() }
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
