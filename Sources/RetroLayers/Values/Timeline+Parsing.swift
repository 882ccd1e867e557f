extension Timeline {
  /// Creates a timeline. Steps may come in any order; of two at one time, the later in the list wins.
  public init(start: Double = 0, steps: [Step]) throws {
    try self.init(start: start.asProgress(), validSteps: steps.map { try $0.validated() }.sorted { $0.time < $1.time })
  }
}

extension Timeline.Step {
  /// Returns the step with its value clamped to 0 … 1, or throws if it cannot be played.
  package func validated() throws -> Self {
    try time.checked(in: 0...Limits.times.upperBound, as: "a step's time")
    try duration.checked(in: Limits.durations, as: "a step's duration")
    var step: Self = self
    step.value = try value.asProgress()
    return step
  }

  /// Reads `AT:[NAME=]VALUE[:SECONDS[:CURVE]]` or `AT:NAME=STATE`.
  package init(parsing text: String) throws {
    let parts = text.split(separator: ":", omittingEmptySubsequences: false)
    guard (2...4).contains(parts.count) else {
      throw RetroBarError("\(text.quoted) is not a step; write AT:VALUE[:SECONDS[:CURVE]], as in 0:60%:1.5:easeOut")
    }
    let sign = parts[1].lastIndex(of: "=")
    let target: Substring = sign.map { parts[1][$0...].dropFirst() } ?? parts[1]
    let isState: Bool = sign != nil && target.trimmed.first?.isLetter == true
    try self.init(at: Double(parsing: parts[0]), to: isState ? 0 : Double(parsingRatio: target))
    name = sign.map { parts[1][..<$0].trimmed }
    state = isState ? target.trimmed : nil
    if parts.count > 2 { duration = try Double(parsing: parts[2]) }
    if parts.count > 3 { curve = try TimingCurve(parsing: String(parts[3])) }
  }
}
