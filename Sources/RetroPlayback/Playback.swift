/// All the values of a bar over time, worked out from the steps that it was given.
///
/// Nothing accumulates from frame to frame, so any frame can be drawn by itself. Values are addressed by their index
/// in `rules`. Callers check their input: steps come in order of time, with values from 0 to 1.
package struct Playback: Sendable {
  /// The allowance for rounding error in a clock: sixty steps of 1/60 s may add up to a little less than a second.
  package static var clockTolerance: Double { 1e-9 }

  /// The main value's rule, and then those of the named values.
  package private(set) var rules: [ValueRule]
  /// When every value is at rest.
  package private(set) var end: Double = 0

  /// One for each rule. A named value that has taken no step has none.
  private var histories: [ValueHistory?]
  /// The values that the host has set itself, as opposed to those that only followed another.
  private var setByHost: Set<Int> = []

  package init(rules: [ValueRule] = [.main], start: Double = 0) {
    self.rules = rules
    histories = rules.map { _ in nil }
    histories[0] = ValueHistory(start: start)
  }

  /// When the last step of the main value ends.
  package var mainEnd: Double { histories[0]?.end ?? 0 }

  /// When a value and its followers are at rest.
  package func arrival(of index: Int) -> Double {
    rules.indices.reduce(histories[index]?.end ?? 0) {
      rules[$1].follower?.leader == index ? max($0, histories[$1]?.restTime ?? 0) : $0
    }
  }

  /// The time, or the end of an animation that is within the tolerance after it, so that the exact final value shows.
  package func settled(_ time: Double) -> Double {
    let reached: Double = mainEnd - time <= Self.clockTolerance ? max(time, mainEnd) : time
    return end - reached <= Self.clockTolerance ? max(reached, end) : reached
  }

  /// How long a step should take towards a value that is reported repeatedly, or nil if it is on its way there.
  package func duration(following target: Double, of index: Int, at time: Double) -> Double? {
    let last: Timeline.Step? = lastStep(of: index)
    // Restarting the animation for the same target would keep the value from ever reaching it.
    if let last, last.value == target, last.end <= time + 0.25 { return nil }
    // The step lasts slightly longer than the interval between reports, so the next one interrupts it before it stops.
    let wait: Double = time - (last?.time ?? -1)
    return min(max(wait > 0 ? 1.25 * wait : last?.duration ?? 0.25, 0.2), 0.25)
  }

  package func hasHistory(_ index: Int) -> Bool { histories[index] != nil }

  package func lastStep(of index: Int) -> Timeline.Step? { histories[index]?.lastStep }

  package func value(of index: Int, at time: Double) -> Double {
    rules[index].shown(histories[index]?.value(at: time)) { value(of: $0, at: time) }
  }

  /// The time until which the named values stay as they are, or nil if they never change again.
  package func nextNamedChange(after time: Double) -> Double? {
    histories.dropFirst().compactMap { $0?.nextChange(after: time) }.min()
  }

  /// Whether the value already heads for the step's target, and arrives no later.
  ///
  /// A game sets its health in every frame. If each call started a new step, the value would never arrive.
  package func isRedundant(_ step: Timeline.Step, of index: Int) -> Bool {
    guard rules[index].kind == .input || rules[index].states != nil, let last = lastStep(of: index) else {
      return false
    }
    return last.value == step.value && last.end <= step.end
  }

  /// Adds a step of one value, and what it causes in the others.
  package mutating func add(_ step: Timeline.Step, to index: Int) {
    let before: Double = value(of: index, at: step.time)
    if histories[index] == nil { histories[index] = ValueHistory(start: before) }
    setByHost.insert(index)
    defer { updateEnd() }
    if let effect = rules[index].effect {
      histories[index]?.fire(effect, at: step.time, strength: step.value)
      // An arrival that was waiting must now take this run of the effect into account.
      if let last = lastStep(of: effect.source), last.end > step.time, effect.awaitsArrival(of: last) {
        fireUnlessRunning(index, at: last.end)
      }
      return
    }
    let earlierTarget: Double = histories[index]?.target ?? before
    histories[index]?.add(step)
    let after: Double = value(of: index, at: step.time)
    for other in rules.indices {
      guard let follower = rules[other].follower, follower.leader == index else { continue }
      if histories[other] == nil { histories[other] = ValueHistory(start: rules[other].start ?? before) }
      histories[other]?.keepUp(with: before, at: step.time, as: follower)
      histories[other]?.keepUp(with: after, at: step.time, as: follower)
      histories[other]?.repeat(step, as: follower, notBefore: 0)
    }
    for other in rules.indices {
      guard let effect = rules[other].effect, effect.source == index else { continue }
      // The new step interrupts any arrival that the effect was waiting for.
      histories[other]?.cancelSteps(after: step.time)
      if let time = effect.firingTime(for: step, from: before, headingFor: earlierTarget) {
        fireUnlessRunning(other, at: time)
      }
    }
  }

  private mutating func fireUnlessRunning(_ index: Int, at time: Double) {
    guard let effect = rules[index].effect else { return }
    let isRunning: Bool = histories[index].map { !$0.segments.isEmpty && time < $0.end - Self.clockTolerance } ?? false
    guard !isRunning else { return }
    if histories[index] == nil { histories[index] = ValueHistory(start: rules[index].start ?? 0) }
    histories[index]?.fire(effect, at: time, strength: 1)
  }

  /// Makes `value` the one that the bar begins with, so that it leaves no trail. This is for a clock that is still at 0.
  ///
  /// Returns false, and does nothing, if the value has already begun an animation.
  @discardableResult
  package mutating func start(_ index: Int, at value: Double) -> Bool {
    guard rules[index].kind == .input, histories[index]?.end ?? 0 == 0 else { return false }
    histories[index] = ValueHistory(start: value)
    for other in rules.indices where rules[other].follower?.leader == index && !setByHost.contains(other) {
      histories[other] = nil
    }
    return true
  }

  /// Frees what is needed only for times before this one, so that a bar which runs for days does not grow.
  package mutating func forget(before time: Double) {
    for index in histories.indices { histories[index]?.forget(before: time) }
  }

  /// Takes on the rules of a changed scene.
  ///
  /// A value keeps its history if it starts and follows as before, unless it is an input that is among `restarted`.
  package mutating func adopt(_ newRules: [ValueRule], at time: Double, restarted: [String] = []) {
    guard newRules != rules || !restarted.isEmpty else { return }
    let old: Playback = self
    self = Playback(rules: newRules)
    for (index, rule) in rules.enumerated() {
      guard let oldIndex = old.rules.firstIndex(where: { $0.name == rule.name }),
        rule.start == old.rules[oldIndex].start, nameOfLeader(of: index) == old.nameOfLeader(of: oldIndex),
        rule.states == old.rules[oldIndex].states, rule.weights == nil,
        (rule.effect == nil) == (old.rules[oldIndex].effect == nil),
        rule.kind != .input || index == 0 || !restarted.contains(rule.name)
      else { continue }
      histories[index] = old.histories[oldIndex]
      if old.setByHost.contains(oldIndex) { setByHost.insert(index) }
    }
    // A new follower joins the step that its leader is in the middle of.
    for index in rules.indices where histories[index] == nil {
      guard let follower = rules[index].follower, let last = lastStep(of: follower.leader) else { continue }
      histories[index] = ValueHistory(start: value(of: index, at: time))
      if last.end > time { histories[index]?.repeat(last, as: follower, notBefore: time) }
    }
    updateEnd()
  }

  private func nameOfLeader(of index: Int) -> String? {
    guard case .follower(let follower) = rules[index].kind else { return nil }
    return rules[follower.leader].name
  }

  private mutating func updateEnd() {
    end = histories.dropFirst().reduce(mainEnd) { max($0, $1?.restTime ?? 0) }
  }
}

