/// Checks a scene's named values, and turns them into the rules that playback follows.
struct ValueRules {
  /// In order of name. Rule i + 1 is made of entry i, because rule 0 is the main value's.
  private let entries: [(key: String, value: Scene.NamedValue)]
  /// The weights of the sums that have been flattened, by their rules' indices.
  private var flattenedSums: [Int: [Double]] = [:]

  /// Returns the rules. `place` says how a message refers to the value with a given key.
  static func make(from values: [String: Scene.NamedValue], place: (String) -> String = { "values.\($0.escaped)" })
    throws
    -> [ValueRule]
  {
    guard values.count <= Limits.namedValues else {
      throw RetroBarError("values: past the limit of \(Limits.namedValues) names")
    }
    var maker: ValueRules = ValueRules(
      entries: values.sorted { ($0.key.normalized, $0.key) < ($1.key.normalized, $1.key) })
    var rules: [ValueRule] = [.main]
    for (key, value) in maker.entries {
      try reportingErrors(in: place(key)) {
        guard !rules.contains(where: { $0.name == key.normalized }) else {
          throw RetroBarError("the name is empty, or is used twice; choose another")
        }
        try value.start?.checked(in: 0...1, as: "the start")
        rules.append(ValueRule(name: key.normalized, start: value.start, kind: try maker.kind(ofRule: rules.count)))
      }
    }
    return rules
  }

  private mutating func kind(ofRule index: Int) throws -> ValueRule.Kind {
    let value: Scene.NamedValue = entries[index - 1].value
    switch value.kind {
    case .input:
      return .input
    case .follower:
      return try .follower(
        ValueRule.Follower(
          leader: input(named: value.leader), delay: value.delay.checked(in: Limits.delays, as: "the delay"),
          duration: value.duration.checked(in: Limits.durations, as: "the duration"), curve: value.curve,
          side: value.lag.side))
    case .state:
      let states: [String] = value.names.map(\.normalized)
      guard (1...Limits.states).contains(states.count), Set(states).count == states.count else {
        throw RetroBarError("it needs from 1 to the limit of \(Limits.states) states, each with a name of its own")
      }
      // Otherwise a step's state could not be told from its number.
      for state in states where state.first?.isLetter != true {
        throw RetroBarError("the state \(state.quoted) must start with a letter; rename it")
      }
      return .state(states)
    case .effect:
      guard value.event != nil || value.leader == nil else { throw RetroBarError("'of' goes with 'on'; add that") }
      return try .effect(
        ValueRule.Effect(
          duration: value.duration.checked(in: Limits.periods, as: "the seconds that an effect lasts"),
          event: value.event?.rule, source: input(named: value.leader)))
    case .sum:
      return .sum(weights: try weights(ofRule: index, within: []))
    }
  }

  private func index(named name: String) -> Int? {
    entries.firstIndex { $0.key.normalized == name.normalized }.map { $0 + 1 }
  }

  private func input(named name: String?) throws -> Int {
    guard let name else { return 0 }
    guard let index = index(named: name), entries[index - 1].value.kind == .input else {
      throw RetroBarError("of: \(name.quoted) is not an input; name one of 'values' that is a number")
    }
    return index
  }

  /// How many times each value counts in this one. A sum within a sum is replaced by its parts, which gives the same total.
  private mutating func weights(ofRule index: Int, within outer: [Int]) throws -> [Double] {
    var total: [Double] = Array(repeating: 0, count: entries.count + 1)
    guard index > 0, entries[index - 1].value.kind == .sum else {
      total[index] = 1
      return total
    }
    if let known = flattenedSums[index] { return known }
    guard !outer.contains(index) else {
      throw RetroBarError("\(entries[index - 1].key.quoted) is a sum of itself; remove it from its parts")
    }
    for name in entries[index - 1].value.names {
      guard let part = self.index(named: name) ?? (name.normalized == Timing.mainValue ? 0 : nil) else {
        throw RetroBarError.unknownValue(name, among: entries.map(\.key) + [Timing.mainValue])
      }
      total = zip(total, try weights(ofRule: part, within: outer + [index])).map(+)
    }
    flattenedSums[index] = total
    return total
  }
}

extension ValueRule {
  /// The number that stands for one of this value's states.
  package func value(ofState state: String) throws -> Double {
    guard let states else {
      throw RetroBarError("\(name.quoted) has no states, so it cannot be \(state.quoted); give a number")
    }
    guard let index = states.firstIndex(of: state.normalized) else {
      throw RetroBarError(
        "unknown state \(state.quoted) of \(name.quoted); its states are \(states.map(\.escaped).joined(separator: ", "))"
      )
    }
    return Self.value(ofState: index, among: states.count)
  }
}
