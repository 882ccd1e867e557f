import RetroExport

extension Option {
  static let value: Option = Option(
    "value", "V", "The value, as 0.6, 60% or 37/120 (default 0.6; a timeline starts from 0)")
  static let time: Option = Option("time", "SECONDS", "The time (default 0)")
  static let values: Option = Option("values", "N", "N frames, with values from 0 to 1")
  static let phases: Option = Option("phases", "M", "M frames of one loop; with --values, a loop for each value")
  static let fps: Option = Option("fps", "F", "Frames a second, such as 60 or 30000/1001 (default 30)")
  static let duration: Option = Option(
    "duration", "SECONDS", "How long to play (default: until all values are at rest)")
  static let step: Option = Option(
    "step", "AT:VALUE[:SECONDS[:CURVE]]", "Animate to VALUE, or NAME=VALUE or NAME=STATE, at time AT; repeatable")
  static let range: Option = Option("range", "A..B", "Only frames A to B, under their own numbers")
}

extension OptionGroup {
  static let moment: OptionGroup = OptionGroup("Which frame", [.value, .time, .step])
  static let frames: OptionGroup = OptionGroup(
    "Which frames", [.values, .phases, .value, .time, .fps, .duration, .step, .range])
}

extension Arguments {
  /// Returns the scene with `--value`, `--time` and `--step` applied. `--value` without `--step` removes the scene's
  /// timeline, unless `keepingSteps` is true.
  func timed(_ original: Scene, keepingSteps: Bool = false) throws -> Scene {
    var scene = original
    let steps = try all(.step, Timeline.Step.init(parsing:))
    let given = try value(.value) { try Double(parsingRatio: $0) }
    for stray in (steps.map(\.value) + [given ?? 0]).filter({ !(0...1).contains($0) }).prefix(1) {
      Terminal.tell(
        "the value \(stray.plain) is clamped to \(stray < 0 ? 0 : 1); values run from 0 to 1, or from 0% to 100%")
    }
    if !steps.isEmpty || given != nil && !keepingSteps {
      scene.steps = steps
      scene.value = nil
    }
    scene.value = given?.clamped(to: 0...1) ?? scene.value
    scene.time = try number(.time) ?? scene.time
    return scene
  }

  /// Returns the frames that the options select. If they select none, `defaultFrames` supplies the default,
  /// given any `--fps`.
  func frames(of scene: Scene, defaultFrames: (Double?) throws -> FrameSequence) throws -> FrameSequence {
    try forbid(.values, with: .value, .step, .duration)
    try forbid(.phases, with: .time, .step, .duration)
    let rate = try value(.fps) { try Double(parsingRatio: $0) }
    var frames: FrameSequence
    switch (try integer(.values), try integer(.phases)) {
    case (let values?, let phases?):
      frames = try .values(values, phases: phases, of: scene)
    case (let values?, nil):
      frames = try .values(values, time: number(.time) ?? 0)
    case (nil, let phases?):
      frames = try .phases(phases, of: scene, value: timed(scene).stillMoment().value)
    case (nil, nil):
      guard !has(.time) else { throw RetroBarError("--time goes with --values; a timeline starts at time 0") }
      let playing = try timed(scene, keepingSteps: true)
      if has(.duration) || !playing.steps.isEmpty {
        frames = try .playing(playing.timeline(), in: scene, framesPerSecond: rate ?? 30, duration: number(.duration))
        if playing.steps.allSatisfy({ $0.name != nil }), playing.value == nil, !scene.isIndeterminate {
          Terminal.tell("a timeline starts from 0, so this bar stays empty; add --step 0:100% or --value")
        }
      } else if has(.value), !scene.isIndeterminate {
        throw RetroBarError(
          "--value alone chooses no frames; write --values N for N frames, or add --phases for a loop")
      } else {
        frames = try defaultFrames(rate)
      }
    }
    if let rate, has(.values) || has(.phases) { frames = try frames.played(atFramesPerSecond: rate) }
    if has(.values), scene.isIndeterminate {
      Terminal.tell("an indeterminate bar shows no value, so its values are all alike; use --phases for its loop")
    }
    if has(.phases), scene.period == nil {
      Terminal.tell("nothing in this scene moves with time, so its phases are all alike; try --indeterminate")
    }
    return try value(.range) { try frames.limited(to: Self.range($0)) } ?? frames
  }

  /// Returns the frames for the `frames` and `sheet` commands. The default is every whole percentage, or one loop of an
  /// indeterminate bar.
  func frames(of scene: Scene) throws -> FrameSequence {
    try frames(of: scene) { rate in
      try scene.isIndeterminate
        ? .demonstration(of: scene, framesPerSecond: rate ?? 30) : .values(101).played(atFramesPerSecond: rate ?? 30)
    }
  }

  private static func range(_ text: String) throws -> ClosedRange<Int> {
    let ends = text.split(separator: "..", omittingEmptySubsequences: false).map { Int($0.trimmed) }
    guard ends.count == 2, let first = ends[0], let last = ends[1], first <= last else {
      throw RetroBarError("\(text.quoted) is not a range; write FIRST..LAST, as in 0..49")
    }
    return first...last
  }
}
