import RetroProgressBar

/// What a drawing has depended on, in all the moments that were tried.
struct Reads: Equatable {
  var inputs: Inputs = []
  var period: Double?

  func union(_ other: Reads) -> Reads {
    Reads(inputs: inputs.union(other.inputs), period: [period, other.period].compactMap(\.self).commonPeriod)
  }

  func contains(_ other: Reads) -> Bool {
    inputs.isSuperset(of: other.inputs) && union(other).period ?? 0 <= (period ?? 0) * (1 + 1e-6)
  }
}

extension SceneEvaluator {
  var reads: Reads { Reads(inputs: inputs, period: period) }
}

/// What each slice of a scene depends on. The layers are asked, because pictures can hide it.
package struct Survey: Sendable {
  struct Entry {
    let slice: Slice
    /// How messages refer to it.
    let title: String
    var reads: Reads = Reads()
    /// Whether it stands still between its jumps.
    var isStepwise: Bool = true
    var hasText: Bool = false
    /// The name by which a host can give it a text.
    var labelName: String?
  }

  /// Bottom first, without those that can never show.
  let entries: [Entry]
  /// The scene's values, in the order of `Inputs.named`.
  let valueNames: [String]

  /// Surveys some slices, by default all, at scattered moments and at `more`.
  package init(of scene: Scene, slices: [Slice]? = nil, alsoAt more: [Moment] = []) throws {
    let evaluator = try SceneEvaluator(scene)
    let layers = try scene.resolvedLayers(value: 0)
    let ends = [0, 1e-7, 1].map { scene.scatteredMoment(1).setting(.value, to: $0) }
    let moments = (1...24).map(scene.scatteredMoment)
    valueNames = scene.values.keys.sorted { $0.normalized < $1.normalized }
    entries = try (slices ?? evaluator.slices).compactMap { slice in
      let alone = try evaluator.showing([slice])
      var entry = Entry(slice: slice, title: evaluator.title(of: slice))
      var isEmpty = true
      for (index, moment) in (moments + ends + more).enumerated() {
        let drawing = try alone.composition(at: moment).drawing
        entry.reads = entry.reads.union(alone.reads)
        entry.hasText = entry.hasText || !drawing.textRuns.isEmpty
        isEmpty = isEmpty && drawing.isEmpty
        guard index < moments.count, entry.isStepwise else { continue }
        entry.isStepwise = try alone.composition(at: moment.nudged).drawing == drawing
      }
      if let layer = slice.layer, layers[layer].kind == LabelLayer.kind { entry.labelName = layers[layer].name }
      return isEmpty && entry.reads.inputs.isEmpty ? nil : entry
    }
  }

  /// The first layer that moves with the time, for a message.
  package var movingLayer: String? { entries.first { $0.reads.inputs.contains(.time) }?.title }

  /// The first layer that shows one of the scene's named values, and that value.
  package var layerOfNamedValue: (layer: String, value: String)? {
    for entry in entries {
      if case .named(let name) = values(in: entry.reads).last { return (entry.title, name) }
    }
    return nil
  }

  func values(in reads: Reads) -> [Input] {
    (reads.inputs.contains(.value) ? [.value] : [])
      + valueNames.indices.filter { reads.inputs.contains(.named($0)) }.map { .named(valueNames[$0]) }
  }
}

extension Scene {
  /// One of a series that covers the values and the period evenly, and never lands on a round number.
  func scatteredMoment(_ number: Int) -> Moment {
    func fraction(_ dimension: Int) -> Double { scatteredFraction(number, dimension: dimension) }
    var moment = Moment(value: fraction(0), time: fraction(1) * (period ?? 1))
    let sums: [String] = ((try? valueRules.get()) ?? []).filter { $0.weights != nil }.map(\.name)
    for (index, name) in values.keys.sorted().enumerated() where !sums.contains(name.normalized) {
      moment[.named(name)] = fraction(2 + index)
    }
    return moment
  }
}

extension Moment {
  fileprivate var nudged: Moment { Moment(value: value + 1e-9, time: time, named: named.mapValues { $0 + 1e-9 }) }
}

extension Drawing {
  fileprivate var isEmpty: Bool {
    if case .masked(let child, _) = content { return child.isEmpty }
    return children.isEmpty ? self == .empty || self == .group([]) : children.allSatisfy(\.isEmpty)
  }
}
