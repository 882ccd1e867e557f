import RetroProgressBar

/// Slices as items.
struct BakedPlane {
  let slices: [Slice]
  let title: String
  var items: [Item]
  /// If its motion is sampled, the period of that.
  var sampledPeriod: Double?
  var notices: [String] = []
}

/// Bakes one plane: from its formulas if it can, as finely as it needs, and otherwise by sampling.
final class PlaneCompiler {
  /// Up to this, the planes above may hide what a plane gets wrong.
  private static let concealableSeverity: Double = 3
  /// A compiled plane that takes less texture than this many whole pictures is not compared with its samples.
  private static let modestPictureCount: Int = 12

  private let plane: Plane
  private let mode: Mode
  /// The fractions of a pixel that have not been tried.
  private var subpixels: [Int] = [1, 2, 4]
  private var best: (items: [Item], severity: Double, square: Double)?
  private var reason: String = "does not stretch as it renders"
  private lazy var sampled: Result<[BakedPlane], any Error> = Result(catching: sample)

  init(_ plane: Plane, in mode: Mode) {
    self.plane = plane
    self.mode = mode
    // What is centred needs half pixels at every other length.
    let marks: [Formula] = ((try? plane.models.get()) ?? []).flatMap(\.marks).map { $0.plus(-$0.constant) }
    if marks.contains(where: { !$0.isWhole && $0.times(2).isWhole }) { subpixels.removeFirst() }
  }

  /// Returns the plane's items, refined until their severity is at most `tolerance` if that can be done.
  ///
  /// Throws `Inexpressible`, with a whole sentence, if the plane cannot have the mode's lengths.
  func baked(tolerance: Double) throws -> [BakedPlane] {
    do {
      while (tolerance..<RigCheck.hopelessSeverity).contains(best?.severity ?? tolerance), !subpixels.isEmpty {
        try compile(subpixels: subpixels.removeFirst())
      }
    } catch let failure as Inexpressible {
      subpixels = []
      reason = failure.reason
    }
    let compiled: [BakedPlane]? = best.map { [BakedPlane(slices: plane.slices, title: plane.title, items: $0.items)] }
    // The check of the whole bar has the last word. At a single length, though, sampling is the safer choice.
    guard let compiled, let best, best.severity <= (mode.inputs.lengths.count > 1 ? Self.concealableSeverity : 1) else {
      guard let compiled, mode.inputs.lengths.count == 1 else { return try sampled.get() }
      return (try? sampled.get()) ?? compiled
    }
    // A paint behind a round shape, say, can take more texture than its samples do.
    guard best.items.pixelCount > Self.modestPictureCount * mode.inputs.designLength * mode.thickness,
      let other = try? sampled.get()
    else {
      return compiled
    }
    return other.flatMap(\.items).pixelCount < best.items.pixelCount / 2 ? other : compiled
  }

  private func compile(subpixels count: Int) throws {
    let models: [SliceModel] = try plane.models.get()
    if models.allSatisfy({ $0.label?.needsGlyphs == true || $0.marks.allSatisfy { $0.plus(-$0.constant).isWhole } }) {
      subpixels = []
    }
    var (items, verdict) = try attempt(models, subpixels: count, sweepsLengths: false)
    // A marquee has rare states at other lengths. They are stored only if they make a clear difference.
    if verdict.severity > 0.5, mode.scene.isIndeterminate, mode.inputs.lengths.count > 1,
      let fuller = try? attempt(models, subpixels: count, sweepsLengths: true),
      fuller.verdict.severity < 0.75 * verdict.severity
    {
      (items, verdict) = fuller
    }
    let severity: Double = verdict.severity
    // A finer plane is larger, so it must be clearly better. If it is not, neither will the next be.
    let isSharper: Bool =
      best.map {
        severity < 0.9 * $0.severity || severity < 1.05 * $0.severity && verdict.difference.square < 0.8 * $0.square
      } ?? true
    if isSharper { best = (items, severity, verdict.difference.square) } else { subpixels = [] }
  }

