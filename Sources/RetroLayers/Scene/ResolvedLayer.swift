/// One layer of a scene as it is laid out at some value and time.
public struct ResolvedLayer: Hashable, Sendable {
  /// The layer's name, if it has one.
  public let name: String?
  /// Its kind in scene documents, or else its Swift type.
  public let kind: String
  /// Its frame in the picture, in points, after the bar's direction is applied.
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
    let placed = try tree.get().placed(in: context(at: Moment(value: value, time: time)))
    var resolved: [ResolvedLayer] = []
    for (index, node) in placed.nodes.enumerated() {
      let parentIsShown = node.parent.map { resolved[$0].isShown } ?? true
      resolved.append(
        ResolvedLayer(
          name: node.layer.name, kind: node.layer.kind, frame: placed.context.bar.placement.place(placed.frames[index]),
          depth: node.depth - 1, isMask: node.parent.map { placed.nodes[$0].mask == index } ?? false,
          isShown: parentIsShown && node.layer.visibility.includes(indeterminate: isIndeterminate),
          settledKeys: node.layer.settledKeys(keyedIn: placed.tree.nodes[index].layer, value: node.ownValue?.value)))
    }
    return resolved
  }

  /// The content of each layer alone, in the order of ``resolvedLayers(value:time:)``.
  package func compositionsOfEachLayer(at moment: Moment) throws -> [Composition] {
    let (placed, raster) = (try tree.get().placed(in: context(at: moment)), try raster())
    return try placed.nodes.indices.map { index in
      let isCut = placed.isCutByOutline(index)
      let drawing = placed.rounding(try placed.content(of: index, bleeds: isCut), of: index, bleeds: isCut)
      return Composition(
        (isCut ? drawing.clipped(to: placed.context.bar.outline) : drawing).mapped(by: placed.context.bar.placement),
        raster: raster)
    }
  }

  /// The keys and values of each layer, in the same order, without its sublayers and its mask.
  package func propertiesOfEachLayer() throws -> [JSON] {
    try tree.get().nodes.map { .object($0.layer.ownMembers) }
  }
}

extension PlacedTree {
  /// The layer and its parents.
  func lineage(of index: Int) -> [Int] { Array(sequence(first: index) { nodes[$0].parent }) }

  func isCutByOutline(_ index: Int) -> Bool { lineage(of: index).allSatisfy { nodes[$0].layer.isClipped } }
}

extension Layer {
  /// What the keyed properties of `original` have become in this settled copy, and its own value, for people to read.
  fileprivate func settledKeys(keyedIn original: Layer, value shown: Double?) -> [String] {
    func brief(_ json: JSON) -> String {
      switch json {
      case .number(let number) where number.isFinite: number.brief
      case .array(let items): "[\(items.map(brief).joined(separator: ", "))]"
      case .object(let members): "{\(members.map { "\($0.key): \(brief($0.value))" }.joined(separator: ", "))}"
      case .string(let text): (text.hasPrefix("rgb(") ? (try? Color(css: text).hex) ?? text : text).quoted
      case .null, .boolean, .number, .written, .generated: json.line
      }
    }
    guard !original.timings.isEmpty || value != nil else { return [] }
    var plain = self
    plain.contentTracks = Tracks()
    let keys =
      original.tracks.all.map(\.key) + original.contentTracks.all.map(\.key)
      + (original.shadow?.tracks.isEmpty == false ? ["shadow"] : [])
    let members =
      Self.commonProperties.members(of: plain, keyed: { _ in nil }).filter { $0.key != "value" } + plain.contentMembers
    return (value == nil ? [] : ["value=\((shown ?? 0).brief)"])
      + members.filter { keys.contains($0.key) }.map { "\($0.key)=\(brief($0.value))" }
  }
}
