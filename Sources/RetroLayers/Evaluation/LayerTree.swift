/// A tree of layers, validated and flattened into an array of nodes that refer to one another by index. It holds
/// nothing that depends on the bar or the moment.
final class LayerTree: Sendable {
  /// One layer in the tree. It is a class so that reading a node does not copy its layer, and it is mutated only while
  /// the tree is built.
  final class Node: @unchecked Sendable {
    let layer: Layer
    let parent: Int?
    let depth: Int
    /// The number of layers that cast a shadow, among this layer and its ancestors.
    let shadowDepth: Int
    /// Whether the bar's outline clips the layer. Descendants inherit this from their top-level layer.
    let isClipped: Bool
    let isInMask: Bool
    let hasKeyedOpacity: Bool
    let hasFrom: Bool
    let drawsOwnCorners: Bool
    /// Whether the layer is a group, with no content of its own.
    let isPlainGroup: Bool
    let isTransformed: Bool
    /// These two are cached from `layer`, because computing them there would copy the whole layer.
    let plainTransform: Layer.Transform?
    let copyCount: Int
    /// Whether the layer or an ancestor has a transform or copies. Such a layer is drawn in bar space, and mapped to
    /// the picture after the transforms are applied.
    let isWithinTransform: Bool
    /// The index of the declared layer that this node is a copy of, or the node's own index if it is declared.
    let declaredIndex: Int
    /// If the node is one of several copies that share the value, its index among them and their number.
    fileprivate(set) var sharedCopy: (index: Int, count: Int)?
    /// The nearest copy that shares the value, among this node and its ancestors. That copy's frame acts as the track.
    let trackOwner: Int?
    /// Which value the layer shows: 0 for the bar's, or else an index into `valueOwners` plus 1.
    let progressIndex: Int
    fileprivate(set) var mask: Int?
    fileprivate(set) var sublayers: [Int] = []
    /// In the first of the copies that share a value, the nodes of the other copies.
    fileprivate(set) var laterCopies: [Int] = []
    /// The indices of this node and its descendants.
    fileprivate(set) var subtree: Range<Int> = 0..<0

    /// `ownProgress` becomes the node's `progressIndex` if the layer can have a value of its own.
    fileprivate init(
      _ layer: Layer, at index: Int, in parent: (index: Int, node: Node)?, isMask: Bool, copy: Int, declaredIndex: Int,
      ownProgress: Int
    ) {
      self.layer = layer
      self.parent = parent?.index
      self.declaredIndex = declaredIndex
      depth = (parent?.node.depth ?? 0) + 1
      shadowDepth = (parent?.node.shadowDepth ?? 0) + (layer.castsShadow ? 1 : 0)
      isClipped = parent?.node.isClipped ?? layer.isClipped
      isInMask = isMask || parent?.node.isInMask == true
      hasKeyedOpacity = layer.keyedProperties["opacity"] != nil
      drawsOwnCorners = layer.drawsOwnCorners
      isPlainGroup = layer.content is GroupLayer
      isTransformed = layer.isTransformed
      plainTransform = layer.transform
      copyCount = layer.copies?.count ?? 1
      isWithinTransform = isTransformed || parent?.node.isWithinTransform == true
      sharedCopy = layer.copies.flatMap { $0.shares ? (copy, $0.count) : nil }
      trackOwner = sharedCopy == nil ? parent?.node.trackOwner : index
      hasFrom = layer.from != nil || layer.keyedProperties["from"] != nil
      let hasValue: Bool = hasFrom || layer.value != nil || layer.keyedProperties["value"] != nil || sharedCopy != nil
      progressIndex = hasValue ? ownProgress : parent?.node.progressIndex ?? 0
    }

    /// Creates a node that differs from `other` only in its layer.
    fileprivate convenience init(_ other: Node, layer: Layer, at index: Int, among nodes: [Node]) {
      self.init(
        layer, at: index, in: other.parent.map { ($0, nodes[$0]) }, isMask: other.isInMask, copy: 0,
        declaredIndex: other.declaredIndex, ownProgress: other.progressIndex)
      sharedCopy = other.sharedCopy
      mask = other.mask
      sublayers = other.sublayers
      laterCopies = other.laterCopies
      subtree = other.subtree
    }
  }

  /// The nodes in depth-first order: a parent, then its mask, then its sublayers.
  ///
  /// Copies that share the value are laid out separately, so each copy after the first has its own nodes. Those follow
  /// the declared nodes.
  let nodes: [Node]
  /// One node for each layer of the scene.
  let declared: ArraySlice<Node>
  /// The number of layers that are drawn, counting every copy.
  let drawnCount: Int
  let roots: [Int]
  /// The layers that can have a value of their own.
  let valueOwners: [Int]
  let layout: Layout
  /// The scene's top-level layers.
  let layers: [Layer]

