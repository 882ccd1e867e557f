import Synchronization

/// A tree of layers, flattened and checked once so that each frame only has to place and draw them.
final class LayerTree: Sendable {
  struct Node {
    let layer: Layer
    let parent: Int?
    let depth: Int
    var mask: Int?
    var sublayers: [Int] = []
  }

  /// Parents come before their masks and sublayers.
  let nodes: [Node]
  private let roots: [Int]
  private let layout: Layout
  private let drawnFiles: Mutex<Set<String>> = Mutex([])

  init(_ layers: [Layer]) throws {
    var nodes: [Node] = []
    func add(_ layer: Layer, to parent: Int?, depth: Int) throws -> Int {
      try Self.checkLimits(count: nodes.count + 1, depth: depth)
      let index = nodes.count
      nodes.append(Node(layer: layer, parent: parent, depth: depth))
      try reportingErrors(in: "layer \(nodes.title(of: index))") {
        try layer.opacity.checked(in: 0...1, as: "the opacity")
        try layer.cornerRadius.checked(in: 0...Double.infinity, as: "the corner radius")
      }
      let mask = try layer.mask.map { try add($0, to: index, depth: depth + 1) }
      let sublayers = try layer.sublayers.map { try add($0, to: index, depth: depth + 1) }
      (nodes[index].mask, nodes[index].sublayers) = (mask, sublayers)
      return index
    }
    roots = try layers.map { try add($0, to: nil, depth: 1) }
    self.nodes = nodes
    layout = try Layout(nodes)
  }

  static func checkLimits(count: Int, depth: Int) throws {
    guard count <= Limits.layers else { throw RetroBarError("the scene is past the limit of \(Limits.layers) layers") }
    guard depth <= Limits.depth else { throw RetroBarError("the layers are past the limit of \(Limits.depth) deep") }
  }

  /// The files that the layers hold or have drawn, those of users' kinds too.
  var files: [String] {
    func held(by value: Any, depth: Int) -> [String] {
      if let image = value as? ImageSource { return [image.path] }
      guard depth > 0 else { return [] }
      return Mirror(reflecting: value).children.prefix(Limits.stops).flatMap { held(by: $0.value, depth: depth - 1) }
    }
    return drawnFiles.withLock { $0 }.union(nodes.flatMap { held(by: $0.layer.content, depth: 4) }).sorted()
  }

  func frames(in context: LayerContext) throws -> [Rect] {
    try layout.frames(of: nodes, in: context)
  }

  func drawing(in context: LayerContext) throws -> Drawing {
    let frames = try frames(in: context)
    var context = context
    return .group(try roots.map { try drawing(of: $0, frames: frames, in: &context) })
  }

  /// One layer's own content, without its sublayers and its mask.
  func content(of index: Int, frames: [Rect], in context: inout LayerContext) throws -> Drawing {
    context.frame = frames[index]
    return try reportingErrors(in: "layer \(nodes.title(of: index))") {
      var validator = DrawingValidator(scale: context.scale)
      try validator.validate(context.frame)
      let drawing = try nodes[index].layer.content.drawing(in: context)
      try validator.validate(drawing)
      if !validator.files.isEmpty { drawnFiles.withLock { $0.formUnion(validator.files) } }
      return drawing
    }
  }

  private func drawing(of index: Int, frames: [Rect], in context: inout LayerContext) throws -> Drawing {
    guard nodes[index].layer.visibility.includes(indeterminate: context.isIndeterminate) else { return .empty }
    var drawing = try content(of: index, frames: frames, in: &context)
    if !nodes[index].sublayers.isEmpty {
      var stack: [Drawing] = []
      stack.reserveCapacity(nodes[index].sublayers.count + 1)
      stack.append(drawing)
      for sublayer in nodes[index].sublayers {
        stack.append(try self.drawing(of: sublayer, frames: frames, in: &context))
      }
      drawing = .group(stack)
    }
    let radius = nodes[index].layer.cornerRadius
    if radius > 0 { drawing = drawing.clipped(to: .rectangle(frames[index], cornerRadius: radius)) }
    if let mask = nodes[index].mask {
      drawing = drawing.masked(by: try self.drawing(of: mask, frames: frames, in: &context))
    }
    return drawing.withOpacity(nodes[index].layer.opacity)
  }
}

extension [LayerTree.Node] {
  /// How messages refer to a layer: by its name, or else by its kind and its number in the tree.
  func title(of index: Int) -> String {
    self[index].layer.name?.quoted ?? "#\(index + 1) (\(self[index].layer.kind))"
  }
}
