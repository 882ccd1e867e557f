/// The order in which layers are placed: one axis at a time, each after everything that it is pinned to.
struct Layout {
  /// The frames that exist before any layer is placed. They come first in the table of extents.
  static let builtInFrames: [Pin.Target] = [.parent, .bar, .track, .fill, .picture]

  /// An extent that a layer is placed by.
  struct Source {
    let extent: Int
    /// Whether only its filled part is meant, because it is a copy's track.
    var isFill: Bool = false
  }

  struct Rule {
    /// The pin's place among the layer's. Its constant may differ from frame to frame.
    let pin: Int
    /// The extent that the pin reads, unless it is a plain size.
    let source: Source?
    /// The pin's multiplier, with any numbers of copies that it names.
    let multiplier: Double
  }

  /// One layer on one axis. An extent's number is twice its frame's number, plus the axis.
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
          among: builtInFrames.map(\.name) + nodes.enumerated().compactMap { $0 == $1.original ? $1.layer.name : nil })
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
      // Stored documents have layers that are called "picture", and theirs wins.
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
      // An explicit stack: a chain of a thousand pins must not overflow a small thread's.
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
  /// The node of a written layer that lies in the same copies as the node at `index`, as far as they share any.
  fileprivate func nearest(to index: Int, standingFor declared: Int) -> Int {
    guard self[index].original != index else { return declared }
    let lineage = sequence(first: index) { self[$0].parent }
    return lineage.first { self[self[$0].original].subtree.contains(declared) }.map {
      $0 + declared - self[$0].original
    }
      ?? declared
  }
}
