import RetroProgressBar

/// Bakes what formulas cannot describe, by rendering it at many values and times. The result has one length.
struct Sampler {
  private struct Task: Sendable {
    let plane: Int
    let tones: Tones
    let component: Int
  }

  private struct Outcome: Sendable {
    let items: [SampledItem]
    let notices: [String]
    let characters: Set<Unicode.Scalar>
  }

  let mode: Mode
  /// Whether to bake layers together that do not stack as planes do. See `Plan.joined`.
  var joinsPlanes: Bool = false
  /// See `Plan.coarseness`.
  var coarseness: Double = 1

  func planes(of slices: [Slice], in original: Scene) throws -> [BakedPlane] {
    var scene: Scene = original
    // A tinted plane does not follow the stops of the bar's colour.
    if mode.color != nil { scene.progressColor = .black }
    var moments: [Moment] = (mode.inputs.moments(scattered: 24) + mode.inputs.misses).map(mode.inputs.moment)
    let firstCount: Int = moments.count
    let stops: [Double] = mode.inputs.allInputs.filter { $0 != .time }.flatMap { input in
      mode.inputs.landmarks(of: input) + mode.inputs.misses.map { $0[input] }
    }
    while true {
      var apart: Plan = try Plan(
        slices, of: scene, isSmooth: mode.isSmooth, zoom: mode.zoom, options: mode.options, moments: moments,
        stops: stops)
      apart.coarseness = coarseness
      do {
        return try planes(
          of: joinsPlanes ? apart.joined : apart, checksInputs: !joinsPlanes && moments.count < firstCount + 16)
      } catch let unexpected as PlaneRenderer.UnexpectedInput {
        moments.append(unexpected.moment)
      }
    }
  }

  private func planes(of plan: Plan, checksInputs: Bool) throws -> [BakedPlane] {
    // What a plane adds to its backdrop is not linear in the colour, and sampling it to find that out can take minutes.
    guard !mode.recolors || !plan.planes.contains(where: \.hasBackdrop) else {
      throw Inexpressible("layers that depend on several inputs cannot be tinted together")
    }
    let slices: [[Slice]] = plan.planes.map { plan.survey.entries[$0.slices].map(\.slice) }
    let tones: [Tones] = try slices.map(mode.tones)
    let tasks: [Task] = tones.enumerated().flatMap { plane, tones in
      (0..<tones.count).map(tones.subset).map { Task(plane: plane, tones: $0.tones, component: $0.component) }
    }
    let outcomes: [Outcome] = try concurrentMap(count: tasks.count, jobs: mode.options.jobs) { index in
      let task: Task = tasks[index]
      let renderer: PlaneRenderer = try PlaneRenderer(
        plan.planes[task.plane], of: plan, tones: task.tones, component: task.component, checksInputs: checksInputs)
      let baker: PlaneBaker = try PlaneBaker(planeRenderer: renderer)
      return Outcome(items: try baker.items(), notices: baker.notices, characters: baker.characters)
    }
    return try plan.planes.enumerated().map { index, plane in
      let own: [Int] = tasks.indices.filter { tasks[$0].plane == index }
      let components: [[Item]] = try own.map {
        try items(outcomes[$0].items, component: tasks[$0].component, characters: outcomes[$0].characters)
      }
      return BakedPlane(
        slices: slices[index], title: plan.title(of: plane),
        items: tones[index].stacking(components, tintedBy: mode.color ?? [], in: mode.store),
        sampledPeriod: plane.reads.period, notices: own.flatMap { outcomes[$0].notices })
    }
  }

  private func items(_ sampled: [SampledItem], component: Int, characters: Set<Unicode.Scalar>) throws -> [Item] {
    func converted(_ inner: [SampledItem]) throws -> [Item] {
      try items(inner, component: component, characters: characters)
    }
    return try sampled.flatMap { item -> [Item] in
      switch item {
      case .quad(let quad):
        return [
          .quad(
            RigQuad(page: quad.piece, source: RigRect(quad.source), target: RigRect(quad.target), opacity: quad.opacity)
          )
        ]
      case .choice(let input, let steps):
        return mode.store.choosing(
          by: try formula(of: input), among: try steps.map { Step(at: $0.at, content: try converted($0.content)) })
      case .flipBook(let period, let frames, let inner):
        let table: RigTable = RigTable(
          formula: mode.store.index(of: mode.formulas.phase(in: period)), at: frames.map(\.at))
        return [.flipBook(table, frames: frames.map(\.content), of: try converted(inner))]
      case .label(let label, let baked):
        let frame: [Formula] = [label.frame.x, label.frame.y, label.frame.width, label.frame.height].map { Formula($0) }
        return try LabelWriter(name: label.name, setting: label.setting, frame: frame, characters: characters).items(
          ofComponent: component, baked: converted(baked), in: mode)
      }
    }
  }

  private func formula(of input: Input) throws -> Formula {
    switch input {
    case .value: Formula(.value(0), in: 0...1)
    case .named(let name): Formula(.value(try mode.inputs.rules.index(ofValueNamed: name)), in: 0...1)
    case .time(let period): mode.formulas.phase(in: period)
    }
  }
}
