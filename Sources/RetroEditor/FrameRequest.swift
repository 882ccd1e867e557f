import RetroExport

/// Which frame the page shows. It says what `retrobar render` is told by `--value`, `--time`, `--set` and `--step`.
struct FrameRequest: Decodable {
  /// A hit or a heal.
  struct Jump: Decodable {
    let at: Double
    let value: Double
  }

  /// Where the value starts, or nil to play the scene's own timeline.
  let value: Double?
  let time: Double
  let settings: [String: Double]
  let jumps: [Jump]

  /// The scene with its named values set. A name that an edit has just removed is passed over.
  func applied(to original: Scene) -> Scene {
    var scene = original
    for (name, start) in settings { try? scene.setStart(start, ofValueNamed: name) }
    return scene
  }

  func playback(in scene: Scene) throws -> Playback {
    let steps = jumps.map { Timeline.Step(at: $0.at, to: $0.value, duration: 0) }
    return try Playback(value.map { try Timeline(start: $0, steps: steps) } ?? scene.timeline(), in: scene)
  }

  func moment(in scene: Scene, at time: Double) throws -> Moment {
    guard value == nil else { return try playback(in: scene).moment(at: time) }
    var timed = scene
    timed.time = time
    return try timed.stillMoment()
  }

  /// The options that choose the same values.
  func valueOptions(for scene: Scene) -> [String] {
    // A value would end the marquee of a theme that starts with one.
    guard let value, !scene.isIndeterminate else { return [] }
    return ["--value", value.plain] + jumps.flatMap { ["--step", "\($0.at.plain):\($0.value.plain):0"] }
  }

  func settingOptions(for scene: Scene) -> [String] {
    scene.values.keys.sorted().flatMap { name in settings[name].map { ["--set", "\(name)=\($0.plain)"] } ?? [] }
  }
}
