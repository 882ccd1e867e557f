/// The steps of one value, in order of time. Each starts from the value that shows at that instant.
struct ValueHistory: Hashable, Sendable {
  /// A step, and the value that it starts from.
  struct Segment: Hashable {
    let step: Timeline.Step
    let origin: Double
  }

  /// The value before the first step.
  private(set) var start: Double
  private(set) var segments: [Segment] = []

  init(start: Double) {
    self.start = start
  }

  var lastStep: Timeline.Step? { segments.last?.step }
  /// The value that shows once every step is over.
  var target: Double { segments.isEmpty ? start : segments[segments.count - 1].step.value }
  /// When the last step ends.
  var end: Double { segments.isEmpty ? 0 : segments[segments.count - 1].step.end }

  /// When the value stops moving. A step to where it already is does not count.
  var restTime: Double {
    guard let moving = segments.lastIndex(where: { $0.origin != $0.step.value }) else { return 0 }
    return min(segments[moving].step.end, moving + 1 < segments.count ? segments[moving + 1].step.time : .infinity)
  }

  func value(at time: Double) -> Double {
    let begun: Int = countOfSteps(begunBy: time)
    guard begun > 0 else { return start }
    let step: Timeline.Step = segments[begun - 1].step
    let origin: Double = segments[begun - 1].origin
    guard time < step.end else { return step.value }
    let progress: Double = step.curve.progress(at: (time - step.time) / step.duration)
    // A curve can overshoot.
    return min(max(origin + (step.value - origin) * progress, 0), 1)
  }

  /// The time until which the value stays as it is at `time`, or nil if it never changes again.
  func nextChange(after time: Double) -> Double? {
    guard time < restTime else { return nil }
    let begun: Int = countOfSteps(begunBy: time)
    let isMoving: Bool = begun > 0 && time < segments[begun - 1].step.end
    return isMoving || begun == segments.count ? time : segments[begun].step.time
  }

  /// Inserts a step by its time. It need not be the last, since a follower has steps that lie in the future.
  mutating func add(_ step: Timeline.Step) {
    let later: [Timeline.Step] = segments[countOfSteps(begunBy: step.time)...].map { $0.step }
    segments.removeLast(later.count)
    segments.append(Segment(step: step, origin: value(at: step.time)))
    for step in later { segments.append(Segment(step: step, origin: value(at: step.time))) }
  }

  /// Drops the steps that would begin after `time`.
  mutating func cancelSteps(after time: Double) {
    segments.removeSubrange(countOfSteps(begunBy: time)...)
  }

  /// Drops the steps that no longer matter from `time` on. It waits until they are the majority, to spread the cost.
  mutating func forget(before time: Double) {
    let begun: Int = countOfSteps(begunBy: time)
    guard begun > max(segments.count / 2, 16) else { return }
    segments.removeFirst(begun - 1)
    start = segments[0].origin
  }

  /// A binary search.
  private func countOfSteps(begunBy time: Double) -> Int {
    var low: Int = 0
    var high: Int = segments.count
    while low < high {
      let middle: Int = (low + high) / 2
      if segments[middle].step.time <= time { low = middle + 1 } else { high = middle }
    }
    return low
  }
}
