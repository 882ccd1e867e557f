extension Layer {
  /// The inputs that the content itself reads, apart from those of its frame and its keyed properties.
  ///
  /// A named value counts as the time, since no formula stands for either.
  func directInputs(in bar: ResolvedBar, isIndeterminate: Bool) -> Inputs {
    let shared: SceneContext = SceneContext(bar)
    let looks: [any ProgressAnimatable] =
      [content] + [0, 0.5].flatMap { keyedContent.samples(of: content, beyondBy: $0).map(\.owner) }
    var inputs: Inputs = []
    for value in [0, 0.3, 0.7, 1] {
      var context: LayerContext = LayerContext(
        MomentContext(
          in: shared, value: value, time: value, namedValues: bar.valueNames.map { _ in value },
          colors: BarColors(recorder: shared.recorder)))
      if !isIndeterminate {
        context.progress.isIndeterminate = false
        context.progress.value = Recorded(value: value, dependence: Dependence(inputs: .value))
      }
      for look in looks {
        inputs.formUnion(shared.recorder.record { try? look.drawing(in: context) }.dependence.inputs)
      }
    }
    let readsNamed: Bool = bar.valueNames.indices.contains { inputs.contains(.named($0)) }
    return readsNamed ? inputs.union(.time) : inputs
  }
}
