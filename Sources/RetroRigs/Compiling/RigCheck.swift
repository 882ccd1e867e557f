import RetroProgressBar

/// Plays items with the Swift player, and compares the result with what the compositor draws.
struct RigCheck: Sendable {
  struct Verdict {
    var difference: Difference = Difference()
    /// Up to 1, the items are within a rig's bounds at every moment that was tried.
    var severity: Double = 0
    var worst: RigInputs?
    /// The most quads in a frame of the design length.
    var mostQuads: Int = 0
    /// The moments that were past the bounds.
    var misses: [RigInputs] = []

    mutating func formUnion(_ other: Verdict) {
      difference = difference.union(other.difference)
      mostQuads = max(mostQuads, other.mostQuads)
      misses += other.misses
      if other.severity > severity { (severity, worst) = (other.severity, other.worst) }
    }
  }

  /// From this severity up, finer positions cannot mend a picture.
  static let hopelessSeverity: Double = 5

  private let scene: Scene
  private let slices: [Slice]?
  private let space: InputSpace
  private let options: BakingOptions
  private let formulas: [RigFormula]
  private let thickness: Int
  private let zoom: Int
  private let isSmooth: Bool

  /// Creates a check against some slices, or for nil against the whole scene. The mode must have the items' formulas.
  init(of slices: [Slice]?, in mode: Mode) {
    self.slices = slices
    scene = mode.scene
    space = mode.inputs
    options = mode.options
    formulas = mode.store.list.formulas
    thickness = mode.thickness
    zoom = mode.zoom
    isSmooth = mode.isSmooth
  }

  /// `sampledPeriods` are those of planes that show only the start of each phase, and so are compared only there.
  func verdict(on items: [Item], at trials: [RigInputs], sampledPeriods: [Double] = []) throws -> Verdict {
    let moments: [RigInputs] = trials.map {
      space.setting(.time, to: phaseStart(near: $0.time, of: sampledPeriods), in: $0)
    }
    // Those of one length and colour share a compositor, and so repaint little.
    let variants: [[Double]] = moments.map { [Double($0.length), $0[.color(0)], $0[.color(1)], $0[.color(2)]] }
    let grouped: [[Double]: [Int]] = Dictionary(grouping: moments.indices) { variants[$0] }
    let groups: [[RigInputs]] = variants.distinct.map { grouped[$0, default: []].map { moments[$0] }.distinct }
    // Each job holds several pictures, so large ones get fewer jobs.
    let jobs: Int = ((1 << 24) / (space.designLength * thickness)).clamped(to: 1...options.jobs)
    return try concurrentMap(count: groups.count, jobs: jobs) {
      try verdict(on: items, inOneVariant: groups[$0])
    }
    .reduce(into: Verdict()) { $0.formUnion($1) }
  }

  private func verdict(on items: [Item], inOneVariant moments: [RigInputs]) throws -> Verdict {
    var shown: Scene = try scene.resized(toLength: moments[0].length)
    if let color = moments[0].color { shown.progressColor = Color(red: color.x, green: color.y, blue: color.z) }
    let whole: SceneEvaluator = try SceneEvaluator(shown)
    let evaluator: SceneEvaluator = try slices.map(whole.showing) ?? whole
    let compositor: Compositor = Compositor(renderer: options.renderer)
    var player: RigPlayer<Piece> = RigPlayer(
      formulas: formulas, isVertical: scene.direction.isVertical, thickness: thickness)
    let bounds: PixelRect = evaluator.raster.bounds
    let grey: Picture = Picture(width: bounds.width, height: bounds.height).overGrey
    // Under a zoom, a player samples a quad on both sides of each pixel's middle, and may find other columns there.
    let offsets: [Double] = zoom > 1 ? [-0.25, 0.25] : [0]
    func verdict(at inputs: RigInputs) throws -> Verdict {
      try options.checkCancellation()
      let truth: Picture = try compositor.picture(of: evaluator.composition(at: space.moment(of: inputs))).overGrey
      let quads: [RigQuad<Piece>] = player.quads(of: items, with: inputs)
      let differences: [Difference] = offsets.map { offset in
        var played: Picture = grey
        for var quad in quads {
          quad.source.lowHalf += offset * quad.source.highHalf / quad.target.highHalf
          if let piece = quad.page { played.paint(quad, from: piece.picture, isSmooth: isSmooth) }
        }
        return Difference(played, truth, overGrey: true, zoom: zoom)
      }
      let difference: Difference = Difference(averaging: differences)
      let allowedMean: Double = inputs.length < space.designLength ? 2 : 1
      let spills: Bool = quads.contains { $0.isTurned && !$0.shows(onlyWithin: truth.bounds) }
      let severity: Double = spills ? Self.hopelessSeverity : difference.severity(allowingMean: allowedMean)
      return Verdict(
        difference: difference, severity: severity, worst: inputs,
        mostQuads: inputs.length == space.designLength ? quads.count : 0, misses: severity > 1 ? [inputs] : [])
    }
    return try moments.reduce(into: Verdict()) { all, inputs in
      let own: Verdict = try verdict(at: inputs)
      // A scene's clock counts microseconds. So a moment can lie on one side of a jump there, and on the other in a player.
      let mayBeAtJump: Bool = own.severity > 1 && !space.periods.isEmpty
      all.formUnion(try mayBeAtJump ? verdict(at: space.setting(.time, to: inputs.time + 2e-6, in: inputs)) : own)
    }
  }

  /// The latest time at or before this one at which every period starts a phase, or 0 if there is none nearby.
  private func phaseStart(near time: Double, of periods: [Double]) -> Double {
    let lengths: [Double] = periods.map { $0 / Double(options.phaseCount(of: $0)) }
    guard let longest = lengths.max() else { return time }
    let latest: Int = Int((time + 1e-6) / longest)
    let starts: [Double] = (max(latest - 200, 0)...latest).map { Double($0) * longest }
    return starts.last { start in lengths.allSatisfy { abs(start.remainder(dividingBy: $0)) < 1e-7 } } ?? 0
  }
}

extension RigQuad<Piece> {
  /// Whether all that can be seen of a turned quad lies in the picture. A player does not cut such a quad.
  fileprivate func shows(onlyWithin bounds: PixelRect) -> Bool {
    guard let picture = page?.picture else { return true }
    return picture.pixels.indices.allSatisfy { index in
      guard picture.pixels[index] >> 24 > 4 else { return true }
      let center: SIMD2<Double> = SIMD2(Double(index % picture.width), Double(index / picture.width)) + 0.5
      let point: SIMD2<Double> = target.lowHalf + center.turned(by: turn)
      return point.min() >= 0 && point.x <= Double(bounds.width) && point.y <= Double(bounds.height)
    }
  }
}
