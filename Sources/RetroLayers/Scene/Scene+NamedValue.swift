extension Scene {
  /// One of a scene's further values: an input, such as a player's buffer, or a follower, such as a damage trail.
  public struct NamedValue: Hashable, Sendable {
    /// The changes that a follower stays behind in. It keeps up with the others at once.
    public struct Lag: Hashable, Sendable {
      /// The side of its leader that the follower can lie on: 1 for above, −1 for below, and 0 for either.
      let side: Double

      /// All of them.
      public static let both: Lag = Lag(side: 0)
      /// Only falls, as a damage trail does. It is never below the value that it follows.
      public static let falls: Lag = Lag(side: 1)
      /// Only rises. It is never above the value that it follows.
      public static let rises: Lag = Lag(side: -1)

      /// Whether a follower at `own` is behind a leader at `leader`, as opposed to being carried along by it.
      func allows(_ own: Double, behind leader: Double) -> Bool { side == 0 || side * (own - leader) > 0 }
    }

    /// Where it starts. A follower without a start begins at the value that it follows.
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

    /// A value that repeats each step of the main value, `delay` seconds later and in `duration` seconds.
    public static func follower(delay: Double = 0, duration: Double = 1, curve: TimingCurve = .linear) -> NamedValue {
      NamedValue(delay: delay, duration: duration, curve: curve)
    }

    /// A follower of the input `leader`, or of the main value, that may stay behind in one direction only.
    public static func follower(
      of leader: String? = nil, lags lag: Lag = .both, delay: Double = 0, duration: Double = 1,
      curve: TimingCurve = .linear
    ) -> NamedValue {
      NamedValue(delay: delay, duration: duration, curve: curve, lag: lag, leader: leader)
    }

    /// What shows when its own steps have brought it to `stepped`, or it has taken none.
    func shown(_ stepped: Double?, behind leader: Double) -> Double {
      guard let own = stepped ?? start, lag.allows(own, behind: leader) else { return leader }
      return own
    }

    static func byFoldedName(_ values: [String: NamedValue]) throws -> [String: NamedValue] {
      guard values.count <= Limits.namedValues else {
        throw RetroBarError("values: past the limit of \(Limits.namedValues) names")
      }
      var folded: [String: NamedValue] = [:]
      let inputs = values.filter { !$0.value.follows }.keys.map(\.folded)
      for (name, var value) in values.sorted(by: { $0.key < $1.key }) {
        value.leader = value.leader?.folded
        try reportingErrors(in: "values.\(name.quoted.dropFirst().dropLast())") {
          try value.start?.checked(in: 0...1, as: "the start")
          try value.delay.checked(in: Limits.delays, as: "the delay")
          try value.duration.checked(in: Limits.durations, as: "the duration")
          if let leader = value.leader, !inputs.contains(leader) {
            throw RetroBarError("of: \(leader.quoted) is not an input; name one of 'values' that is a number")
          }
          guard !name.trimmed.isEmpty, folded.updateValue(value, forKey: name.folded) == nil else {
            throw RetroBarError("the name is empty, or is used twice; choose another")
          }
        }
      }
      return folded
    }
  }

  /// What the values of these folded names show. Those that are not `given` are as the scene starts them.
  @inline(__always)
  func namedValues(_ names: [String], given: [String: Double], main: Double) throws -> [Double] {
    let definitions: [String: NamedValue] = try valuesByName.get()
    if let stray = given.keys.lazy.filter({ definitions[$0] == nil }).min() {
      guard definitions[stray.folded] != nil else { throw RetroBarError.unknownValue(stray, among: values.keys) }
      throw RetroBarError(
        "a moment has one name in two spellings, among \(given.keys.sorted().map(\.quoted).joined(separator: ", "))")
    }
    func progress(_ name: String) throws -> Double? {
      try reportingErrors(in: name.quoted) { try given[name]?.asProgress() }
    }
    return try names.map { name in
      if let value = try progress(name) { return value }
      let leader: Double? = try definitions[name]?.leader.flatMap { try progress($0) ?? definitions[$0]?.start }
      return definitions[name]?.shown(nil, behind: leader ?? main) ?? 0
    }
  }

  /// Sets where one of the ``values`` starts.
  package mutating func setStart(_ start: Double, ofValueNamed name: String) throws {
    guard let key = values.keys.first(where: { $0.folded == name.folded }) else {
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
