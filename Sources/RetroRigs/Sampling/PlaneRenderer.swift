import RetroProgressBar

/// Draws one plane. Use it from one thread.
final class PlaneRenderer {
  /// The plane at one moment, not yet painted.
  struct PlaneDrawing: Equatable {
    let composition: Composition
    let backdrop: Composition?

    var texts: [String] { composition.drawing.textRuns.map(\.string) }

    static func == (first: PlaneDrawing, second: PlaneDrawing) -> Bool {
      first.composition.drawing == second.composition.drawing && first.backdrop?.drawing == second.backdrop?.drawing
    }
  }

  /// At this moment the plane read more than the survey had seen it read, so the plan must be made again.
  struct UnexpectedInput: Error {
    let moment: Moment
  }

  let plan: Plan
  let plane: Plane
  private let evaluator: SceneEvaluator
  private let backdrop: SceneEvaluator?
  private let expectedReads: Reads?
  /// Each keeps to one series of like pictures, and so repaints little.
  private var compositors: [Compositor] = []

  init(_ plane: Plane, of plan: Plan, checksInputs: Bool = false) throws {
    let whole = try SceneEvaluator(plan.scene)
    let slices = plan.survey.entries.map(\.slice)
    self.plan = plan
    self.plane = plane
    evaluator = try whole.showing(plane.hasBackdrop ? slices[..<plane.slices.upperBound] : slices[plane.slices])
    backdrop = plane.hasBackdrop ? try whole.showing(slices[..<plane.slices.lowerBound]) : nil
    expectedReads = checksInputs ? plane.reads : nil
  }

  convenience init(slices: Range<Int>, of plan: Plan) throws {
    try self.init(Plane(slices: slices, reads: Reads()), of: plan)
  }

  func planeDrawing(at moment: Moment) throws -> PlaneDrawing {
    let composition = try evaluator.composition(at: moment)
    guard expectedReads?.contains(evaluator.reads) != false else { throw UnexpectedInput(moment: moment) }
    return PlaneDrawing(composition: composition, backdrop: try backdrop?.composition(at: moment))
  }

  func picture(of planeDrawing: PlaneDrawing, series: Int) throws -> Picture {
    while compositors.count < 2 * series + 2 { compositors.append(Compositor(renderer: plan.options.renderer)) }
    let picture = try compositors[2 * series].picture(of: planeDrawing.composition)
    return try planeDrawing.backdrop.map { picture.removing(try compositors[2 * series + 1].picture(of: $0)) }
      ?? picture
  }

  func picture(at moment: Moment) throws -> Picture { try picture(of: planeDrawing(at: moment), series: 0) }

  func checkSize(pixels: Int) throws {
    guard pixels > Limits.rigPixels else { return }
    throw RetroBarError(
      "\(plan.title(of: plane)) is past a rig's limit of \(Limits.rigPixels) pixels for a layer; "
        + "lower the size, the scale or \(Setting.framesPerSecond)")
  }
}

extension Compositor {
  func picture(of composition: Composition) throws -> Picture {
    let bounds = composition.finishedBounds
    var picture = Picture(width: bounds.width, height: bounds.height)
    try picture.pixels.withUnsafeMutableBytes {
      try render(composition, into: PixelBuffer($0, stride: 4 * bounds.width, format: .bgraPremultiplied))
    }
    return picture
  }
}
