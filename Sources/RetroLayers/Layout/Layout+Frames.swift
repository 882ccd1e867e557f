extension Layout {
  /// The solved frames of all layers in bar space, each with the inputs that it depends on.
  struct Frames {
    /// Two extents per frame, along and then across the bar. The built-in frames come first, followed by the layers.
    fileprivate var extents: [Recorded<Extent>]

    init(count: Int, in context: LayerContext) {
      let unplaced: Recorded<Extent> = Recorded(value: Extent(), dependence: Dependence(inputs: .all))
      let builtInFrames: [Rect] = [context.frame, context.bounds, context.track, context.track, context.bar.picture]
      extents = builtInFrames.flatMap { [Recorded(value: Extent($0, axis: 0)), Recorded(value: Extent($0, axis: 1))] }
      extents += repeatElement(unplaced, count: 2 * count)
    }

    func frame(of layer: Int, on grid: PixelGrid) -> Recorded<Rect> {
      let along: Recorded<Extent> = extents[2 * (layer + Layout.builtInCount)]
      let across: Recorded<Extent> = extents[2 * (layer + Layout.builtInCount) + 1]
      var dependence: Dependence = along.dependence
      dependence.formUnion(across.dependence)
      let frame: Rect = Rect(
        x: along.value.start, y: across.value.start, width: along.value.length, height: across.value.length)
      return Recorded(value: grid.snap(frame), dependence: dependence)
    }

    /// Returns the extent that `source` refers to. The fill is computed from `context`, because it depends on the value
    /// of the layer being placed.
    fileprivate func extent(_ source: Source, in context: LayerContext) -> Extent {
      guard source.extent != Layout.fillExtentIndex else { return Extent(context.fill, axis: 0) }
      let whole: Extent = context.recorder.read(extents[source.extent])
      guard source.isFill else { return whole }
      context.recorder.add(context.progress.fill.dependence)
      let track: Rect = context.grid.snap(Rect(x: whole.start, y: 0, width: whole.length, height: 0))
      return Extent(context.progress.fill(in: track, of: context.bar), axis: 0)
    }
  }

  private static var builtInCount: Int { 5 }
  /// The index in `extents` of the fill's extent along the bar.
  static var fillExtentIndex: Int { 6 }

  /// Solves again every extent that depends on the `changed` inputs.
  func update(
    _ frames: inout Frames, of nodes: [LayerTree.Node], where changed: Inputs, context: (_ layer: Int) -> LayerContext
  ) throws {
    for index in tasks.indices {
      guard !frames.extents[tasks[index].extent].dependence.inputs.isDisjoint(with: changed) else { continue }
      let context: LayerContext = context(tasks[index].layer)
      frames.extents[tasks[index].extent] = try context.recorder.record {
        try solve(tasks[index], among: frames, nodes: nodes, in: context)
      }
    }
  }

  /// The top left corner of the frame that a layer is `within`.
  func containerOrigin(of layer: Int, among frames: Frames, in context: LayerContext) -> Point {
    let axes: [Task] = tasks.filter { $0.layer == layer }.sorted { $0.extent < $1.extent }
    let starts: [Double] = axes.map { frames.extent($0.container, in: context).start }
    return Point(x: starts[0], y: starts[1])
  }

  private func solve(_ task: Task, among frames: Frames, nodes: [LayerTree.Node], in context: LayerContext) throws
    -> Extent
  {
    let container: Extent = frames.extent(task.container, in: context)
    let preferred: Extent = nodes[task.layer].extent(within: container, axis: task.extent % 2, in: context)
    guard !task.rules.isEmpty else { return preferred }

    var solver: ExtentSolver = ExtentSolver()
    for rule in task.rules {
      let pin: Pin = nodes[task.layer].layer.pins[rule.pin]
      let isRequired: Bool = pin.priority == Pin.requiredPriority
      // Only required pins may push the start past the end, which leaves the layer empty.
      if !isRequired { solver.narrow(.length, .atLeast, to: 0) }
      let measured: Double =
        rule.source.map { frames.extent($0, in: context)[(pin.targetAnchor ?? pin.anchor).measure] } ?? 0
      let constant: Double = pin.keyedProperties.value(of: "constant", in: context, else: pin.constant)
      let goal: Double = measured * rule.multiplier + constant + (pin.travel == 0 ? 0 : pin.travel * context.value)
      guard abs(goal) <= 1e12 else {
        throw RetroBarError("layer \(nodes.title(of: task.layer)): a pin is out of all range")
      }
      let nearest: Double = solver.narrow(pin.anchor.measure, pin.relation, to: goal)
      if isRequired, abs(nearest - goal) > 1e-6 {
        throw conflict(in: task, at: pin, goal: goal, nearest: nearest, nodes: nodes)
      }
    }
    solver.narrow(.length, .atLeast, to: 0)
    return solver.solution(near: preferred)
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
}

extension LayerTree.Node {
  /// The extent that the layer's `frame` or `inset` gives it, before pins are applied.
  fileprivate func extent(within container: Extent, axis: Int, in context: LayerContext) -> Extent {
    if let frame = frame(in: context) {
      let own: Extent = Extent(frame, axis: axis)
      return Extent(start: container.start + own.start, length: own.length)
    }
    let inset: Insets = inset(in: context)
    let before: Double = axis == 0 ? inset.left : inset.top
    let after: Double = axis == 0 ? inset.right : inset.bottom
    return Extent(start: container.start + before, length: max(0, container.length - before - after))
  }
}
