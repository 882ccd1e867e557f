/// The latest steps of a live bar, from which its timeline can be exported.
package struct StepLog: Sendable {
  private static var leastCount: Int { 1000 }
  /// An array's capacity doubles, so one step more than this would take twice the memory.
  private static var mostCount: Int { 1020 }

  private var steps: [Timeline.Step] = []
  /// The main value up to the first of the steps.
  private var earlier: ValueHistory = ValueHistory(start: 0)

  package init() {}

  /// The steps that are remembered. They follow the last forgotten step of the main value, which may still be running.
  package var timeline: Timeline {
    guard let last = earlier.segments.last else { return Timeline(start: earlier.start, validSteps: steps) }
    return Timeline(start: last.origin, validSteps: [last.step] + steps)
  }

  package mutating func append(_ step: Timeline.Step) {
    if steps.count == Self.mostCount {
      for old in steps.dropLast(Self.leastCount) where old.name == nil {
        earlier.add(old)
        earlier.forget(before: old.time)
      }
      steps.removeFirst(steps.count - Self.leastCount)
    }
    steps.append(step)
  }

  /// Makes `value` the start of the main value, in place of its steps so far.
  package mutating func start(at value: Double) {
    earlier = ValueHistory(start: value)
    steps.removeAll { $0.name == nil }
  }
}
