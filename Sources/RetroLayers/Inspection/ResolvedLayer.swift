/// One layer of a scene as it is laid out at some value and time.
public struct ResolvedLayer: Hashable, Sendable {
  /// The layer's name, if it has one.
  public let name: String?
  /// Its kind in scene documents, or else its Swift type.
  public let kind: String
  /// The layer's frame in the picture, in points, with the bar's direction applied but no transform. For a layer with
  /// copies, this is the first copy's frame.
  public let frame: Rect
  /// The number of ancestors: 0 for a top-level layer.
  public let depth: Int
  /// Whether it is its parent's mask.
  public let isMask: Bool
  /// Whether the layer and all its ancestors are visible in the scene's mode.
  public let isShown: Bool
  /// The layer's own value and the current values of its keyed properties, each as `key=value`.
  package let resolvedKeys: [String]
}

extension Scene {
  /// Returns every layer with its frame: parents first, then their masks, then their sublayers.
  public func resolvedLayers(value: Double, time: Double = 0) throws -> [ResolvedLayer] {
    try resolvedLayers(at: Moment(value: value, time: time))
  }

  /// Returns every layer with its frame at a moment, in the same order.
  public func resolvedLayers(at moment: Moment) throws -> [ResolvedLayer] {
    let evaluator: SceneEvaluator = try SceneEvaluator(self)
    try evaluator.move(to: moment)
    let nodes: [LayerTree.Node] = evaluator.layers.tree.nodes
    return evaluator.layers.tree.declared.enumerated().map { index, node in
      let context: LayerContext = evaluator.layers.context(of: index, as: .unplaced)
      return ResolvedLayer(
        name: node.layer.name, kind: node.layer.kind, frame: evaluator.bar.placement.apply(to: context.frame),
        depth: node.depth - 1, isMask: node.parent.map { nodes[$0].mask == index } ?? false,
        isShown: evaluator.isShown(index), resolvedKeys: node.resolvedKeys(in: context))
    }
  }

  /// The content of each layer alone, in the order of ``resolvedLayers(value:time:)``.
  package func compositionsOfEachLayer(at moment: Moment) throws -> [Composition] {
    try SceneEvaluator(self).compositionsOfEachLayer(at: moment)
  }

  /// The document keys of each layer, without its sublayers and mask, in the order of ``resolvedLayers(value:time:)``.
  package func propertiesOfEachLayer() throws -> [JSON] {
    try tree.get().declared.map { .object($0.layer.ownMembers) }
  }
}

extension LayerTree.Node {
  /// Formats the layer's own value and the current values of its keyed properties for people to read.
  fileprivate func resolvedKeys(in context: LayerContext) -> [String] {
    func brief(_ json: JSON) -> String {
      switch json {
      case .number(let number) where number.isFinite: number.brief
      case .array(let items): "[\(items.map(brief).joined(separator: ", "))]"
      case .object(let members): "{\(members.map { "\($0.key): \(brief($0.value))" }.joined(separator: ", "))}"
      case .string(let text): (text.hasPrefix("rgb(") ? (try? Color(css: text).hex) ?? text : text).quoted
      case .null, .boolean, .number, .written, .generated: json.line
      }
    }
    guard !layer.timings.isEmpty || layer.value != nil else { return [] }
    var plain: Layer = layer.resolved(in: context)
    plain.shadow = shadow(in: context)
    plain.transform = transform(in: context)?.resolved(in: context)
    plain.copies = copies(in: context)
    plain.content = content(in: context)
    plain.keyedContent = KeyedProperties()
    let parts: KeyValuePairs<String, Bool?> = [
      "shadow": layer.shadow?.keyedProperties.isEmpty, "transform": layer.transform?.keyedProperties.isEmpty,
      "copies": layer.copies?.keyedProperties.isEmpty,
    ]
    let keys: [String] =
      layer.keyedProperties.all.map(\.key) + layer.keyedContent.all.map(\.key)
      + parts.filter { $0.value == false }.map(\.key)
    let members =
      Layer.commonProperties.members(of: plain, keyed: { _ in nil }).filter { $0.key != "value" } + plain.contentMembers
    return (plain.value == nil ? [] : ["value=\(context.value.brief)"])
      + members.filter { keys.contains($0.key) }.map { "\($0.key)=\(brief($0.value))" }
  }
}
