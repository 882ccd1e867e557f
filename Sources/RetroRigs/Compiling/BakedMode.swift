import RetroProgressBar

/// One mode of a scene as items, and how far those are from what the compositor draws.
struct BakedMode {
  let mode: Mode
  let planes: [BakedPlane]
  private(set) var verdict: RigCheck.Verdict
  /// Why it cannot be resized, if it cannot.
  private(set) var reasonForFixedLength: String?

  /// The margin is for moments that the check did not try.
  private static let comfortableSeverity: Double = 0.9
  /// The pixels that are compared, in all, for a second look at a rig.
  private static let checkedPixels: Int = 12_000_000

  /// The most missed moments that one more attempt may mend.
  private static let mostMisses: Int = 12
  private static let mostAttempts: Int = 8

  var items: [Item] { planes.flatMap(\.items) }
  var isWithinBounds: Bool { verdict.severity <= 1 }

  private init(_ planes: [BakedPlane], in mode: Mode) throws {
    self.mode = mode
    self.planes = planes
    verdict = RigCheck.Verdict()
    try check(at: mode.inputs.firstTrials(scattered: 200, recolors: mode.recolors))
  }

  /// Returns the first way of baking that is within the bounds, or else the nearest.
  ///
  /// It tries each of `modes`, of which the last has a single length. Then it samples the whole scene.
  static func best(among modes: [() throws -> Mode]) throws -> BakedMode {
    var reason: String?
    for makeMode in modes.dropLast() {
      do {
        let baked: BakedMode = try mending(makeMode(), by: compiled)
        if baked.isWithinBounds { return baked }
        reason = try "\(baked.culprit()) does not stretch as it renders"
      } catch let failure as Inexpressible {
        reason = failure.reason
      } catch let failure as RetroBarError {
        // A fault that has nothing to do with the length is met again below.
        reason = "at another length, \(failure)"
      }
    }
    var best: BakedMode = try mending(modes[modes.count - 1](), by: fixed)
    best.reasonForFixedLength = reason
    return best
  }

  /// Says which layer takes the rig farthest out of its bounds, where, and what would help.
  func shortfall() throws -> String {
    let place: String =
      mode.scene.isIndeterminate ? "in the marquee" : "at the value \((verdict.worst?.values[0] ?? 0).brief)"
    let advice: String =
      mode.scene.isIndeterminate ? "leave the marquee out with \(Setting.marquee), raise the scale" : "raise the scale"
    return
      "\(try culprit()) does not come out as it renders: \(place), the rig differs by \(verdict.difference.description), "
      + "where the bounds are 1 and 32; \(advice), or fade and mask overlapping layers one by one"
  }

  /// The title of the plane that adds the most to the difference at the worst moment.
  func culprit() throws -> String {
    var below: Double = 0
    let harms: [Double] = try planes.indices.map { index in
      let lowest: ArraySlice<BakedPlane> = planes[...index]
      let check: RigCheck = RigCheck(of: lowest.flatMap(\.slices), in: mode)
      let severity: Double = try check.verdict(on: lowest.flatMap(\.items), at: verdict.worst.map { [$0] } ?? [])
        .severity
      defer { below = severity }
      return severity - below
    }
    return harms.indices.max { harms[$0] < harms[$1] }.map { planes[$0].title } ?? "the scene"
  }

  private mutating func check(at trials: [RigInputs]) throws {
    let periods: [Double] = planes.compactMap(\.sampledPeriod)
    verdict.formUnion(try RigCheck(of: nil, in: mode).verdict(on: items, at: trials, sampledPeriods: periods))
  }

  /// Bakes a mode and checks it thoroughly. If a few moments miss the bounds, it bakes again with a picture at each.
  private static func mending(_ original: Mode, by bake: (Mode) throws -> BakedMode) throws -> BakedMode {
    var mode: Mode = original
    let affordable: Int = min(checkedPixels / (mode.inputs.designLength * mode.thickness), 2400)
    func wasMissed(_ inputs: RigInputs) -> Bool {
      mode.inputs.misses.contains { $0.values == inputs.values && abs($0.time - inputs.time) < 1e-5 }
    }
    var attempt: Int = 0
    while true {
      attempt += 1
      var baked: BakedMode = try bake(mode)
      let missesWidely: Bool = baked.verdict.misses.count > mostMisses
      // A rig can be wrong in a narrow range of one input, or at a few lengths or colours. If it was, there may be more.
      if baked.isWithinBounds {
        try baked.check(at: mode.inputs.furtherTrials(count: min(attempt, 3) * affordable, recolors: mode.recolors))
      }
      let misses: [RigInputs] = baked.verdict.misses
      if misses.isEmpty || missesWidely || misses.contains(where: wasMissed) || attempt == mostAttempts { return baked }
      mode.inputs.misses += misses.thinned(to: mostMisses)
    }
  }

  private static func compiled(_ mode: Mode) throws -> BakedMode {
    let compilers: [PlaneCompiler] = try mode.planes().map { PlaneCompiler($0, in: mode) }
    var best: BakedMode = try BakedMode(compilers.flatMap { try $0.baked(tolerance: comfortableSeverity) }, in: mode)
    // The errors of the planes add up, so each may have to be finer than the whole.
    for (limit, tolerance) in [(comfortableSeverity, 0.3), (1, 0.1)]
    where best.verdict.severity > limit && best.verdict.severity < RigCheck.hopelessSeverity {
      let planes: [BakedPlane] = try compilers.flatMap { try $0.baked(tolerance: tolerance) }
      guard planes.flatMap(\.items) != best.items else { continue }
      let finer: BakedMode = try BakedMode(planes, in: mode)
      if finer.verdict.severity < best.verdict.severity { best = finer }
    }
    return best
  }

  private static func fixed(_ mode: Mode) throws -> BakedMode {
    let slices: [Slice] = try SceneEvaluator(mode.scene).slices
    var results: [Result<BakedMode, any Error>] = [Result { try compiled(mode) }]
    var nearest: BakedMode? { results.compactMap { try? $0.get() }.min { $0.verdict.severity < $1.verdict.severity } }
    for (joinsPlanes, coarseness) in [(false, 1), (true, 1), (false, 0.4), (true, 0.4)] {
      let severity: Double = nearest?.verdict.severity ?? .infinity
      // Finer samples take more texture, so they are only for a rig that would otherwise just miss its bounds.
      guard coarseness == 1 ? severity > comfortableSeverity : severity > 1 && severity < 2 else { break }
      let sampler: Sampler = Sampler(mode: mode, joinsPlanes: joinsPlanes, coarseness: coarseness)
      results.append(Result { try BakedMode(sampler.planes(of: slices, in: mode.scene), in: mode) })
    }
    if let nearest, nearest.isWithinBounds { return nearest }
    // If the first way met a limit, that says more than how far the others fall short.
    if !mode.options.allowsInexact { _ = try results[0].get() }
    return try nearest ?? results[0].get()
  }
}
