extension Scene {
  /// One of a scene's further values: an input, such as a player's buffer, or a follower, such as a damage trail.
  public struct NamedValue: Hashable, Sendable {
    /// The directions of change in which a follower lags behind its leader. It follows other changes immediately.
    public struct Lag: Hashable, Sendable {
      /// The side of its leader that the follower can lie on: 1 for above, −1 for below, and 0 for either.
      let side: Double

      /// The follower lags behind both rises and falls.
      public static let both: Lag = Lag(side: 0)
      /// The follower lags only behind falls, as a damage trail does. It is never below its leader.
      public static let falls: Lag = Lag(side: 1)
      /// The follower lags only behind rises. It is never above its leader.
      public static let rises: Lag = Lag(side: -1)

    }

    /// The starting value. A follower without one starts at its leader's value.
    public var start: Double?
    package var follows: Bool = true
    package var delay: Double = 0
    package var duration: Double = 1
    package var curve: TimingCurve = .linear
    package var lag: Lag = .both
    /// The input that a follower follows, or nil for the main value.
    package var leader: String?

    /// A value that is set and animated by its name.
    public static func input(_ start: Double = 0) -> NamedValue { NamedValue(start: start, follows: false) }

    /// A value that repeats each step of the input `leader`, or of the main value, `delay` seconds later and in
    /// `duration` seconds.
    public static func follower(
      of leader: String? = nil, lags lag: Lag = .both, delay: Double = 0, duration: Double = 1,
      curve: TimingCurve = .linear
    ) -> NamedValue {
      NamedValue(delay: delay, duration: duration, curve: curve, lag: lag, leader: leader)
    }

    /// Validates the values and returns their rules: the main value's first, then the others in order of name.
    static func rules(of values: [String: NamedValue]) throws -> [ValueRule] {
      guard values.count <= Limits.namedValues else {
        throw RetroBarError("values: past the limit of \(Limits.namedValues) names")
      }
      let sorted: [(key: String, value: NamedValue)] = values.sorted {
        ($0.key.normalized, $0.key) < ($1.key.normalized, $1.key)
      }
      var rules: [ValueRule] = [.main]
      for (name, value) in sorted {
        try reportingErrors(in: "values.\(name.escaped)") {
          let rule: ValueRule = try value.rule(named: name.normalized, among: sorted)
          guard !rules.contains(where: { $0.name == rule.name }) else {
            throw RetroBarError("the name is empty, or is used twice; choose another")
          }
          rules.append(rule)
        }
      }
      return rules
    }

    private func rule(named name: String, among all: [(key: String, value: NamedValue)]) throws -> ValueRule {
      try start?.checked(in: 0...1, as: "the start")
      guard follows else { return ValueRule(name: name, start: start, kind: .input) }
      var leaderIndex: Int = 0
      if let leader {
        guard let index = all.firstIndex(where: { $0.key.normalized == leader.normalized && !$0.value.follows }) else {
          throw RetroBarError("of: \(leader.quoted) is not an input; name one of 'values' that is a number")
        }
        leaderIndex = index + 1
      }
      let follower: ValueRule.Follower = try ValueRule.Follower(
        leader: leaderIndex, delay: delay.checked(in: Limits.delays, as: "the delay"),
        duration: duration.checked(in: Limits.durations, as: "the duration"), curve: curve, side: lag.side)
      return ValueRule(name: name, start: start, kind: .follower(follower))
    }
  }

  /// Sets where one of the ``values`` starts.
  package mutating func setStart(_ start: Double, ofValueNamed name: String) throws {
    guard let key = values.keys.first(where: { $0.normalized == name.normalized }) else {
      throw RetroBarError.unknownValue(name, among: values.keys)
    }
    values[key]?.start = start
  }
}

extension RetroBarError {
  static func unknownValue(_ name: String, among names: some Collection<String>) -> RetroBarError {
    names.isEmpty
      ? RetroBarError("unknown value \(name.quoted); name it under the scene's 'values'")
      : .unknown("value", name, among: names.sorted())
  }
}

extension Codec<[String: Scene.NamedValue]> {
  static var namedValues: Codec<Value> {
    let one = Codec<Scene.NamedValue>.object(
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
          "of", \.leader, codec: Codec<String>.valueName.optional,
          "The input that it follows. Default: the main value."),
      ]
    ).or(
      Codec<Double>.progress.converted(Scene.NamedValue.input, back: { $0.start ?? 0 }), when: { !$0.isObject },
      fits: { !$0.follows })
    return Codec(
      schema: ["type": "object", "additionalProperties": one.schema(), "maxProperties": .integer(Limits.namedValues)],
      read: { field in Dictionary(try field.members().map { ($0.key, try one.read($0.field)) }) { $1 } },
      write: { .object($0.sorted { $0.key < $1.key }.map { ($0.key, one.write($0.value)) }) })
  }
}
