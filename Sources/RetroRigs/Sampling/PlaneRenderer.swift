import RetroProgressBar

/// Draws one plane. Use it from one thread.
final class PlaneRenderer {
  /// The plane at one moment, not yet painted.
  struct PlaneDrawing: Equatable {
    /// One of each for every tone.
    let compositions: [Composition]
    let backdrops: [Composition]

    var texts: [String] { compositions[0].drawing.textRuns.map(\.string) }

    static func == (first: PlaneDrawing, second: PlaneDrawing) -> Bool {
      (first.compositions + first.backdrops).elementsEqual(second.compositions + second.backdrops) {
        $0.drawing == $1.drawing
      }
    }
  }

  /// At this moment the plane read more than the survey had seen it read, so the plan must be made again.
  struct UnexpectedInput: Error {
    let moment: Moment
  }

  let plan: Plan
  let plane: SampledPlane
  private let evaluators: [SceneEvaluator]
  private let backdrops: [SceneEvaluator]
  private let component: Int
  private let expectedReads: Reads?
  /// Each keeps to one series of like pictures, and so repaints little.
  private var compositors: [Compositor] = []

  /// It draws one component of `tones`.
  init(_ plane: SampledPlane, of plan: Plan, tones: Tones = Tones(), component: Int = 0, checksInputs: Bool = false)
    throws
  {
    let wholes = try tones.scenes(from: plan.scene).map { try SceneEvaluator($0) }
    let slices = plan.survey.entries.map(\.slice)
    self.plan = plan
    self.plane = plane
    self.component = component
    evaluators = try wholes.map {
      try $0.showing(plane.hasBackdrop ? slices[..<plane.slices.upperBound] : slices[plane.slices])
    }
    backdrops = plane.hasBackdrop ? try wholes.map { try $0.showing(slices[..<plane.slices.lowerBound]) } : []
    expectedReads = checksInputs ? plane.reads : nil
  }

  convenience init(slices: Range<Int>, of plan: Plan) throws {
    try self.init(SampledPlane(slices: slices, reads: Reads()), of: plan)
  }

  func planeDrawing(at moment: Moment) throws -> PlaneDrawing {
    let compositions = try evaluators.map { try $0.composition(at: moment) }
    guard expectedReads?.contains(evaluators[0].reads) != false else { throw UnexpectedInput(moment: moment) }
    return PlaneDrawing(compositions: compositions, backdrops: try backdrops.map { try $0.composition(at: moment) })
  }

  func picture(of planeDrawing: PlaneDrawing, series: Int) throws -> Picture {
    try plan.options.checkCancellation()
    let all = planeDrawing.compositions + planeDrawing.backdrops
    while compositors.count < (series + 1) * all.count {
      compositors.append(Compositor(renderer: plan.options.renderer))
    }
    let pictures = try zip(compositors[(series * all.count)...], all).map { try $0.picture(of: $1) }
    let tones = backdrops.isEmpty ? pictures : zip(pictures, pictures[evaluators.count...]).map { $0.removing($1) }
    return Tones.components(of: tones)[component]
  }

  func picture(at moment: Moment) throws -> Picture { try picture(of: planeDrawing(at: moment), series: 0) }

  func checkSize(pixels: Int) throws {
    guard pixels > Limits.rigPixels else { return }
    throw RetroBarError(
      "\(plan.title(of: plane)) is past a rig's limit of \(Limits.rigPixels) pixels for a layer; "
        + "lower the size, the scale or \(Setting.framesPerSecond)")
  }
}
