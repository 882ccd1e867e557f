// How a scene's layers use its values, for warnings and snapshots.
extension Scene {
  /// The names of the ``values`` that no layer, colour or follower reads, in their original spelling.
  func unreadValues(on evaluator: SceneEvaluator) -> [String] {
    let layers: [Layer] = evaluator.layers.tree.declared.map(\.layer)
    let shown: [Layer.Value?] = layers.flatMap {
      layer in
      [layer.value, layer.from]
        + ["value", "from"].flatMap { layer.keyedProperties[$0]?.stops ?? [] }.map { $0 as? Layer.Value }
    }
    var read: Set<String> = Set(shown.compactMap { $0?.name })
    read.formUnion((keyedProperties.timings + layers.flatMap(\.timings)).compactMap(\.source))
    read.formUnion(values.values.compactMap { $0.leader?.normalized })
    read.formUnion(values.values.filter { $0.kind == .sum }.flatMap(\.names).map(\.normalized))
    if hasCustomLayers { read.formUnion(valuesReadInDrawing()) }
    return values.keys.filter { !read.contains($0.normalized) }.sorted()
  }

  /// Draws every layer and returns the named values that were read. A custom layer reads values in its own code, so
  /// there is no other way to find them.
  private func valuesReadInDrawing() -> [String] {
    [false, true].flatMap { isIndeterminate -> [String] in
      var scene: Scene = self
      scene.isIndeterminate = isIndeterminate
      guard let evaluator = try? SceneEvaluator(scene) else { return [] }
      var inputs: Inputs = []
      for value in [0, 0.5, 1] where (try? evaluator.move(to: Moment(value: value, time: time))) != nil {
        let drawn: Recorded<Void> = evaluator.layers.root.recorder.record {
          for index in evaluator.layers.tree.declared.indices {
            _ = try? evaluator.layers.content(of: index, as: .unplaced)
          }
        }
        inputs.formUnion(drawn.dependence.inputs)
      }
      return evaluator.valueNames.indices.filter { inputs.contains(.named($0)) }.map { evaluator.valueNames[$0] }
    }
  }

  /// Returns the values at which a keyed property ends a hold or jumps. They are grouped by the normalised name of the
  /// value that the property follows, with nil for the main value.
  package func heldStops() throws -> [String?: Set<Double>] {
    let tree: LayerTree = try tree.get()
    let rules: [ValueRule] = try valueRules.get()
    var stops: [String?: Set<Double>] = [:]
    func add(_ positions: [Double], of name: String?) {
      var index: Int = name.flatMap { try? rules.index(ofValueNamed: $0) } ?? 0
      // At rest, a follower without a start equals its leader, so the stops count as the leader's.
      if let follower = rules[index].follower, rules[index].start == nil { index = follower.leader }
      stops[index == 0 ? nil : rules[index].name, default: []].formUnion(positions)
    }
    for timing in keyedProperties.timings { add(timing.endsOfHolds, of: timing.source) }
    for (index, node) in tree.nodes.enumerated() {
      for timing in node.layer.timings {
        guard timing.source == nil else {
          add(timing.endsOfHolds, of: timing.source)
          continue
        }
        var positions: [Double] = timing.endsOfHolds
        var own: Layer.Value?
        for outer in tree.lineage(of: index) where own == nil {
          if let (copy, count) = tree.nodes[outer].sharedCopy {
            positions = positions.map { (Double(copy) + $0) / Double(count) }
          }
          own = tree.nodes[outer].layer.value
          // An ancestor's keyed value remaps the input, so find the inputs that it maps to these positions.
          if let keyedProperty = tree.nodes[outer].layer.keyedProperties["value"], outer != index {
            positions = positions.compactMap(keyedProperty.input(reaching:))
            own = keyedProperty.timing.source.map(Layer.Value.named)
          }
        }
        if own == nil || own?.name != nil { add(positions, of: own?.name) }
      }
    }
    return stops
  }
}

extension Timing {
  /// The positions at which a constant segment ends, or at which two stops coincide and so cause a jump.
  fileprivate var endsOfHolds: [Double] {
    guard domain == .byValue else { return [] }
    return isConstant.indices.filter { isConstant[$0] || positions[$0] == positions[$0 + 1] }.map { positions[$0 + 1] }
  }
}

extension KeyedProperty<Layer> {
  /// Inverts a keyed `value` with a linear curve: returns the smallest input at which it interpolates to `output`.
  fileprivate func input(reaching output: Double) -> Double? {
    guard timing.domain == .byValue, timing.curve == .linear else { return nil }
    let outputs: [Double] = stops.map { ($0 as? Layer.Value)?.number ?? .nan }
    for index in timing.isConstant.indices where !timing.isConstant[index] {
      let fraction: Double = (output - outputs[index]) / (outputs[index + 1] - outputs[index])
      if (0...1).contains(fraction) {
        return timing.positions[index].mixed(with: timing.positions[index + 1], by: fraction)
      }
    }
    return nil
  }
}
