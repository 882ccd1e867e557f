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
    /// The one of the scene's ``Scene/values`` that changes, or nil for the main value.
    public var name: String?

    /// Creates a step of the main value.
    public init(at time: Double, to value: Double, duration: Double = 1, curve: TimingCurve = .easeInEaseOut) {
      self.time = time
      self.value = value
      self.duration = duration
      self.curve = curve
    }

    /// Creates a step of one of the scene's ``Scene/values``.
    public init(
      of name: String, at time: Double, to value: Double, duration: Double = 1, curve: TimingCurve = .easeInEaseOut
    ) {
      self.init(at: time, to: value, duration: duration, curve: curve)
      self.name = name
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

  /// Creates a timeline. Steps may come in any order; of two at one time, the later in the list wins.
  public init(start: Double = 0, steps: [Step]) throws {
    main.start = try start.asProgress()
    for step in steps.sorted(by: { $0.time < $1.time }) { try append(step) }
  }

  /// The time from which the main value no longer changes.
  public var end: Double { main.end }

  /// Returns the main value at `time`.
  public func value(at time: Double) -> Double { main.value(at: time) }

  /// Adds a step that starts no earlier than the last one, and returns it with its value clamped.
  @discardableResult
  package mutating func append(_ step: Step) throws -> Step {
    try step.time.checked(in: 0...Limits.times.upperBound, as: "a step's time")
    try step.duration.checked(in: Limits.durations, as: "a step's duration")
    var clamped = step
    clamped.value = try step.value.asProgress()
    if step.name == nil { main.add(clamped) }
    steps.append(clamped)
    return clamped
  }

  /// Drops the oldest steps. The main value from the first remaining step on stays as it was.
  package mutating func keepLast(_ count: Int) {
    steps.removeFirst(steps.count - count)
    // The main value may still be on a step from before those that are kept.
    let kept = steps.count { $0.name == nil }
    if steps[0].name != nil, main.count > kept { steps.insert(main[main.count - kept - 1], at: 0) }
    main.keepLast(steps.count { $0.name == nil })
  }
}

extension Timeline.Step {
  /// Reads `AT:[NAME=]VALUE[:SECONDS[:CURVE]]`.
  package init(parsing text: String) throws {
    let parts = text.split(separator: ":", omittingEmptySubsequences: false)
    guard (2...4).contains(parts.count) else {
      throw RetroBarError("\(text.quoted) is not a step; write AT:VALUE[:SECONDS[:CURVE]], as in 0:60%:1.5:easeOut")
    }
    let sign = parts[1].lastIndex(of: "=")
    try self.init(
      at: Double(parsing: parts[0]), to: Double(parsingRatio: sign.map { parts[1][$0...].dropFirst() } ?? parts[1]))
    name = sign.map { parts[1][..<$0].trimmed }
    if parts.count > 2 { duration = try Double(parsing: parts[2]) }
    if parts.count > 3 { curve = try TimingCurve(parsing: String(parts[3])) }
  }
}
