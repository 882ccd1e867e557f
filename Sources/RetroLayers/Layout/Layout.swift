/// Places layers one axis at a time, each after everything that it is pinned to.
struct Layout {
  /// The frames that exist before any layer is placed. They come first in the table of spans.
  private static let givens: [Pin.Target] = [.parent, .bar, .track, .fill]

  private struct Rule {
    let pin: Pin
    /// The span that the pin reads, unless it is a plain size.
    let source: Int?
  }

  /// One layer on one axis. A span's number is twice its frame's number, plus the axis.
  private struct Task {
    let span: Int
    let container: Int
    let insets: (start: Double, end: Double)
    /// Highest priority first.
    let rules: [Rule]

    var layer: Int { span / 2 - Layout.givens.count }
    var sources: [Int] { [container] + rules.compactMap(\.source) }
  }

  private let tasks: [Task]

  init(_ nodes: [LayerTree.Node]) throws {
    let numbers = try Self.frameNumbers(of: nodes)
    var tasks: [Task] = []
    for (index, node) in nodes.enumerated() {
      func number(of target: Pin.Target) throws -> Int {
        guard let number = numbers[target.name.folded] else {
          throw RetroBarError.unknown(
            "layer", target.name, among: Self.givens.map(\.name) + nodes.compactMap(\.layer.name))
        }
        return number == 0 ? node.parent.map { $0 + Self.givens.count } ?? 0 : number
      }
      try reportingErrors(in: "layer \(nodes.title(of: index))") {
        let (layer, inset) = (node.layer, node.layer.inset)
        guard layer.pins.count <= Limits.pins else {
          throw RetroBarError("it is past the limit of \(Limits.pins) pins")
        }
        let rules = try layer.pins.sorted { $0.priority > $1.priority }.map { pin in
          try pin.validate()
          let source = try 2 * number(of: pin.target ?? layer.within) + (pin.targetAnchor ?? pin.anchor).axis
          return Rule(pin: pin, source: pin.isAbsolute ? nil : source)
        }
        for (axis, insets) in [(inset.left, inset.right), (inset.top, inset.bottom)].enumerated() {
          for distance in [insets.0, insets.1] { try distance.checked(in: Limits.offsets, as: "an inset") }
          tasks.append(
            Task(
              span: 2 * (index + Self.givens.count) + axis, container: try 2 * number(of: layer.within) + axis,
              insets: insets, rules: rules.filter { $0.pin.anchor.axis == axis }))
        }
      }
    }
    self.tasks = try Self.inDependencyOrder(tasks, nodes: nodes)
  }

  func frames(of nodes: [LayerTree.Node], in context: LayerContext) throws -> [Rect] {
    let first = Self.givens.count
    var spans = [Span](repeating: Span(), count: 2 * (first + nodes.count))
    for axis in 0..<2 {
      spans[axis] = Span(context.frame, axis: axis)
      spans[2 + axis] = Span(context.bounds, axis: axis)
      spans[4 + axis] = Span(context.track, axis: axis)
      spans[6 + axis] = Span(context.fill, axis: axis)
    }
    for task in tasks { spans[task.span] = try place(task, among: spans, value: context.value, nodes: nodes) }
    return (first..<first + nodes.count).map { number in
      let (along, across) = (spans[2 * number], spans[2 * number + 1])
      let frame = Rect(x: along.start, y: across.start, width: along.length, height: across.length)
      return context.snapsToPixels ? frame.snapped(toPixelsAt: context.scale) : frame
    }
  }

  private func place(_ task: Task, among spans: [Span], value: Double, nodes: [LayerTree.Node]) throws -> Span {
    let container = spans[task.container]
    let preferred = Span(
      start: container.start + task.insets.start, length: max(0, container.length - task.insets.start - task.insets.end)
    )
    guard !task.rules.isEmpty else { return preferred }
    var solver = SpanSolver()
    for rule in task.rules {
      let pin = rule.pin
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
    let pins = task.rules.map(\.pin).filter { $0.priority == Pin.requiredPriority }.map { pin in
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
