/// The order in which layers are placed: one axis at a time, each after everything that it is pinned to.
struct Layout {
  /// The frames that exist before any layer is placed. They come first in the table of extents.
  static let givens: [Pin.Target] = [.parent, .bar, .track, .fill, .picture]

  struct Rule {
    /// The pin's place among the layer's. Its constant may differ from frame to frame.
    let pin: Int
    /// The extent that the pin reads, unless it is a plain size.
    let source: Int?
  }

  /// One layer on one axis. An extent's number is twice its frame's number, plus the axis.
  struct Task {
    let layer: Int
    let extent: Int
    let container: Int
    /// Highest priority first.
    let rules: [Rule]

    var sources: [Int] { [container] + rules.compactMap(\.source) }
  }

  let tasks: [Task]

  init(_ nodes: [LayerTree.Node]) throws {
    let numbers = try Self.frameNumbers(of: nodes)
    let tasks = try nodes.indices.flatMap { index in
      try reportingErrors(in: "layer \(nodes.title(of: index))") {
        try Self.tasks(for: index, among: nodes, numbers: numbers)
      }
    }
    self.tasks = try Self.inDependencyOrder(tasks, nodes: nodes)
  }

  private static func tasks(for index: Int, among nodes: [LayerTree.Node], numbers: [String: Int]) throws -> [Task] {
    func extent(of target: Pin.Target, axis: Int) throws -> Int {
      guard let number = numbers[target.name.folded] else {
        throw RetroBarError.unknown("layer", target.name, among: givens.map(\.name) + nodes.compactMap(\.layer.name))
      }
      return 2 * (number == 0 ? nodes[index].parent.map { $0 + givens.count } ?? 0 : number) + axis
    }
    let layer = nodes[index].layer
    let pins = layer.pins.enumerated().sorted { $0.element.priority > $1.element.priority }
    return try (0..<2).map { axis in
      let rules = try pins.filter { $0.element.anchor.axis == axis }.map { place, pin in
        let source = try extent(of: pin.target ?? layer.within, axis: (pin.targetAnchor ?? pin.anchor).axis)
        return Rule(pin: place, source: pin.isAbsolute ? nil : source)
      }
      return Task(
        layer: index, extent: 2 * (index + givens.count) + axis, container: try extent(of: layer.within, axis: axis),
        rules: rules)
    }
  }

  private static func frameNumbers(of nodes: [LayerTree.Node]) throws -> [String: Int] {
    var numbers: [String: Int] = [:]
    for (number, name) in (givens.map(\.name) + nodes.map(\.layer.name)).enumerated() {
      guard let name, let earlier = numbers.updateValue(number, forKey: name.folded) else { continue }
      // Stored documents have layers that are called "picture", and theirs wins.
      if earlier == givens.firstIndex(of: .picture) { continue }
      let reason = earlier < givens.count ? "is reserved for pins" : "is used twice"
      throw RetroBarError("the layer name \(name.quoted) \(reason); choose another")
    }
    return numbers
  }

  private static func inDependencyOrder(_ tasks: [Task], nodes: [LayerTree.Node]) throws -> [Task] {
    let firstExtent = 2 * givens.count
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
