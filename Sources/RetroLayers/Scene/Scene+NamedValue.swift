extension Scene {
  /// One of a scene's further values: an input, such as a player's buffer, or a follower, such as a damage trail.
  public struct NamedValue: Hashable, Sendable {
    /// Where it starts. A follower without a start begins at the main value.
    public var start: Double?
    var follows: Bool = true
    var delay: Double = 0
    var duration: Double = 1
    var curve: TimingCurve = .linear

    /// A value that is set and animated by its name.
    public static func input(_ start: Double = 0) -> NamedValue { NamedValue(start: start, follows: false) }

    /// A value that repeats each step of the main value, `delay` seconds later and in `duration` seconds.
    public static func follower(delay: Double = 0, duration: Double = 1, curve: TimingCurve = .linear) -> NamedValue {
      NamedValue(delay: delay, duration: duration, curve: curve)
    }

    static func byFoldedName(_ values: [String: NamedValue]) throws -> [String: NamedValue] {
      guard values.count <= Limits.namedValues else {
        throw RetroBarError("values: past the limit of \(Limits.namedValues) names")
      }
      var folded: [String: NamedValue] = [:]
      for (name, value) in values.sorted(by: { $0.key < $1.key }) {
        try reportingErrors(in: "values.\(name.quoted.dropFirst().dropLast())") {
          try value.start?.checked(in: 0...1, as: "the start")
          try value.delay.checked(in: Limits.delays, as: "the delay")
          try value.duration.checked(in: Limits.durations, as: "the duration")
          guard !name.trimmed.isEmpty, folded.updateValue(value, forKey: name.folded) == nil else {
            throw RetroBarError("the name is empty, or is used twice; choose another")
          }
        }
      }
      return folded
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
        Property("delay", \.delay, in: Limits.delays, "The seconds by which it follows each step of the main value."),
        Property("duration", \.duration, in: Limits.durations, "The seconds that each of its steps takes."),
        Property("curve", \.curve, codec: .sharedCurve, "How its steps gather and lose speed."),
        Property(
          "start", \.start, codec: Codec<Double>.progress.optional, "Where it starts. Default: at the main value."),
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
