/// One layer of a scene as it is laid out at some value and time.
public struct ResolvedLayer: Hashable, Sendable {
  /// The layer's name, if it has one.
  public let name: String?
  /// Its kind in scene documents, or else its Swift type.
  public let kind: String
  /// Its frame in the picture, in points, after the bar's direction is applied, but no transform. Of copies, it is the first's.
  public let frame: Rect
  /// 0 for a top-level layer, and one more for each parent.
  public let depth: Int
  /// Whether it is its parent's mask.
  public let isMask: Bool
  /// Whether it and its parents are shown in the scene's mode.
  public let isShown: Bool
  /// Its own value and what its keyed properties have become, each as `key=value`.
  package let settledKeys: [String]
}

extension Scene {
  /// Returns every layer with its frame: parents first, then their masks, then their sublayers.
  public func resolvedLayers(value: Double, time: Double = 0) throws -> [ResolvedLayer] {
    try resolvedLayers(at: Moment(value: value, time: time))
  }

  /// Returns every layer with its frame at a moment, in the same order.
  public func resolvedLayers(at moment: Moment) throws -> [ResolvedLayer] {
    let stage: Stage = try Stage(self)
    try stage.move(to: moment)
    let nodes: [LayerTree.Node] = stage.layers.tree.nodes
    return stage.layers.tree.written.enumerated().map { index, node in
      let context: LayerContext = stage.layers.context(of: index, as: .bare)
      return ResolvedLayer(
        name: node.layer.name, kind: node.layer.kind, frame: stage.bar.placement.place(context.frame),
        depth: node.depth - 1, isMask: node.parent.map { nodes[$0].mask == index } ?? false,
        isShown: stage.isShown(index), settledKeys: node.settledKeys(in: context))
    }
  }

  /// The content of each layer alone, in the order of ``resolvedLayers(value:time:)``.
  package func compositionsOfEachLayer(at moment: Moment) throws -> [Composition] {
    try Stage(self).compositionsOfEachLayer(at: moment)
  }

  /// The keys and values of each layer, in the same order, without its sublayers and its mask.
  package func propertiesOfEachLayer() throws -> [JSON] {
    try tree.get().written.map { .object($0.layer.ownMembers) }
  }
}

extension LayerTree.Node {
  /// What the keyed properties have become, and the layer's own value, for people to read.
  fileprivate func settledKeys(in context: LayerContext) -> [String] {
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
    var plain: Layer = layer.settled(in: context)
    plain.shadow = shadow(in: context)
    plain.transform = transform(in: context)?.settled(in: context)
    plain.copies = copies(in: context)
    plain.content = content(in: context)
    plain.contentTracks = Tracks()
    let parts: KeyValuePairs<String, Bool?> = [
      "shadow": layer.shadow?.tracks.isEmpty, "transform": layer.transform?.tracks.isEmpty,
      "copies": layer.copies?.tracks.isEmpty,
    ]
    let keys: [String] =
      layer.tracks.all.map(\.key) + layer.contentTracks.all.map(\.key) + parts.filter { $0.value == false }.map(\.key)
    let members =
      Layer.commonProperties.members(of: plain, keyed: { _ in nil }).filter { $0.key != "value" } + plain.contentMembers
    return (plain.value == nil ? [] : ["value=\(context.value.brief)"])
      + members.filter { keys.contains($0.key) }.map { "\($0.key)=\(brief($0.value))" }
  }
}
