import RetroProgressBar

/// One mode of a scene as items, and how far those are from what the compositor draws.
struct BakedMode: Sendable {
  private struct BakedPlane {
    let items: [Item]
    let notices: [String]
    let characters: Set<Unicode.Scalar>
  }

  /// The moments at which it is measured.
  private static let trialCount: Int = 200

  private let plan: Plan
  private let planes: [BakedPlane]
  private(set) var difference: Difference = Difference()
  private var worst: (moment: Moment, severity: Double) = (Moment(value: 0, time: 0), 0)

  var items: [Item] { planes.flatMap(\.items) }

  /// Bakes the layers apart, and if that falls short, joined.
  static func best(of scene: Scene, options: BakingOptions) throws -> BakedMode {
    var missedMoments: [Moment] = []
    while true {
      let plan = try Plan(scene, options: options, alsoAt: missedMoments)
      do {
        let apart = try BakedMode(plan, checksInputs: missedMoments.count < 16)
        // The margin is for moments that were not tried.
        guard apart.difference.severity > 0.9, let joined = try? BakedMode(plan.joined, checksInputs: false),
          joined.difference.severity < min(apart.difference.severity, 1)
        else { return apart }
        return joined
      } catch let unexpected as PlaneRenderer.UnexpectedInput {
        missedMoments.append(unexpected.moment)
      }
    }
  }

  private init(_ plan: Plan, checksInputs: Bool) throws {
    self.plan = plan
    planes = try concurrentMap(count: plan.planes.count, jobs: plan.options.jobs) { index in
      let baker = try PlaneBaker(planeRenderer: PlaneRenderer(plan.planes[index], of: plan, checksInputs: checksInputs))
      return BakedPlane(items: try baker.items(), notices: baker.notices, characters: baker.characters)
    }
    try measure()
  }

  func characters(ofLabel name: String) -> Set<Unicode.Scalar> {
    zip(plan.planes, planes).reduce([]) { $1.0.labelName == name ? $0.union($1.1.characters) : $0 }
  }

  func notices() throws -> [String] {
    guard difference.severity > 1 else { return planes.flatMap(\.notices) }
    var below = 0.0
    // The plane that takes the stack farthest from the truth.
    let harms = try planes.indices.map { index in
      let severity = try compare(planeCount: index + 1, at: [worst.moment])[0].severity
      defer { below = severity }
      return severity - below
    }
    let culprit = plan.planes[harms.indices.max { harms[$0] < harms[$1] } ?? 0]
    let place = plan.scene.isIndeterminate ? "in the marquee" : "at the value \(worst.moment.value.brief)"
    return planes.flatMap(\.notices) + [
      "\(plan.title(of: culprit)) does not come out as it renders: \(place), the rig differs by \(difference.description), "
        + "where it should keep to 1 level and 98%; raise the scale, or export a sheet"
    ]
  }

  private mutating func measure() throws {
    let moments = trialMoments()
    let trials = try concurrentMap(count: 4, jobs: plan.options.jobs) { [self] quarter in
      try compare(
        planeCount: planes.count, at: Array(moments[moments.count * quarter / 4..<moments.count * (quarter + 1) / 4]))
    }
    for (moment, trial) in zip(moments, trials.joined()) {
      difference = difference.union(trial)
      if trial.severity > worst.severity { worst = (moment, trial.severity) }
    }
  }

  /// Plays the lowest planes, and compares them with their layers drawn together.
  private func compare(planeCount: Int, at moments: [Moment]) throws -> [Difference] {
    let shown = plan.planes.prefix(planeCount)
    let items = planes.prefix(planeCount).flatMap(\.items)
    let together = try PlaneRenderer(slices: 0..<(shown.last?.slices.upperBound ?? 0), of: plan)
    let apart = try shown.map { try PlaneRenderer($0, of: plan) }
    return try moments.map { moment in
      var played = Picture(width: plan.bounds.width, height: plan.bounds.height)
      played.paint(items.quads(at: moment), isSmooth: plan.isSmooth)
      // A phase shows its start, and the phases of unlike periods need not start together.
      let starts = shown.map { phaseStart(of: $0, at: moment) }
      let truth =
        starts.allSatisfy { abs($0.time - moment.time) < 1e-5 }
        ? try together.picture(at: moment) : Picture(stacking: try zip(apart, starts).map { try $0.picture(at: $1) })
      return Difference(played, truth, overGrey: true)
    }
  }

  private func phaseStart(of plane: Plane, at moment: Moment) -> Moment {
    guard let period = plane.reads.period else { return moment }
    let length = period / Double(plan.phaseCount(of: period))
    return moment.setting(.time(period: period), to: ((moment.time + 1e-6) / length).rounded(.down) * length)
  }

  /// The ends, and then values at the borders of steps, where a step is least true.
  private func trialMoments() -> [Moment] {
    var borders: [Input: [Double]] = [:]
    items.forEachItem { item in
      if case .choice(let input, let steps) = item { borders[input, default: []] += steps.map(\.at) }
    }
    let moving = plan.planes.filter { $0.reads.period != nil }
    return (1...Self.trialCount).map { number in
      var moment = plan.scene.scatteredMoment(number)
      moment =
        number % 8 == 0 || moving.isEmpty
        ? moment.setting(.time(period: 1), to: 0) : phaseStart(of: moving[number % moving.count], at: moment)
      for input in [.value] + plan.survey.valueNames.map(Input.named) {
        guard number > 6 else {
          if input == .value || number > 4 { moment[input] = Double(number % 2) }
          continue
        }
        guard let all = borders[input], number % 5 > 0 else { continue }
        // Not on a border itself, because a jump is placed only to a millionth.
        moment[input] = (all[Int(moment[input] * Double(all.count))] + (number % 2 == 0 ? 2e-6 : -2e-6)).clamped(
          to: 0...1)
      }
      // A trail at rest is level with the value, which chance would never make it.
      if number % 7 == 0 { moment.named = moment.named.mapValues { [value = moment.value] _ in value } }
      return moment
    }
  }
}
