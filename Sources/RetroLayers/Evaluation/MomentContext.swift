/// The resolved values, time and colours of one moment, which the contexts of all layers have in common.
final class MomentContext: Sendable {
  let sceneContext: SceneContext
  let value: Double
  let time: Double
  /// The named values, in the order of the bar's `valueNames`.
  let namedValues: [Double]
  let colors: BarColors

  init(in sceneContext: SceneContext, value: Double, time: Double, namedValues: [Double], colors: BarColors) {
    self.sceneContext = sceneContext
    self.value = value
    self.time = time
    self.namedValues = namedValues
    self.colors = colors
  }
}

/// The state that is common to all the moments of one `SceneEvaluator`.
final class SceneContext: Sendable {
  let bar: ResolvedBar
  let recorder: DependenceRecorder = DependenceRecorder()

  init(_ bar: ResolvedBar) {
    self.bar = bar
  }
}

/// The bar's fill and track colours, which a `LayerColor` can refer to. Reading either records a dependence on it.
final class BarColors: Sendable {
  let unrecorded: (progress: Color, track: Color)
  private let recorder: DependenceRecorder?

  init(progress: Color = .black, track: Color = .white, recorder: DependenceRecorder? = nil) {
    unrecorded = (progress, track)
    self.recorder = recorder
  }

  var progress: Color {
    recorder?.add(Dependence(inputs: .progressColor))
    return unrecorded.progress
  }

  var track: Color {
    recorder?.add(Dependence(inputs: .trackColor))
    return unrecorded.track
  }
}
