import RetroProgressBar

/// Plays items with the Swift player, and compares the result with what the compositor draws.
final class RigCheck {
  struct Verdict {
    var difference: Difference = Difference()
    /// Up to 1, the items are within a rig's bounds at every moment that was tried.
    var severity: Double = 0
    var worst: RigInputs?
    /// The most quads in a frame of the design length.
    var mostQuads: Int = 0
  }

  private struct Variant: Hashable {
    let length: Int
    let color: SIMD3<Double>?
  }

  /// From this severity up, finer positions cannot mend a picture.
  static let hopelessSeverity: Double = 5

  private let mode: Mode
  private let slices: [Slice]?
  private let compositor: Compositor
  private var evaluators: [Variant: SceneEvaluator] = [:]

  /// Creates a check against some slices, or for nil against the whole scene.
  init(of slices: [Slice]?, in mode: Mode) {
    self.mode = mode
    self.slices = slices
    compositor = Compositor(renderer: mode.options.renderer)
  }

  /// Moments from the document: each input at its ends and on both sides of its stops, and then mixtures.
  static func moments(in space: InputSpace, scattered count: Int) -> [RigInputs] {
    let bases: [RigInputs] = [space.startInputs, space.inputs(allAt: 1), space.inputs(allAt: 0.6)].distinct
    let single: [RigInputs] = space.allInputs.flatMap { input in
      space.landmarks(of: input).flatMap { number in bases.map { space.setting(input, to: number, in: $0) } }
    }
    let landmarks: [[Double]] = space.allInputs.map(space.landmarks)
    let mixed: [RigInputs] = (1...count).map { number in
      space.allInputs.enumerated().reduce(space.startInputs) { inputs, entry in
        let (index, input) = entry
        let fraction: Double = scatteredFraction(number, dimension: 2 * index)
        let kind: Double = scatteredFraction(number, dimension: 2 * index + 1)
        let chosen: Double =
          switch kind {
          case ..<0.15: landmarks[index][Int(fraction * Double(landmarks[index].count))]
          case _ where input == .time:
            fraction * (kind < 0.8 ? space.limit(of: input) : min(space.periods.commonPeriod ?? 0, 1e4))
          // Caps meet near the ends, and a trail at rest is level with the value.
          case ..<0.35: fraction * fraction * 0.15
          case ..<0.45: 1 - fraction * 0.08
          case ..<0.6 where index > 0: inputs.values[0] + (kind < 0.52 ? 0 : fraction * 0.03)
          default: fraction
          }
        return space.setting(input, to: chosen, in: inputs)
      }
    }
    return (bases + single.distinct.thinned(to: 12 * count) + mixed).distinct
  }

  /// `sampledPeriods` are those of planes that show only the start of each phase, and so are compared only there.
  func verdict(on items: [Item], scattered count: Int, sampledPeriods: [Double] = []) throws -> Verdict {
    let space: InputSpace = mode.inputs
    let design: Int = space.designLength
    let lengths: [Int] = [
      design, space.lengths.lowerBound, design, design + 37, design * 3 / 4, design, 2 * design + 1,
    ]
    let colors: [SIMD3<Double>?] =
      mode.recolors ? [nil, [0.88, 0.06, 0.19], [0.35, 0.95, 0.62], nil, [0.5, 0.72, 1]] : [nil]
    var moments: [RigInputs] = Self.moments(in: space, scattered: count).enumerated().map { index, moment in
      var inputs: RigInputs = space.setting(.length, to: Double(lengths[index % lengths.count]), in: moment)
      inputs.color = colors[index % colors.count]
      return inputs
    }
    moments += moments.suffix(2).map { space.setting(.length, to: Double(space.lengths.upperBound), in: $0) }
    for index in moments.indices { moments[index].time = phaseStart(near: moments[index].time, of: sampledPeriods) }
    return try verdict(on: items, at: moments.distinct.sorted { $0.length < $1.length })
  }

  func verdict(on items: [Item], at moments: [RigInputs]) throws -> Verdict {
    var player: RigPlayer<Piece> = RigPlayer(
      formulas: mode.store.list.formulas, isVertical: mode.axis == .rows, thickness: mode.thickness)
    var verdict: Verdict = Verdict()
    for inputs in moments {
      var truth: Picture = try compositor.picture(
        of: evaluator(for: inputs).composition(at: mode.inputs.moment(of: inputs)))
      truth.flattenOverGrey()
      let quads: [RigQuad<Piece>] = player.quads(of: items, with: inputs)
      var played: Picture = Picture(width: truth.width, height: truth.height)
      played.flattenOverGrey()
      for quad in quads {
        if let piece = quad.page { played.paint(quad, from: piece.picture, isSmooth: mode.isSmooth) }
      }
      let difference: Difference = Difference(played, truth, overGrey: true, zoom: mode.zoom)
      let allowedMean: Double = inputs.length < mode.inputs.designLength ? 2 : 1
      let spills: Bool = quads.contains { $0.isTurned && !$0.shows(onlyWithin: truth.bounds) }
      let severity: Double = spills ? Self.hopelessSeverity : difference.severity(allowingMean: allowedMean)
      verdict.difference = verdict.difference.union(difference)
      if inputs.length == mode.inputs.designLength { verdict.mostQuads = max(verdict.mostQuads, quads.count) }
      guard severity > verdict.severity else { continue }
      verdict.severity = severity
      verdict.worst = inputs
    }
    return verdict
  }

  /// The latest time at or before this one at which every period starts a phase, or 0 if there is none nearby.
  private func phaseStart(near time: Double, of periods: [Double]) -> Double {
    let lengths: [Double] = periods.map { $0 / Double(mode.options.phaseCount(of: $0)) }
    guard let longest = lengths.max() else { return time }
    let latest: Int = Int((time + 1e-6) / longest)
    let starts: [Double] = (max(latest - 200, 0)...latest).map { Double($0) * longest }
    return starts.last { start in lengths.allSatisfy { abs(start.remainder(dividingBy: $0)) < 1e-7 } } ?? 0
  }

  private func evaluator(for inputs: RigInputs) throws -> SceneEvaluator {
    let variant: Variant = Variant(length: inputs.length, color: inputs.color)
    if let evaluator = evaluators[variant] { return evaluator }
    var scene: Scene = try mode.scene.resized(toLength: inputs.length)
    if let color = inputs.color { scene.progressColor = Color(red: color.x, green: color.y, blue: color.z) }
    let whole: SceneEvaluator = try SceneEvaluator(scene)
    let evaluator: SceneEvaluator = try slices.map(whole.showing) ?? whole
    evaluators[variant] = evaluator
    return evaluator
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
