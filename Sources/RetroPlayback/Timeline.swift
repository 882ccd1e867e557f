/// A start value and the changes to it. Each change starts from the value shown at that instant.
public struct Timeline: Hashable, Sendable {
  /// One change of the value.
  public struct Step: Hashable, Sendable {
    /// When the change starts, in seconds.
    public var time: Double
    /// The value that it heads for.
    public var value: Double
    /// How long it takes, in seconds. With 0 it is instant.
    public var duration: Double
    /// How it gathers and loses speed.
    public var curve: TimingCurve
    /// The one of the scene's values that changes, or nil for the main value.
    public var name: String?
    /// The state that it chooses, if the named value has states. It takes the place of ``value``.
    public var state: String?

    /// Creates a step of the main value.
    public init(at time: Double, to value: Double, duration: Double = 1, curve: TimingCurve = .easeInEaseOut) {
      self.time = time
      self.value = value
      self.duration = duration
      self.curve = curve
    }

    /// Creates a step of one of the scene's values.
    public init(
      of name: String, at time: Double, to value: Double, duration: Double = 1, curve: TimingCurve = .easeInEaseOut
    ) {
      self.init(at: time, to: value, duration: duration, curve: curve)
      self.name = name
    }

    /// Creates a step that puts one of the scene's values in a state.
    public init(of name: String, at time: Double, toState state: String) {
      self.init(of: name, at: time, to: 0, duration: 0)
      self.state = state
    }

    package var end: Double { time + duration }
  }

  /// The main value before the first step.
  public var start: Double { main.start }
  /// The steps, in order of time.
  public private(set) var steps: [Step] = []
  var main: ValueHistory = ValueHistory(start: 0)

  /// Creates a timeline that stays at 0.
  public init() {}

  /// Creates a timeline of steps that are in order of time, and whose values are from 0 to 1.
  package init(start: Double, validSteps: [Step]) {
    steps = validSteps
    main = ValueHistory(start: start)
    for step in steps where step.name == nil { main.add(step) }
  }

  /// The time from which the main value no longer changes.
  public var end: Double { main.end }

  /// Returns the main value at `time`.
  public func value(at time: Double) -> Double { main.value(at: time) }

}
