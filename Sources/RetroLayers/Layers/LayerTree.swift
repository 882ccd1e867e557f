import Synchronization

/// A tree of layers, flattened and checked once so that each frame only has to place and draw them.
final class LayerTree: Sendable {
  struct Node {
    var layer: Layer
    let parent: Int?
    let depth: Int
    /// The layers from this one up that cast a shadow.
    let shadowDepth: Int
    let isKeyed: Bool
    /// A fade that passes through 1 stays a fade, so that the compositor keeps what it has cached under it.
    let fades: Bool
    var mask: Int?
    var sublayers: [Int] = []
    /// Set in one frame, if the layer or a parent has a value of its own.
    var ownValue: (value: Double, fill: Rect)?
  }

  /// Parents come before their masks and sublayers.
  let nodes: [Node]
  let roots: [Int]
  /// For each root, its nodes if all are still.
  let stillSubtrees: [Range<Int>?]
  private let stills: Mutex<StillDrawings?> = Mutex(nil)
  private let layout: Layout
  private let isPlain: Bool
  private let drawnFiles: Mutex<Set<String>> = Mutex([])

  init(_ layers: [Layer]) throws {
    var nodes: [Node] = []
    func add(_ layer: Layer, to parent: Int?) throws -> Int {
      let (index, depth) = (nodes.count, (parent.map { nodes[$0].depth } ?? 0) + 1)
      try Self.checkLimits(count: index + 1, depth: depth)
      let shadows =
        (parent.map { nodes[$0].shadowDepth } ?? 0) + (layer.shadow != nil || layer.tracks["shadow"] != nil ? 1 : 0)
      nodes.append(
        Node(
          layer: layer, parent: parent, depth: depth, shadowDepth: shadows, isKeyed: !layer.timings.isEmpty,
          fades: layer.tracks["opacity"] != nil))
      try reportingErrors(in: "layer \(nodes.title(of: index))") { try Self.check(nodes[index]) }
      let mask = try layer.mask.map { try add($0, to: index) }
      let sublayers = try layer.sublayers.map { try add($0, to: index) }
      (nodes[index].mask, nodes[index].sublayers) = (mask, sublayers)
      return index
    }
    roots = try layers.map { try add($0, to: nil) }
    self.nodes = nodes
    isPlain = nodes.allSatisfy { !$0.isKeyed && $0.layer.value == nil }
    stillSubtrees = zip(roots, roots.dropFirst() + [nodes.count]).map { start, end in
      nodes[start..<end].allSatisfy { $0.layer.content is any StillContent && !$0.isKeyed } ? start..<end : nil
    }
    layout = try Layout(nodes)
  }

  static func checkLimits(count: Int, depth: Int) throws {
    guard count <= Limits.layers else { throw RetroBarError("the scene is past the limit of \(Limits.layers) layers") }
    guard depth <= Limits.depth else { throw RetroBarError("the layers are past the limit of \(Limits.depth) deep") }
  }

  private static func check(_ node: Node) throws {
    let layer = node.layer
    try layer.tracks.check()
    try layer.opacity.checked(in: 0...1, as: "the opacity")
    try layer.cornerRadius.checked(in: 0...Double.infinity, as: "the corner radius")
    try layer.checkClipping(depth: node.depth)
    if !layer.contentTracks.isEmpty { try layer.validateContent() }
    // Each doubles the work of all within it.
    guard node.shadowDepth <= Limits.nestedShadows else {
      throw RetroBarError("its shadow is past the limit of \(Limits.nestedShadows) within one another")
    }
  }

  /// The files that the layers hold or have drawn, those of users' kinds too.
  var files: [String] {
    func held(by value: Any, depth: Int) -> [String] {
      if let image = value as? ImageSource { return [image.path] }
      if let font = value as? Font.File { return [font.path] }
      guard depth > 0 else { return [] }
      return Mirror(reflecting: value).children.prefix(Limits.stops).flatMap { held(by: $0.value, depth: depth - 1) }
    }
    let values: [Any] = nodes.flatMap { [$0.layer.content] + $0.layer.contentTracks.all.flatMap(\.stops) }
    return drawnFiles.withLock { $0 }.union(values.flatMap { held(by: $0, depth: 4) }).sorted()
  }

  func noteDrawing(files: [String]) {
    drawnFiles.withLock { $0.formUnion(files) }
  }

  func stillDrawings(of placed: PlacedTree) throws -> StillDrawings {
    let last = stills.withLock { $0 }
    if let last, last.areTrue(of: placed) { return last }
    let fresh = try StillDrawings(of: placed, after: last)
    stills.withLock { $0 = fresh }
    return fresh
  }

  /// The tree at one moment, with its keyed properties settled and its layers laid out.
  func placed(in context: LayerContext) throws -> PlacedTree {
    var nodes = nodes
    for index in isPlain ? 0..<0 : nodes.indices {
      nodes[index].ownValue = nodes[index].parent.flatMap { nodes[$0].ownValue }
      guard nodes[index].isKeyed || nodes[index].layer.value != nil else { continue }
      let inherited = nodes[index].ownValue?.value ?? context.value
      let own = try reportingErrors(in: "layer \(self.nodes.title(of: index))") {
        try nodes[index].layer.settle(under: inherited, in: context)
      }
      if let own { nodes[index].ownValue = (own, context.bar.fill(at: own)) }
    }
    return PlacedTree(tree: self, nodes: nodes, frames: try layout.frames(of: nodes, in: context), context: context)
  }
}

extension [LayerTree.Node] {
  /// How messages refer to a layer: by its name, or else by its kind and its number in the tree.
  func title(of index: Int) -> String {
    self[index].layer.name?.quoted ?? "#\(index + 1) (\(self[index].layer.kind))"
  }
}