  private func attempt(_ models: [SliceModel], subpixels count: Int, sweepsLengths: Bool) throws -> (
    items: [Item], verdict: RigCheck.Verdict
  ) {
    // A plane that takes more than this is better sampled, even though the bar then has one length.
    let mostPixels: Int = max(1 << 20, 30 * mode.inputs.designLength * mode.thickness)
    var items: [Item] = []
    var table: ColumnTable?
    for model in models {
      let compiler: ShapeCompiler? =
        model.label?.needsGlyphs == true
        ? nil
        : try ShapeCompiler(model, of: plane, in: mode, subpixels: count, sweepsLengths: sweepsLengths, table: table)
      table = compiler?.table
      let shape: [[Item]]? = try compiler?.components()
      let label: [[Item]]? = try model.label.map {
        try LabelCompiler(label: $0, model: model, plane: plane, mode: mode).components(baked: shape)
      }
      let stack: [Item] = plane.tones.stacking(label ?? shape ?? [[]], tintedBy: mode.color ?? [], in: mode.store)
      items += mode.animating(stack, as: model)
      guard items.pixelCount <= mostPixels else { throw Inexpressible("would take too much texture to stretch") }
    }
    let trials: [RigInputs] = mode.inputs.firstTrials(scattered: 40, recolors: mode.recolors)
    return (items, try RigCheck(of: plane.slices, in: mode).verdict(on: items, at: trials))
  }

  /// Sampled pictures cannot stretch. They serve other lengths only if they move as a whole.
  private func sample() throws -> [BakedPlane] {
    let fades: SliceModel = mode.scene.palette == nil ? mode.formulas.fades(of: plane.slices[0]) : SliceModel()
    let design: Int = mode.inputs.designLength
    let position: Formula = mode.formulas.drift(of: plane.slices[0])
    let drift: Formula = position.plus(-[position].values(with: mode.inputs.startInputs)[0])
    guard try mode.inputs.lengths.count == 1 || movesAsAWhole(by: drift) else {
      throw Inexpressible("\(plane.title) \(reason)")
    }
    // What is centred moves by half a pixel, which takes a second set of pictures.
    let variants: [[BakedPlane]] = try (drift.isWhole ? [design] : [design, design + 1]).map { length in
      try Sampler(mode: mode).planes(
        of: plane.slices, in: fades.applyingEdits(to: mode.scene.resized(toLength: length)))
    }
    guard variants.allSatisfy({ $0.count == variants[0].count }) else {
      throw Inexpressible("\(plane.title) \(reason)")
    }
    return variants[0].indices.map { index in
      var baked: BakedPlane = variants[0][index]
      let steps: [Step<[Item]>] = variants.enumerated().map { Step(at: Double($0) / 4, content: $1[index].items) }
      let chosen: [Item] = mode.store.choosing(by: drift - drift.floor, among: steps)
      baked.items = mode.animating(mode.moving(chosen, along: drift.floor), as: fades)
      return baked
    }
  }

  private func movesAsAWhole(by drift: Formula) throws -> Bool {
    let space: InputSpace = mode.inputs
    // A drift of half a pixel doubles the texture, which is not worth it for a nearly square bar.
    guard drift.isWhole || space.designLength >= 2 * mode.thickness else { return false }
    let painter: PlanePainter = PlanePainter(plane.slices, of: [mode.scene], renderer: mode.options.renderer)
    let shorter: Int = space.lengths.lowerBound + (space.designLength - space.lengths.lowerBound) % 2
    return try space.moments(scattered: 4).suffix(6).allSatisfy { inputs in
      let pictures: [Picture] = try [space.designLength, shorter, space.designLength + 64].map { length in
        let shift: Int = Int(
          [drift].values(with: space.setting(.length, to: Double(length), in: inputs))[0].clamped(to: -1e4...1e4)
            .rounded())
        let area: PixelRect = try mode.scene.raster().bounds.limited(
          to: shift - 32..<shift + space.designLength + 32, mode.axis)
        return try painter.pictures(in: area, length: length) {
          try $0.composition(at: space.moment(of: inputs)).drawing
        }[0]
      }
      return pictures.allSatisfy { Difference($0, pictures[0], overGrey: false).severity() < 0.3 }
    }
  }
}

extension [Item] {
  fileprivate var pixelCount: Int { pieces.distinct.reduce(0) { $0 + $1.width * $1.height } }
}
