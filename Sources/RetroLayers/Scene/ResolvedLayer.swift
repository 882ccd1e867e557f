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
}

extension Scene {
  /// Returns every layer with its frame: parents first, then their masks, then their sublayers.
  public func resolvedLayers(value: Double, time: Double = 0) throws -> [ResolvedLayer] {
    let tree = try tree.get()
    var resolved: [ResolvedLayer] = []
    for (node, frame) in zip(tree.nodes, try tree.frames(in: context(value: value, time: time))) {
      let parentIsShown = node.parent.map { resolved[$0].isShown } ?? true
      resolved.append(
        ResolvedLayer(
          name: node.layer.name, kind: node.layer.kind, frame: frame.mapped(by: placeInPicture), depth: node.depth - 1,
          isMask: node.parent.map { tree.nodes[$0].mask == resolved.count } ?? false,
          isShown: parentIsShown && node.layer.visibility.includes(indeterminate: isIndeterminate)))
    }
    return resolved
  }

  /// The content of each layer alone, in the order of ``resolvedLayers(value:time:)``.
  package func compositionsOfEachLayer(value: Double, time: Double) throws -> [Composition] {
    let tree = try tree.get()
    var context = try context(value: value, time: time)
    let frames = try tree.frames(in: context)
    let outline = Shape.rectangle(context.bounds, cornerRadius: context.cornerRadius)
    return try tree.nodes.indices.map { index in
      var drawing = try tree.content(of: index, frames: frames, in: &context)
      let radius = tree.nodes[index].layer.cornerRadius
      if radius > 0 { drawing = drawing.clipped(to: .rectangle(frames[index], cornerRadius: radius)) }
      return try composition(turning: drawing.clipped(to: outline))
    }
  }

  /// The keys and values of each layer, in the same order, without its sublayers and its mask.
  package func propertiesOfEachLayer() throws -> [JSON] {
    try tree.get().nodes.map { .object($0.layer.ownMembers) }
  }
}
