import RetroProgressBar

/// One mode of a scene as items, and how far those are from what the compositor draws.
struct BakedMode {
  let mode: Mode
  let planes: [BakedPlane]
  let verdict: RigCheck.Verdict
  /// Why it cannot be resized, if it cannot.
  private(set) var reasonForFixedLength: String?

  /// The margin is for moments that the check did not try.
  private static let comfortableSeverity: Double = 0.9
  /// The pixels that are compared, in all, for a second look at a rig.
  private static let checkedPixels: Int = 12_000_000

  var items: [Item] { planes.flatMap(\.items) }
  var isWithinBounds: Bool { verdict.severity <= 1 }

  private init(_ planes: [BakedPlane], in mode: Mode) throws {
    self.mode = mode
    self.planes = planes
    let check: RigCheck = RigCheck(of: nil, in: mode)
    let (items, periods): ([Item], [Double]) = (planes.flatMap(\.items), planes.compactMap(\.sampledPeriod))
    var verdict: RigCheck.Verdict = try check.verdict(
      on: items, at: mode.inputs.firstTrials(scattered: 200, recolors: mode.recolors), sampledPeriods: periods)
    // A rig can be wrong in a narrow range of one input, or at a few lengths or colours.
    if verdict.severity <= 1 {
      let affordable: Int = min(Self.checkedPixels / (mode.inputs.designLength * mode.thickness), 2400)
      // Where some narrow faults were found, there are likely to be more.
      let count: Int = mode.inputs.misses.isEmpty ? affordable : 4 * affordable
      let trials: [RigInputs] = mode.inputs.furtherTrials(count: count, recolors: mode.recolors)
      verdict.formUnion(try check.verdict(on: items, at: trials, sampledPeriods: periods))
    }
    self.verdict = verdict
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

  /// Bakes a mode. If that misses the bounds at just a few moments, it bakes again with a picture at each of them.
  private static func mending(_ mode: Mode, by bake: (Mode) throws -> BakedMode) throws -> BakedMode {
    var mode: Mode = mode
    var baked: BakedMode = try bake(mode)
    for _ in 0..<5 {
      let misses: [RigInputs] = baked.verdict.misses
      // A moment that is missed twice cannot be mended in this way.
      guard (1...12).contains(misses.count), !misses.contains(where: mode.inputs.misses.contains) else { break }
      mode.inputs.misses += misses
      baked = try bake(mode)
    }
    return baked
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
