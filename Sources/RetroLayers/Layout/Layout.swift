/// The plan for laying out a layer tree: one task per layer and axis, sorted so that each task comes
/// after the extents that it reads.
struct Layout {
  /// The frames that exist before any layer is placed. They come first in the table of extents.
  static let builtInFrames: [Pin.Target] = [.parent, .bar, .track, .fill, .picture]

  /// A reference to an extent that a layer is pinned to or laid out in.
  struct Source {
    let extent: Int
    /// Whether the extent is a copy's track, of which only the filled part is meant.
    var isFill: Bool = false
  }

  struct Rule {
    /// The index in the layer's `pins`. The pin is looked up when solving, because its constant may be keyed.
    let pin: Int
    /// The extent that the pin reads, or nil if the pin is an absolute size.
    let source: Source?
    /// The pin's multiplier, scaled by the copy counts that `timesCopiesOf` and `perCopyOf` refer to.
    let multiplier: Double
  }

  /// The layout of one layer on one axis. An extent's index is twice its frame's index, plus the axis.
  struct Task {
    let layer: Int
    let extent: Int
    let container: Source
    /// Highest priority first.
    let rules: [Rule]

    var sources: [Int] { ([container] + rules.compactMap(\.source)).map(\.extent) }
  }

  let tasks: [Task]

  init(_ nodes: [LayerTree.Node], declared: ArraySlice<LayerTree.Node>) throws {
    let numbers = try Self.frameNumbers(of: declared)
    let tasks = try nodes.indices.flatMap { index in
      try reportingErrors(in: "layer \(nodes.title(of: index))") {
        try Self.tasks(for: index, among: nodes, numbers: numbers)
      }
    }
    self.tasks = try Self.inDependencyOrder(tasks, nodes: nodes)
  }

  private static func tasks(for index: Int, among nodes: [LayerTree.Node], numbers: [String: Int]) throws -> [Task] {
    func extent(of target: Pin.Target, axis: Int) throws -> Source {
      guard let number = numbers[target.name.normalized] else {
        throw RetroBarError.unknown(
          "layer", target.name,
          among: builtInFrames.map(\.name)
            + nodes.enumerated().compactMap { $0 == $1.declaredIndex ? $1.layer.name : nil })
      }
      func source(_ layer: Int) -> Source { Source(extent: 2 * (layer + builtInFrames.count) + axis) }
      guard number < builtInFrames.count else {
        return source(nodes.nearest(to: index, standingFor: number - builtInFrames.count))
      }
      let parent: Int? = nodes[index].parent
      if builtInFrames[number] == .parent, let parent { return source(parent) }
      if [.track, .fill].contains(builtInFrames[number]), let copy = parent.flatMap({ nodes[$0].trackOwner }) {
        return Source(extent: source(copy).extent, isFill: builtInFrames[number] == .fill && axis == 0)
      }
      return Source(extent: 2 * number + axis)
    }
    let layer = nodes[index].layer
    let pins = layer.pins.enumerated().sorted { $0.element.priority > $1.element.priority }
    return try (0..<2).map { axis in
      let rules = try pins.filter { $0.element.anchor.axis == axis }.map { place, pin in
        let source = try extent(of: pin.target ?? layer.within, axis: (pin.targetAnchor ?? pin.anchor).axis)
        let times: Int = try pin.timesCopiesOf.map(nodes.copyCount(ofLayerNamed:)) ?? 1
        let parts: Int = try pin.perCopyOf.map(nodes.copyCount(ofLayerNamed:)) ?? 1
        return Rule(
          pin: place, source: pin.isAbsolute ? nil : source, multiplier: pin.multiplier * Double(times) / Double(parts))
      }
      return Task(
        layer: index, extent: 2 * (index + builtInFrames.count) + axis,
        container: try extent(of: layer.within, axis: axis),
        rules: rules)
    }
  }

  private static func frameNumbers(of nodes: ArraySlice<LayerTree.Node>) throws -> [String: Int] {
    var numbers: [String: Int] = [:]
    for (number, name) in (builtInFrames.map(\.name) + nodes.map(\.layer.name)).enumerated() {
      guard let name, let earlier = numbers.updateValue(number, forKey: name.normalized) else { continue }
      // Existing documents may have a layer named "picture", so such a layer overrides the built-in frame.
      if earlier == builtInFrames.firstIndex(of: .picture) { continue }
      let reason = earlier < builtInFrames.count ? "is reserved for pins" : "is used twice"
      throw RetroBarError("the layer name \(name.quoted) \(reason); choose another")
    }
    return numbers
  }

  private static func inDependencyOrder(_ tasks: [Task], nodes: [LayerTree.Node]) throws -> [Task] {
    let firstExtent = 2 * builtInFrames.count
    var ordered: [Task] = []
    var isPlaced = (0..<firstExtent + tasks.count).map { $0 < firstExtent }
    var isWaiting = isPlaced.map { _ in false }
    for task in tasks where !isPlaced[task.extent] {
      // Use an explicit stack, because recursing through a chain of a thousand pins could overflow a thread's stack.
      var chain = [task]
      while let current = chain.last {
        isWaiting[current.extent] = true
        guard let source = current.sources.first(where: { !isPlaced[$0] }) else {
          isPlaced[current.extent] = true
          ordered.append(chain.removeLast())
          continue
        }
        chain.append(tasks[source - firstExtent])
        guard isWaiting[source] else { continue }
        let names = chain.drop { $0.extent != source }.map { nodes.title(of: $0.layer) }
        throw RetroBarError("the pins form a cycle: \(names.joined(separator: " → ")); remove one of them")
      }
    }
    return ordered
  }
}

extension [LayerTree.Node] {
  /// Returns the node that a pin from `index` to a declared layer refers to. If both lie inside the same copied layer,
  /// that is the target's node in the same copy.
  fileprivate func nearest(to index: Int, standingFor declared: Int) -> Int {
    guard self[index].declaredIndex != index else { return declared }
    let lineage = sequence(first: index) { self[$0].parent }
    return lineage.first { self[self[$0].declaredIndex].subtree.contains(declared) }.map {
      $0 + declared - self[$0].declaredIndex
    }
      ?? declared
  }
}
