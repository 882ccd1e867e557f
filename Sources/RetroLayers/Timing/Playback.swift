/// A timeline played in a scene: the main value, and the course of each named value, followers included.
///
/// A trail is therefore worked out from the steps alone, and any frame can be drawn by itself.
package struct Playback: Sendable {
  package private(set) var timeline: Timeline
  private var definitions: [String: Scene.NamedValue]
  /// A value that has taken no step has no course. A follower then equals the main value.
  private var courses: [String: Course] = [:]

  package init(mainValueOf timeline: Timeline = Timeline()) {
    (self.timeline, definitions) = (timeline, [:])
  }

  package init(_ timeline: Timeline, in scene: Scene) throws {
    (self.timeline, definitions) = (timeline, try scene.valuesByName.get())
    for step in timeline.steps {
      try check(step)
      route(step)
    }
  }

  /// When all is at rest.
  package var end: Double { courses.values.reduce(timeline.end) { max($0, $1.restTime) } }

  /// When the main value and its followers are.
  package var mainEnd: Double {
    courses.reduce(timeline.end) { definitions[$1.key]?.follows == true ? max($0, $1.value.restTime) : $0 }
  }

  package var lastMainStep: Timeline.Step? { timeline.main.last }

  package func moment(at time: Double) -> Moment {
    Moment(
      value: timeline.value(at: time), time: time,
      named: courses.isEmpty ? [:] : courses.mapValues { $0.value(at: time) })
  }

  /// The time until which the named values stay as they are, or nil if they do for good.
  package func nextNamedChange(after time: Double) -> Double? {
    courses.values.compactMap { $0.nextChange(after: time) }.min()
  }

  package func value(named name: String, at time: Double) throws -> Double {
    guard let definition = definitions[name.folded] else {
      throw RetroBarError.unknownValue(name, among: definitions.keys)
    }
    return courses[name.folded]?.value(at: time) ?? definition.start ?? timeline.value(at: time)
  }

  /// Adds a live bar's next step, and forgets what it no longer needs.
  package mutating func append(_ step: Timeline.Step, remembering count: Int) throws {
    try check(step)
    // A value that is set before the clock starts is where the bar begins, with no trail from 0.
    let isStart = step.name == nil && step.end == 0 && (timeline.main.last?.end ?? 0) == 0
    let clamped = try timeline.append(step)
    if isStart {
      timeline.main.start = clamped.value
      for (name, definition) in definitions
      where definition.follows && !timeline.steps.contains(where: { $0.name?.folded == name }) {
        courses[name] = nil
      }
    }
    route(clamped)
    if timeline.steps.count >= 2 * count { timeline.keepLast(count) }
    for name in courses.keys { courses[name]?.forget(before: step.time) }
  }

  /// Takes on a changed scene's values. Those that it starts as before stay on their courses, but for inputs that are `restated`.
  package mutating func adopt(_ scene: Scene, at time: Double, restated: [String] = []) {
    for name in restated where definitions[name]?.follows == false { courses[name] = nil }
    guard let fresh = try? scene.valuesByName.get(), fresh != definitions else { return }
    courses = courses.filter { name, _ in
      fresh[name].map { ($0.start, $0.follows) == (definitions[name]?.start, definitions[name]?.follows) } ?? false
    }
    definitions = fresh
    guard let last = timeline.main.last else { return }
    for (name, follower) in fresh where follower.follows && courses[name] == nil {
      courses[name] = Course(start: follower.start ?? timeline.value(at: time))
      if last.end > time { courses[name]?.add(follower.step(after: last, notBefore: time)) }
    }
  }

  private func check(_ step: Timeline.Step) throws {
    if let name = step.name, definitions[name.folded] == nil {
      throw RetroBarError.unknownValue(name, among: definitions.keys)
    }
  }

  private mutating func route(_ step: Timeline.Step) {
    for (name, definition) in definitions where step.name.map({ $0.folded == name }) ?? definition.follows {
      courses[name, default: Course(start: definition.start ?? timeline.start)]
        .add(step.name == nil ? definition.step(after: step, notBefore: 0) : step)
    }
  }
}

extension Scene.NamedValue {
  fileprivate func step(after main: Timeline.Step, notBefore time: Double) -> Timeline.Step {
    Timeline.Step(at: max(main.time + delay, time), to: main.value, duration: duration, curve: curve)
  }
}
