/// Places layers one axis at a time, each after everything that it is pinned to.
struct Layout {
  /// The frames that exist before any layer is placed. They come first in the table of spans.
  static let givens: [Pin.Target] = [.parent, .bar, .track, .fill, .picture]

  private struct Rule {
    /// The pin's place among the layer's. Its constant may differ from frame to frame.
    let pin: Int
    /// The span that the pin reads, unless it is a plain size.
    let source: Int?
  }

  /// One layer on one axis. A span's number is twice its frame's number, plus the axis.
  private struct Task {
    let layer: Int
    let span: Int
    let container: Int
    /// Highest priority first.
    let rules: [Rule]

    var sources: [Int] { [container] + rules.compactMap(\.source) }
  }

  private let tasks: [Task]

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
    func span(of target: Pin.Target, axis: Int) throws -> Int {
      guard let number = numbers[target.name.folded] else {
        throw RetroBarError.unknown("layer", target.name, among: givens.map(\.name) + nodes.compactMap(\.layer.name))
      }
      return 2 * (number == 0 ? nodes[index].parent.map { $0 + givens.count } ?? 0 : number) + axis
    }
    let layer = nodes[index].layer
    try check(layer)
    let pins = layer.pins.enumerated().sorted { $0.element.priority > $1.element.priority }
    return try (0..<2).map { axis in
      let rules = try pins.filter { $0.element.anchor.axis == axis }.map { place, pin in
        let source = try span(of: pin.target ?? layer.within, axis: (pin.targetAnchor ?? pin.anchor).axis)
        return Rule(pin: place, source: pin.isAbsolute ? nil : source)
      }
      return Task(
        layer: index, span: 2 * (index + givens.count) + axis, container: try span(of: layer.within, axis: axis),
        rules: rules)
    }
  }

  private static func check(_ layer: Layer) throws {
    guard layer.pins.count <= Limits.pins else { throw RetroBarError("it is past the limit of \(Limits.pins) pins") }
    for pin in layer.pins { try pin.validate() }
    for distance in [layer.inset.top, layer.inset.right, layer.inset.bottom, layer.inset.left] {
      try distance.checked(in: Limits.offsets, as: "an inset")
    }
  }

  func frames(of nodes: [LayerTree.Node], in context: LayerContext) throws -> [Rect] {
    let first = Self.givens.count
    var spans = [Span](repeating: Span(), count: 2 * (first + nodes.count))
    for axis in 0..<2 {
      spans[axis] = Span(context.frame, axis: axis)
      spans[2 + axis] = Span(context.bounds, axis: axis)
      spans[4 + axis] = Span(context.track, axis: axis)
      spans[6 + axis] = Span(context.fill, axis: axis)
      spans[8 + axis] = Span(context.bar.picture, axis: axis)
    }
    for index in tasks.indices {
      // Each layer sees the fill of its own value.
      let (layer, span) = (tasks[index].layer, tasks[index].span)
      let own = nodes[layer].ownValue
      spans[6] = Span(own?.fill ?? context.fill, axis: 0)
      let (container, inset) = (spans[tasks[index].container], nodes[layer].layer.inset)
      let (before, after) = span % 2 == 0 ? (inset.left, inset.right) : (inset.top, inset.bottom)
      let preferred = Span(start: container.start + before, length: max(0, container.length - before - after))
      spans[span] =
        tasks[index].rules.isEmpty
        ? preferred
        : try pin(tasks[index], near: preferred, among: spans, value: own?.value ?? context.value, nodes: nodes)
    }
    return (first..<first + nodes.count).map { number in
      let (along, across) = (spans[2 * number], spans[2 * number + 1])
      return context.grid.snap(Rect(x: along.start, y: across.start, width: along.length, height: across.length))
    }
  }

  private func pin(_ task: Task, near preferred: Span, among spans: [Span], value: Double, nodes: [LayerTree.Node])
    throws -> Span
  {
    var solver = SpanSolver()
    for rule in task.rules {
      let pin = nodes[task.layer].layer.pins[rule.pin]
      let isRequired = pin.priority == Pin.requiredPriority
      // Only required pins may cross, which leaves the layer empty.
      if !isRequired { solver.narrow(.length, .atLeast, to: 0) }
      let measured = rule.source.map { spans[$0][(pin.targetAnchor ?? pin.anchor).measure] } ?? 0
      let goal = measured * pin.multiplier + pin.constant + pin.travel * value
      guard abs(goal) <= 1e12 else {
        throw RetroBarError("layer \(nodes.title(of: task.layer)): a pin is out of all range")
      }
      let nearest = solver.narrow(pin.anchor.measure, pin.relation, to: goal)
      if isRequired, abs(nearest - goal) > 1e-6 {
        throw conflict(in: task, at: pin, goal: goal, nearest: nearest, nodes: nodes)
      }
    }
    solver.narrow(.length, .atLeast, to: 0)
    return solver.settled(near: preferred)
  }

  private func conflict(in task: Task, at pin: Pin, goal: Double, nearest: Double, nodes: [LayerTree.Node])
    -> RetroBarError
  {
    let pins = task.rules.map { nodes[task.layer].layer.pins[$0.pin] }.filter { $0.priority == Pin.requiredPriority }
      .map { pin in
        let target = pin.target ?? nodes[task.layer].layer.within
        return pin.anchor.rawValue + (pin.isAbsolute ? "" : " to \(target.name.quoted)")
      }
    return RetroBarError(
      "layer \(nodes.title(of: task.layer)): its required pins conflict (\(pins.joined(separator: ", "))): "
        + "\(pin.anchor) must be \(pin.relation.rawValue) \(goal.brief), but the others put it at \(nearest.brief); "
        + "give one of them a priority below 1000")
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
    let firstSpan = 2 * givens.count
    var ordered: [Task] = []
    var isPlaced = (0..<firstSpan + tasks.count).map { $0 < firstSpan }
    var isWaiting = isPlaced.map { _ in false }
    for task in tasks where !isPlaced[task.span] {
      // An explicit stack: a chain of a thousand pins must not overflow a small thread's.
      var chain = [task]
      while let current = chain.last {
        isWaiting[current.span] = true
        guard let source = current.sources.first(where: { !isPlaced[$0] }) else {
          isPlaced[current.span] = true
          ordered.append(chain.removeLast())
          continue
        }
        chain.append(tasks[source - firstSpan])
        guard isWaiting[source] else { continue }
        let names = chain.drop { $0.span != source }.map { nodes.title(of: $0.layer) }
        throw RetroBarError("the pins form a cycle: \(names.joined(separator: " → ")); remove one of them")
      }
    }
    return ordered
  }
}
