// `Playback` addresses values by index and trusts its input. These extensions look up names and pass it checked steps.
extension Playback {
  /// Plays a timeline with the named values of a scene.
  package init(_ timeline: Timeline, in scene: Scene) throws {
    self.init(rules: try scene.valueRules.get(), start: timeline.start)
    for step in timeline.steps { add(step, to: try index(ofValueNamed: step.name)) }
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

extension [ValueRule] {
  /// The names of all but the main value.
  var names: [String] { dropFirst().map(\.name) }

  func index(ofValueNamed name: String) throws -> Int {
    let wanted: String = name.normalized
    guard let index = indices.dropFirst().first(where: { self[$0].name == wanted }) else {
      throw RetroBarError.unknownValue(name, among: names)
    }
    return index
  }
}
