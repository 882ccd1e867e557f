import RetroProgressBar

/// Compiles a label into glyphs, with an item for each of its looks.
struct LabelCompiler {
  /// Values are counted in these steps, which is how nearly the change of a text is placed.
  private static let ticks: Int = 1_000_000_000

  let label: SliceModel.Label
  let model: SliceModel
  let plane: Plane
  let mode: Mode

  /// The items of each component of the tones. `baked` has those of the label's own text, unless it needs glyphs.
  func components(baked: [[Item]]?) throws -> [[Item]] {
    let painter: PlanePainter = PlanePainter(
      plane.slices, of: plane.tones.scenes(from: model.applyingEdits(to: mode.scene)), renderer: mode.options.renderer)
    let space: StateSpace = try StateSpace(marks: [], keys: model.keys, in: mode.inputs)
    guard space.states.count <= 300 else { throw Inexpressible("has too many looks") }
    var tables: [[String]: [Step<String>]] = [:]
    let writers: [LabelWriter?] = try space.states.map { state in
      let moment: Moment = mode.inputs.moment(of: state.inputs)
      let evaluators: [SceneEvaluator] = try painter.evaluators(forLength: state.inputs.length)
      guard let content = try evaluators[0].label(label.layer, at: moment),
        let (setting, _) = try mode.glyphBaker.setting(of: evaluators.map { try $0.composition(at: moment).drawing })
      else { return nil }
      let format: [String] = [content.text, "\(content.numberFormat)"]
      let steps: [Step<String>] = try tables[format] ?? texts(of: content)
      tables[format] = steps
      // Each look holds its own table of texts.
      guard space.states.count == 1 || baked != nil || space.states.count * steps.count <= 20_000 else {
        throw Inexpressible("has too many looks")
      }
      return LabelWriter(
        name: label.name, setting: setting, frame: label.frame,
        characters: Set(content.glyphs.unicodeScalars).union(steps.lazy.flatMap(\.content.unicodeScalars)),
        texts: baked == nil ? (label.value, steps) : nil)
    }
    return try (0..<plane.tones.count).map { component in
      let own: [Item] = baked?[component] ?? []
      return space.choosing(
        among: try writers.map { try $0?.items(ofComponent: component, baked: own, in: mode) ?? own }, in: mode.store)
    }
  }

  /// Every text that the label can show. A number only rises or only falls, so equal texts have no other between them.
  private func texts(of content: LabelLayer) throws -> [Step<String>] {
    func text(at value: Double) -> String {
      content.template.text(at: value, in: mode.scene.range, format: content.numberFormat)
    }
    guard !label.value.isConstant else { return [Step(at: 0, content: text(at: label.value.constant))] }
    var steps: [Step<String>] = [Step(at: 0, content: text(at: 0))]
    // Fail early if, at each of 64 places, the text changes within a step that is finer than the limit allows.
    let surelyExceedsLimit: Bool = (1...64).map { scatteredFraction($0, dimension: 0) }.allSatisfy {
      text(at: $0) != text(at: $0 + 0.5 / Double(Limits.rigTexts))
    }
    func search(_ low: (tick: Int, text: String), _ high: (tick: Int, text: String)) throws {
      guard low.text != high.text else { return }
      guard steps.count < Limits.rigTexts, !surelyExceedsLimit else {
        throw RetroBarError(
          "\(plane.title) has more than a rig's limit of \(Limits.rigTexts) texts; show fewer digits, as {value:short} does, or give it a plain text and set that in the game"
        )
      }
      guard high.tick - low.tick > 1 else {
        return steps.append(
          Step(at: low.tick == 0 ? 1e-30 : Double(high.tick) / Double(Self.ticks), content: high.text))
      }
      let tick: Int = (low.tick + high.tick) / 2
      let middle: (tick: Int, text: String) = (tick, text(at: Double(tick) / Double(Self.ticks)))
      try search(low, middle)
      try search(middle, high)
    }
    try search((0, text(at: 0)), (Self.ticks, text(at: 1)))
    return steps
  }
}
