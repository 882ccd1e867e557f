extension Scene {
  /// One of a scene's further values: an input, a follower, a state, an effect or a sum. Each is a number from 0 to 1.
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

    /// What a value must do to fire an effect.
    public struct Event: Hashable, Sendable {
      let rule: ValueRule.Effect.Event

      /// It starts a step down.
      public static let falls: Event = Event(rule: .falls)
      /// It starts a step up.
      public static let rises: Event = Event(rule: .rises)
      /// It arrives at 1.
      public static let fills: Event = Event(rule: .fills)
      /// It arrives at 0.
      public static let empties: Event = Event(rule: .empties)
    }

    enum Kind {
      case input, follower, state, effect, sum
    }

    /// The starting value. A follower without one starts at its leader's value.
    public var start: Double?
    let kind: Kind
    var delay: Double = 0
    var duration: Double = 1
    var curve: TimingCurve = .linear
    var lag: Lag = .both
    var event: Event?
    /// The input that a follower follows or an effect watches, or nil for the main value.
    var leader: String?
    /// A state's choices, or a sum's parts.
    var names: [String] = []

    /// A value that is set and animated by its name.
    public static func input(_ start: Double = 0) -> NamedValue { NamedValue(start: start, kind: .input) }

    /// A value that repeats each step of the input `leader`, or of the main value, `delay` seconds later and in
    /// `duration` seconds.
    public static func follower(
      of leader: String? = nil, lags lag: Lag = .both, delay: Double = 0, duration: Double = 1,
      curve: TimingCurve = .linear
    ) -> NamedValue {
      NamedValue(kind: .follower, delay: delay, duration: duration, curve: curve, lag: lag, leader: leader)
    }

    /// A value that is in one of these states, at first in the first.
    public static func states(_ names: [String]) -> NamedValue { NamedValue(kind: .state, names: names) }

    /// A value that rests at 0. The host fires it, as does `event` of the input `source` or of the main value. It then
    /// jumps to 1, and falls back linearly in `duration` seconds.
    public static func effect(lasting duration: Double, on event: Event? = nil, of source: String? = nil) -> NamedValue
    {
      NamedValue(kind: .effect, duration: duration, event: event, leader: source)
    }

    /// The sum of the values with these names, at most 1. The main value is called `bar`.
    public static func sum(_ names: [String]) -> NamedValue { NamedValue(kind: .sum, names: names) }
  }

  /// Returns the scene with one of its ``values`` starting in another of its states, for a still or a snapshot.
  public func starting(inState state: String, of name: String) throws -> Scene {
    let rules: [ValueRule] = try valueRules.get()
    var scene: Scene = self
    try scene.setStart(rules[rules.index(ofValueNamed: name)].value(ofState: state), ofValueNamed: name)
    return scene
  }

  /// Sets where one of the ``values`` starts, from a number or the name of a state.
  package mutating func setStart(parsing text: String, ofValueNamed name: String) throws {
    let rules: [ValueRule] = try valueRules.get()
    guard try rules[rules.index(ofValueNamed: name)].states == nil else {
      self = try starting(inState: text, of: name)
      return
    }
    try setStart(Double(parsingRatio: text).checked(in: 0...1, as: "the value"), ofValueNamed: name)
  }

  /// Sets where one of the ``values`` starts.
  package mutating func setStart(_ start: Double, ofValueNamed name: String) throws {
    guard let key = values.keys.first(where: { $0.normalized == name.normalized }) else {
      throw RetroBarError.unknownValue(name, among: values.keys)
    }
    guard values[key]?.kind != .sum else { throw RetroBarError.settingSum(name) }
    values[key]?.start = start
  }
}

extension RetroBarError {
  static func unknownValue(_ name: String, among names: some Collection<String>) -> RetroBarError {
    names.isEmpty
      ? RetroBarError("unknown value \(name.quoted); name it under the scene's 'values'")
      : .unknown("value", name, among: names.sorted())
  }

  static func settingSum(_ name: String) -> RetroBarError {
    RetroBarError("\(name.quoted) is a sum, which cannot be set; set one of its parts")
  }
}
