/// A tree of layers, flattened and checked. It holds nothing that depends on the bar or the moment.
final class LayerTree: Sendable {
  struct Node {
    let layer: Layer
    let parent: Int?
    let depth: Int
    /// The layers from this one up that cast a shadow.
    let shadowDepth: Int
    /// Whether the outline cuts it, as it does its top-level parent.
    let isClipped: Bool
    let isInMask: Bool
    let fades: Bool
    /// The value that it shows: 0 for the bar's, or else one more than a place in `valueOwners`.
    let progress: Int
    var mask: Int?
    var sublayers: [Int] = []
    /// The layer and all within it.
    var subtree: Range<Int> = 0..<0
  }

  /// Parents come before their masks, and those before their sublayers.
  let nodes: [Node]
  let roots: [Int]
  /// The layers that can have a value of their own.
  let valueOwners: [Int]
  let layout: Layout
  private let layers: [Layer]

  init(_ layers: [Layer]) throws {
    var nodes: [Node] = []
    var valueOwners: [Int] = []
    func add(_ layer: Layer, to parentIndex: Int?, isMask: Bool = false) throws -> Int {
      let index: Int = nodes.count
      let parent: Node? = parentIndex.map { nodes[$0] }
      let hasValue: Bool = layer.value != nil || layer.tracks["value"] != nil
      if hasValue { valueOwners.append(index) }
      nodes.append(
        Node(
          layer: layer, parent: parentIndex, depth: (parent?.depth ?? 0) + 1,
          shadowDepth: (parent?.shadowDepth ?? 0) + (layer.castsShadow ? 1 : 0),
          isClipped: parent?.isClipped ?? layer.isClipped,
          isInMask: isMask || parent?.isInMask == true, fades: layer.tracks["opacity"] != nil,
          progress: hasValue ? valueOwners.count : parent?.progress ?? 0))
      try Self.checkLimits(count: nodes.count, depth: nodes[index].depth)
      try reportingErrors(in: "layer \(nodes.title(of: index))") { try Self.check(nodes[index]) }
      let mask: Int? = try layer.mask.map { try add($0, to: index, isMask: true) }
      let sublayers: [Int] = try layer.sublayers.map { try add($0, to: index) }
      nodes[index].mask = mask
      nodes[index].sublayers = sublayers
      nodes[index].subtree = index..<nodes.count
      return index
    }
    roots = try layers.map { try add($0, to: nil) }
    self.layers = layers
    self.nodes = nodes
    self.valueOwners = valueOwners
    layout = try Layout(nodes)
  }

  /// Whether these are the very layers that it was made of. Changing them moves them, as the tree holds them too.
  func isOf(_ others: [Layer]) -> Bool {
    layers.withUnsafeBufferPointer { mine in others.withUnsafeBufferPointer { $0.baseAddress == mine.baseAddress } }
  }

  /// The layer and its parents.
  func lineage(of index: Int) -> [Int] { Array(sequence(first: index) { self.nodes[$0].parent }) }

  static func checkLimits(count: Int, depth: Int) throws {
    guard count <= Limits.layers else { throw RetroBarError("the scene is past the limit of \(Limits.layers) layers") }
    guard depth <= Limits.depth else { throw RetroBarError("the layers are past the limit of \(Limits.depth) deep") }
  }

  private static func check(_ node: Node) throws {
    try node.layer.checkProperties()
    try node.layer.checkClipping(depth: node.depth)
    // Each doubles the work of all within it.
    guard node.shadowDepth <= Limits.nestedShadows else {
      throw RetroBarError("its shadow is past the limit of \(Limits.nestedShadows) within one another")
    }
  }
}

extension [LayerTree.Node] {
  /// How messages refer to a layer: by its name, or else by its kind and its number in the tree.
  func title(of index: Int) -> String {
    self[index].layer.name?.quoted ?? "#\(index + 1) (\(self[index].layer.kind))"
  }
}
