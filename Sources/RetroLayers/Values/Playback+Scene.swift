// `Playback` addresses values by index and trusts its input. These extensions look up names and pass it checked steps.
extension Playback {
  /// Plays a timeline with the named values of a scene.
  package init(_ timeline: Timeline, in scene: Scene) throws {
    self.init(rules: try scene.valueRules.get(), start: timeline.start)
    for step in timeline.steps {
      let index: Int = try index(ofValueNamed: step.name)
      add(try rules[index].playable(step), to: index)
    }
  }

  /// Plays only the steps of the main value.
  package init(mainValueOf timeline: Timeline) {
    self.init(start: timeline.start)
    for step in timeline.steps where step.name == nil { add(step, to: 0) }
  }

  /// The index of a named value, or for nil that of the main value.
  package func index(ofValueNamed name: String?) throws -> Int {
    try name.map(rules.index(ofValueNamed:)) ?? 0
  }

  /// The values at `time`. Named values that have had no step are omitted, and so are drawn at their starting values.
  package func moment(at time: Double) -> Moment {
    var moment: Moment = Moment(value: value(of: 0, at: time), time: time, named: [:])
    for index in rules.indices.dropFirst() where hasHistory(index) {
      moment.named[rules[index].name] = value(of: index, at: time)
    }
    return moment
  }

  /// Adopts the named values of a changed scene. Invalid values are ignored here, and throw when the scene is drawn.
  package mutating func adopt(_ scene: Scene, at time: Double, restarted: [String] = []) {
    if let rules = try? scene.valueRules.get() { adopt(rules, at: time, restarted: restarted) }
  }
}

extension ValueRule {
  /// Returns a step of this value as `Playback` takes it: with a state as its number. Throws if the value cannot take it.
  package func playable(_ step: Timeline.Step) throws -> Timeline.Step {
    guard weights == nil else { throw RetroBarError.settingSum(name) }
    guard let state = step.state else {
      guard let states else { return step }
      throw RetroBarError(
        "\(name.quoted) takes a state and not a number; its states are \(states.map(\.escaped).joined(separator: ", "))"
      )
    }
    guard !name.isEmpty else { throw RetroBarError("\(state.quoted) is not a number; for a state, name its value too") }
    var instant: Timeline.Step = step
    instant.value = try value(ofState: state)
    instant.duration = 0
    return instant
  }
}

extension [ValueRule] {
  /// The names of all but the main value.
  var names: [String] { dropFirst().map(\.name) }

  package func index(ofValueNamed name: String) throws -> Int {
    let wanted: String = name.normalized
    guard let index = indices.dropFirst().first(where: { self[$0].name == wanted }) else {
      throw RetroBarError.unknownValue(name, among: names)
    }
    return index
  }
}