  init(_ layers: [Layer]) throws {
    var nodes: [Node] = []
    var valueOwners: [Int] = []
    func add(_ layer: Layer, to parentIndex: Int?, isMask: Bool = false, copy: Int = 0, declaredIndex: Int? = nil)
      throws
      -> Int
    {
      let index: Int = nodes.count
      let node: Node = Node(
        layer, at: index, in: parentIndex.map { ($0, nodes[$0]) }, isMask: isMask, copy: copy,
        declaredIndex: declaredIndex ?? index, ownProgress: valueOwners.count + 1)
      nodes.append(node)
      if node.progressIndex > valueOwners.count { valueOwners.append(index) }
      if declaredIndex == nil {
        try Self.checkLimits(count: nodes.count, depth: node.depth)
        try reportingErrors(in: "layer \(nodes.title(of: index))") { try Self.check(node) }
      }
      func addChild(_ child: Layer, isMask: Bool) throws -> Int {
        try add(child, to: index, isMask: isMask, declaredIndex: declaredIndex.map { $0 + nodes.count - index })
      }
      node.mask = try layer.mask.map { try addChild($0, isMask: true) }
      node.sublayers = try layer.sublayers.map { try addChild($0, isMask: false) }
      node.subtree = index..<nodes.count
      return index
    }
    roots = try layers.map { try add($0, to: nil) }
    let declaredCount: Int = nodes.count
    drawnCount = try Self.countWithCopies(nodes)
    // The loop appends to `nodes`, so it also expands copies that are nested in copies.
    var next: Int = 0
    while next < nodes.count {
      if let sharedCopy = nodes[next].sharedCopy, sharedCopy.index == 0 {
        let first: Node = nodes[next]
        first.laterCopies = try (1..<sharedCopy.count).map {
          try add(first.layer, to: first.parent, isMask: first.isInMask, copy: $0, declaredIndex: first.declaredIndex)
        }
      }
      next += 1
    }
    for (index, node) in nodes.enumerated() {
      guard let name = node.layer.copies?.sharesAmong else { continue }
      let count: Int = try reportingErrors(in: "layer \(nodes.title(of: index))") {
        try nodes.copyCount(ofLayerNamed: name)
      }
      node.sharedCopy?.count = count
    }
    self.layers = layers
    self.nodes = nodes
    declared = nodes[..<declaredCount]
    self.valueOwners = valueOwners
    layout = try Layout(nodes, declared: declared)
  }

  /// Creates a tree in which one declared layer has the content of `layer`. Nothing is checked or laid out again.
  init(_ tree: LayerTree, replacingContentOf number: Int, withThatOf layer: Layer) {
    var nodes: [Node] = tree.nodes
    for index in nodes.indices where nodes[index].declaredIndex == number {
      nodes[index] = Node(nodes[index], layer: layer, at: index, among: nodes)
    }
    var layers: [Layer] = tree.layers
    let path: [Int] = tree.path(to: number)
    layers[path[0]].replaceContent(at: path.dropFirst(), withThatOf: layer)
    self.layers = layers
    self.nodes = nodes
    declared = nodes[..<tree.declared.count]
    drawnCount = tree.drawnCount
    roots = tree.roots
    valueOwners = tree.valueOwners
    layout = tree.layout
  }

  /// Whether the tree was built from exactly these layers.
  ///
  /// This relies on copy-on-write. The tree keeps a reference to the array, so any change to the scene's layers copies
  /// it to a new address.
  func wasBuiltFrom(_ others: [Layer]) -> Bool {
    layers.withUnsafeBufferPointer { mine in others.withUnsafeBufferPointer { $0.baseAddress == mine.baseAddress } }
  }

  /// The indices of the layer and its ancestors, innermost first.
  func lineage(of index: Int) -> [Int] { Array(sequence(first: index) { self.nodes[$0].parent }) }

  static func checkLimits(count: Int, depth: Int) throws {
    guard count <= Limits.layers else { throw RetroBarError("the scene is past the limit of \(Limits.layers) layers") }
    guard depth <= Limits.depth else { throw RetroBarError("the layers are past the limit of \(Limits.depth) deep") }
  }

  private static func countWithCopies(_ nodes: [Node]) throws -> Int {
    var times: [Int] = []
    var total: Int = 0
    for (index, node) in nodes.enumerated() {
      times.append((node.parent.map { times[$0] } ?? 1) * node.copyCount)
      total += times[index]
      guard total <= Limits.copiedLayers else {
        throw RetroBarError(
          "layer \(nodes.title(of: index)): the copies are past the limit of \(Limits.copiedLayers) layers in all")
      }
    }
    return total
  }

  private static func check(_ node: Node) throws {
    try node.layer.checkProperties()
    try node.layer.checkClipping(depth: node.depth)
    // Each nested shadow doubles the cost of drawing the layers inside it.
    guard node.shadowDepth <= Limits.nestedShadows else {
      throw RetroBarError("its shadow is past the limit of \(Limits.nestedShadows) within one another")
    }
  }
}

extension [LayerTree.Node] {
  func copyCount(ofLayerNamed name: String) throws -> Int {
    try filter { $0.layer.name != nil }.element(named: name, "layer") { $0.layer.name?.trimmed ?? "" }.copyCount
  }

  /// How messages refer to a layer: by its name, or else by its kind and its number in the tree.
  func title(of index: Int) -> String {
    self[index].layer.name?.quoted ?? "#\(self[index].declaredIndex + 1) (\(self[index].layer.kind))"
  }
}
