extension Codec<[String: Scene.NamedValue]> {
  static var namedValues: Codec<Value> {
    let one: Codec<Scene.NamedValue> = .namedValue
    return Codec(
      schema: ["type": "object", "additionalProperties": one.schema(), "maxProperties": .integer(Limits.namedValues)],
      read: { field in Dictionary(try field.members().map { ($0.key, try one.read($0.field)) }) { $1 } },
      write: { .object($0.sorted { $0.key < $1.key }.map { ($0.key, one.write($0.value)) }) })
  }
}

extension Codec<Scene.NamedValue> {
  /// A number is an input. An object is a state, an effect or a sum if it has a key of one, and otherwise a follower.
  fileprivate static var namedValue: Codec<Value> {
    func has(_ keys: String...) -> (Field) -> Bool {
      { field in keys.contains { (try? field.members()[key: $0]) != nil } }
    }
    let input: Codec<Value> = Codec<Double>.progress.converted(Scene.NamedValue.input, back: { $0.start ?? 0 })
    return sum.or(effect, when: has("lasts", "on"), fits: { $0.kind == .effect })
      .or(state, when: has("states"), fits: { $0.kind == .state })
      .or(follower, when: { !has("sum", "lasts", "on", "states")($0) }, fits: { $0.kind == .follower })
      .or(input, when: { !$0.isObject }, fits: { $0.kind == .input })
  }

  private static var follower: Codec<Value> {
    object(
      .follower(),
      [
        Property("delay", \.delay, in: Limits.delays, "The seconds by which it follows each step."),
        Property("duration", \.duration, in: Limits.durations, "The seconds that each of its steps takes."),
        Property("curve", \.curve, codec: .sharedCurve, "How its steps gather and lose speed."),
        Property(
          "start", \.start, codec: Codec<Double>.progress.optional, "Where it starts. Default: at what it follows."),
        Property(
          "lags", \.lag, codec: .named(["both": .both, "falls": .falls, "rises": .rises]),
          "The changes that it stays behind in. It keeps up with the others at once."),
        Property(
          "of", \.leader, codec: Codec<String>.valueName.optional, "The input that it follows. Default: the main value."
        ),
      ])
  }

  private static var effect: Codec<Value> {
    let events: Codec<Scene.NamedValue.Event> = .named([
      "falls": .falls, "rises": .rises, "fills": .fills, "empties": .empties,
    ])
    return object(
      .effect(lasting: 0.2), required: ["lasts"],
      [
        Property("lasts", \.duration, in: Limits.periods, "The seconds in which the effect falls from 1 to 0."),
        Property(
          "on", \.event, codec: events.optional,
          "What the watched value does to fire it. Default: only the host fires it."),
        Property(
          "of", \.leader, codec: Codec<String>.valueName.optional, "The input that it watches. Default: the main value."
        ),
        Property("start", \.start, codec: Codec<Double>.progress.optional, "Holds it here until it is first fired."),
      ])
  }

  private static var sum: Codec<Value> {
    let parts: Codec<[String]> = Codec<String>.valueNameOrBar.list(count: 1...Limits.namedValues + 1)
    return object(
      .sum(["bar"]), required: ["sum"],
      [Property("sum", \.names, codec: parts, "The values to add up. The main one is bar.")])
  }

  private static var state: Codec<Value> {
    let names: Codec<[String]> = Codec<String>.text("a state's name in quotes").list(count: 1...Limits.states)
    let keys: Codec<StateKeys> = .object(
      StateKeys(), required: ["states"],
      [
        Property("states", \.states, codec: names, "The names of its states."),
        Property(
          "start", \.start, codec: Codec<String>.text().optional, "The state that it starts in. Default: the first."),
      ])
    return keys.converted(
      { keys in
        var value: Scene.NamedValue = .states(keys.states)
        let rule: ValueRule = ValueRule(name: "states", start: nil, kind: .state(keys.states.map(\.normalized)))
        value.start = try keys.start.map(rule.value(ofState:))
        return value
      },
      back: { value in
        let rule: ValueRule = ValueRule(name: "", start: nil, kind: .state(value.names))
        return StateKeys(states: value.names, start: value.start.flatMap(rule.state(at:)))
      })
  }
}

/// A state value's keys as they are written. The start is a name, which has a meaning only once the states are known.
private struct StateKeys {
  var states: [String] = ["normal", "other"]
  var start: String?
}
