/// The latest steps of a live bar, from which its timeline can be exported.
package struct StepLog: Sendable {
  /// A step in a third of the memory. A host mostly repeats one kind of step, so neighbours share all but their numbers.
  private struct Entry: Sendable {
    let time: Double
    let value: Double
    let duration: Double
    let kind: Kind

    var step: Timeline.Step {
      var step: Timeline.Step = kind.example
      step.time = time
      step.value = value
      step.duration = duration
      return step
    }
  }

  private final class Kind: Sendable {
    let example: Timeline.Step

    init(of example: Timeline.Step) {
      self.example = example
    }

    func includes(_ step: Timeline.Step) -> Bool {
      step.curve == example.curve && step.name == example.name && step.state == example.state
    }
  }

  private static var leastCount: Int { 1000 }
  /// An array's capacity doubles, so one step more than this would take twice the memory.
  private static var mostCount: Int { 1020 }

  private var entries: [Entry] = []
  /// The main value up to the first of the steps.
  private var earlier: ValueHistory = ValueHistory(start: 0)

  package init() {}

  /// The steps that are remembered. They follow the last forgotten step of the main value, which may still be running.
  package var timeline: Timeline {
    let steps: [Timeline.Step] = entries.map { $0.step }
    guard let last = earlier.segments.last else { return Timeline(start: earlier.start, validSteps: steps) }
    return Timeline(start: last.origin, validSteps: [last.step] + steps)
  }

  package mutating func append(_ step: Timeline.Step) {
    if entries.count == Self.mostCount {
      for old in entries.dropLast(Self.leastCount).map({ $0.step }) where old.name == nil {
        earlier.add(old)
        earlier.forget(before: old.time)
      }
      entries.removeFirst(entries.count - Self.leastCount)
    }
    let kind: Kind = entries.suffix(4).last { $0.kind.includes(step) }?.kind ?? Kind(of: step)
    entries.append(Entry(time: step.time, value: step.value, duration: step.duration, kind: kind))
  }

  /// Makes `value` the start of the main value, in place of its steps so far.
  package mutating func start(at value: Double) {
    earlier = ValueHistory(start: value)
    entries.removeAll { $0.kind.example.name == nil }
  }
}
