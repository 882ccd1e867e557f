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

    /// Creates a step.
    public init(at time: Double, to value: Double, duration: Double = 1, curve: TimingCurve = .easeInEaseOut) {
      self.time = time
      self.value = value
      self.duration = duration
      self.curve = curve
    }

    package var end: Double { time + duration }
  }

  /// The value before the first step.
  public private(set) var start: Double
  /// The steps, in order of time.
  public private(set) var steps: [Step] = []
  /// The value shown as each step begins.
  private var origins: [Double] = []

  /// Creates a timeline that stays at 0.
  public init() {
    start = 0
  }

  /// Creates a timeline. Steps may come in any order; of two at one time, the later in the list wins.
  public init(start: Double = 0, steps: [Step]) throws {
    self.start = try start.asProgress()
    for step in steps.sorted(by: { $0.time < $1.time }) { try append(step) }
  }

  /// The time from which the value no longer changes.
  public var end: Double { steps.last?.end ?? 0 }

  /// Returns the value shown at `time`.
  public func value(at time: Double) -> Double {
    var (low, high) = (0, steps.count)
    while low < high {
      let middle = (low + high) / 2
      if steps[middle].time <= time { low = middle + 1 } else { high = middle }
    }
    guard low > 0 else { return start }
    let (step, origin) = (steps[low - 1], origins[low - 1])
    guard time < step.end else { return step.value }
    let progress = step.curve.progress(at: (time - step.time) / step.duration)
    return (origin + (step.value - origin) * progress).clamped(to: 0...1)
  }

  /// Adds a step that starts no earlier than the last one.
  package mutating func append(_ step: Step) throws {
    try step.time.checked(in: 0...Limits.times.upperBound, as: "a step's time")
    try step.duration.checked(in: Limits.durations, as: "a step's duration")
    var clamped = step
    clamped.value = try step.value.asProgress()
    origins.append(value(at: step.time))
    steps.append(clamped)
  }

  /// Drops the oldest steps. The values from the first remaining step on stay as they were.
  package mutating func keepLast(_ count: Int) {
    steps.removeFirst(steps.count - count)
    origins.removeFirst(origins.count - count)
    start = origins[0]
  }
}

extension Timeline.Step {
  /// Reads `AT:VALUE[:SECONDS[:CURVE]]`.
  package init(parsing text: String) throws {
    let parts = text.split(separator: ":", omittingEmptySubsequences: false)
    guard (2...4).contains(parts.count) else {
      throw RetroBarError("\(text.quoted) is not a step; write AT:VALUE[:SECONDS[:CURVE]], as in 0:60%:1.5:easeOut")
    }
    try self.init(at: Double(parsing: parts[0]), to: Double(parsingFraction: parts[1]))
    if parts.count > 2 { duration = try Double(parsing: parts[2]) }
    if parts.count > 3 { curve = try TimingCurve(parsing: String(parts[3])) }
  }
}
