/// The steps of one value. Each starts from what shows at that instant.
struct ValueHistory: Hashable, Sendable {
  private struct Leg: Hashable {
    let step: Timeline.Step
    let origin: Double
  }

  var start: Double
  private var legs: [Leg] = []

  init(start: Double) {
    self.start = start
  }

  var count: Int { legs.count }
  var last: Timeline.Step? { legs.last?.step }
  var end: Double { legs.isEmpty ? 0 : legs[legs.count - 1].step.end }

  subscript(index: Int) -> Timeline.Step { legs[index].step }

  /// When the value stops moving. A step to where it already is does not count.
  var restTime: Double {
    guard let moving = legs.lastIndex(where: { $0.origin != $0.step.value }) else { return 0 }
    return min(legs[moving].step.end, moving + 1 < legs.count ? legs[moving + 1].step.time : .infinity)
  }

  func value(at time: Double) -> Double {
    let begun = legs.countOfPrefix { $0.step.time <= time }
    guard begun > 0 else { return start }
    let step = legs[begun - 1].step
    let origin = legs[begun - 1].origin
    guard time < step.end else { return step.value }
    return (origin + (step.value - origin) * step.curve.progress(at: (time - step.time) / step.duration)).clamped(
      to: 0...1)
  }

  /// The time until which the value stays as it is at `time`, or nil if it does for good.
  func nextChange(after time: Double) -> Double? {
    guard time < restTime else { return nil }
    let begun = legs.countOfPrefix { $0.step.time <= time }
    return begun > 0 && time < legs[begun - 1].step.end || begun == legs.count ? time : legs[begun].step.time
  }

  /// A follower's steps lie ahead of the clock, so one that is set now can come before them.
  mutating func add(_ step: Timeline.Step) {
    let later = legs[legs.countOfPrefix { $0.step.time <= step.time }...].map(\.step)
    legs.removeLast(later.count)
    legs.append(Leg(step: step, origin: value(at: step.time)))
    for step in later { legs.append(Leg(step: step, origin: value(at: step.time))) }
  }

  /// Jumps to a value, and drops the steps that were waiting.
  mutating func carry(to value: Double, at time: Double) {
    legs.removeSubrange(legs.countOfPrefix { $0.step.time <= time }...)
    add(Timeline.Step(at: time, to: value, duration: 0))
  }

  mutating func keepLast(_ count: Int) {
    guard count > 0, count < legs.count else { return }
    legs.removeFirst(legs.count - count)
    start = legs[0].origin
  }

  /// Drops the steps that are over by `time`, once they are most of them.
  mutating func forget(before time: Double) {
    let begun = legs.countOfPrefix { $0.step.time <= time }
    if begun > max(legs.count / 2, 16) { keepLast(legs.count - begun + 1) }
  }
}
