/// A timeline played in a scene: the main value, and the history of each named value, followers included.
///
/// A trail is therefore worked out from the steps alone, and any frame can be drawn by itself.
package struct Playback: Sendable {
  package private(set) var timeline: Timeline
  private var definitions: [String: Scene.NamedValue] = [:]
  /// A value that has taken no step has no history. A follower then equals its leader.
  private var histories: [String: ValueHistory] = [:]

  package init(mainValueOf timeline: Timeline = Timeline()) {
    self.timeline = timeline
    end = timeline.end
  }

  package init(_ whole: Timeline, in scene: Scene) throws {
    timeline = try Timeline(start: whole.start, steps: [])
    definitions = try scene.valuesByName.get()
    for step in whole.steps { try add(step) }
    findEnd()
  }

  /// When all is at rest.
  package private(set) var end: Double = 0

  /// When the main value and its followers are.
  package var mainEnd: Double {
    followers(of: nil).reduce(timeline.end) { max($0, histories[$1.key]?.restTime ?? 0) }
  }

  package var lastMainStep: Timeline.Step? { timeline.main.last }

  package func moment(at time: Double) -> Moment {
    var moment = Moment(value: timeline.value(at: time), time: time, named: [:])
    for name in histories.keys { moment.named[name] = value(of: name, at: time) }
    return moment
  }

  /// The time until which the named values stay as they are, or nil if they do for good.
  package func nextNamedChange(after time: Double) -> Double? {
    histories.values.compactMap { $0.nextChange(after: time) }.min()
  }

  package func value(named name: String, at time: Double) throws -> Double {
    try check(name)
    return value(of: name.folded, at: time)
  }

  /// Whether the value already heads for the step's target, and arrives no later.
  ///
  /// A game sets its health in every frame. Starting again each time, a value or a trail would only ever approach it.
  package func isRedundant(_ step: Timeline.Step) -> Bool {
    let name = step.name?.folded
    guard name.map({ definitions[$0]?.follows == false }) ?? true,
      let last = name.map({ histories[$0]?.last }) ?? lastMainStep
    else { return false }
    return last.value == (try? step.value.asProgress()) && last.end <= step.end
  }

  /// Adds a live bar's next step, and forgets what it no longer needs.
  package mutating func append(_ step: Timeline.Step, remembering count: Int) throws {
    if step.time == 0, step.duration == 0 { try start(step.name?.folded, at: step.value.asProgress()) }
    try add(step)
    if timeline.steps.count >= 2 * count { timeline.keepLast(count) }
    for name in histories.keys { histories[name]?.forget(before: step.time) }
    findEnd()
  }

  /// Takes on a changed scene's values. Those that it starts as before keep their histories, but for inputs that are
  /// `restated`.
  package mutating func adopt(_ scene: Scene, at time: Double, restated: [String] = []) {
    defer { findEnd() }
    for name in restated where definitions[name]?.follows == false { histories[name] = nil }
    guard let fresh = try? scene.valuesByName.get(), fresh != definitions else { return }
    histories = histories.filter { name, _ in
      guard let new = fresh[name], let old = definitions[name] else { return false }
      return new.start == old.start && new.follows == old.follows && new.leader == old.leader
    }
    definitions = fresh
    for (name, follower) in fresh where follower.follows && histories[name] == nil {
      guard let last = follower.leader.map({ histories[$0]?.last }) ?? lastMainStep else { continue }
      histories[name] = ValueHistory(start: value(of: name, at: time))
      if last.end > time { histories[name]?.repeat(last, as: follower, notBefore: time) }
    }
  }

  private mutating func findEnd() { end = histories.values.reduce(timeline.end) { max($0, $1.restTime) } }

  /// What a value shows, by its folded name; nil is the main one.
  private func value(of name: String?, at time: Double) -> Double {
    guard let name, let definition = definitions[name] else { return timeline.value(at: time) }
    return definition.shown(histories[name]?.value(at: time), behind: value(of: definition.leader, at: time))
  }

  private func followers(of leader: String?) -> [(key: String, value: Scene.NamedValue)] {
    definitions.filter { $0.value.follows && $0.value.leader == leader }
  }

  private func check(_ name: String) throws {
    guard definitions[name.folded] != nil else { throw RetroBarError.unknownValue(name, among: definitions.keys) }
  }

  /// A value that is set before the clock starts is where the bar begins, and leaves no trail.
  private mutating func start(_ name: String?, at value: Double) throws {
    let own = timeline.steps.filter { $0.name?.folded == name }
    guard own.last?.end ?? 0 == 0 else { return }
    if let name {
      try check(name)
      if definitions[name]?.follows == false { histories[name] = ValueHistory(start: value) }
    } else {
      timeline = try Timeline(start: value, steps: timeline.steps.filter { $0.name != nil })
    }
    for (follower, _) in followers(of: name) where !timeline.steps.contains(where: { $0.name?.folded == follower }) {
      histories[follower] = nil
    }
  }

  private mutating func add(_ given: Timeline.Step) throws {
    try given.name.map(check)
    let name = given.name?.folded
    let before = value(of: name, at: given.time)
    let step = try timeline.append(given)
    if let name { histories[name, default: ValueHistory(start: before)].add(step) }
    let after = value(of: name, at: step.time)
    for (name, follower) in followers(of: name) {
      var history = histories.removeValue(forKey: name) ?? ValueHistory(start: follower.start ?? before)
      for leader in [before, after] where !follower.lag.allows(history.value(at: step.time), behind: leader) {
        history.carry(to: leader, at: step.time)
      }
      history.repeat(step, as: follower, notBefore: 0)
      histories[name] = history
    }
  }
}

extension ValueHistory {
  /// Adds a follower's late copy of its leader's step.
  fileprivate mutating func `repeat`(_ step: Timeline.Step, as follower: Scene.NamedValue, notBefore earliest: Double) {
    let time = max(step.time + follower.delay, earliest)
    let origin = value(at: time)
    // A trail never grows by itself: it is only carried the other way.
    let target = follower.lag.allows(origin, behind: step.value) ? step.value : origin
    add(Timeline.Step(at: time, to: target, duration: follower.duration, curve: follower.curve))
  }
}