extension ValueRule.Effect {
  /// When a step of the watched value fires the effect, or nil if it does not.
  ///
  /// A fall must end below both the value that shows and the earlier target. So a small heal during an animated fall
  /// is no hit, although the bar still moves down.
  fileprivate func firingTime(for step: Timeline.Step, from shown: Double, headingFor target: Double) -> Double? {
    if event == .falls, step.value < min(shown, target) { return step.time }
    if event == .rises, step.value > max(shown, target) { return step.time }
    return awaitsArrival(of: step) && shown != step.value ? step.end : nil
  }

  fileprivate func awaitsArrival(of step: Timeline.Step) -> Bool {
    event == .fills && step.value == 1 || event == .empties && step.value == 0
  }
}

extension ValueHistory {
  /// Jumps to `strength`, and falls from there to 0 at the effect's speed.
  fileprivate mutating func fire(_ effect: ValueRule.Effect, at time: Double, strength: Double) {
    cancelSteps(after: time)
    add(Timeline.Step(at: time, to: strength, duration: 0))
    add(Timeline.Step(at: time, to: 0, duration: effect.duration * strength, curve: .linear))
  }
}

// What a follower does when its leader takes a step.
extension ValueHistory {
  /// Jumps to the leader's value if it is on the wrong side of it, and cancels the steps that were waiting.
  fileprivate mutating func keepUp(with leader: Double, at time: Double, as follower: ValueRule.Follower) {
    guard !follower.canLag(at: value(at: time), behind: leader) else { return }
    cancelSteps(after: time)
    add(Timeline.Step(at: time, to: leader, duration: 0))
  }

  /// Adds a late copy of the leader's step.
  fileprivate mutating func `repeat`(_ step: Timeline.Step, as follower: ValueRule.Follower, notBefore earliest: Double)
  {
    // A trail that already heads past the target is left to finish. Otherwise slow healing would restart it for ever.
    guard follower.side * (step.value - target) <= 0 else { return }
    let time: Double = max(step.time + follower.delay, earliest)
    let origin: Double = value(at: time)
    // A trail never grows by itself: only its leader pushes it the other way.
    let goal: Double = follower.canLag(at: origin, behind: step.value) ? step.value : origin
    add(Timeline.Step(at: time, to: goal, duration: follower.duration, curve: follower.curve))
  }
}
