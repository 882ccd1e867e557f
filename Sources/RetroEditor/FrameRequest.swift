import RetroExport

/// The frame that the page wants to show: the equivalent of `--value`, `--time`, `--set` and `--step` in
/// `retrobar render`.
struct FrameRequest: Decodable {
  /// An instant change of the value, made by the page's Hit or Heal button.
  struct Jump: Decodable {
    let at: Double
    let value: Double
  }

  /// The starting value, or nil to play the scene's own timeline.
  let value: Double?
  let time: Double
  let settings: [String: Double]
  let jumps: [Jump]

  /// Returns the scene with `settings` applied to its named values. Unknown names are ignored, because an edit may just
  /// have removed them.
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

  /// The command-line options that reproduce `value` and `jumps`.
  func valueOptions(for scene: Scene) -> [String] {
    // Passing `--value` would turn off the marquee of a theme that is indeterminate by default.
    guard let value, !scene.isIndeterminate else { return [] }
    return ["--value", value.plain] + jumps.flatMap { ["--step", "\($0.at.plain):\($0.value.plain):0"] }
  }

  func settingOptions(for scene: Scene) -> [String] {
    scene.values.keys.sorted().flatMap { name in settings[name].map { ["--set", "\(name)=\($0.plain)"] } ?? [] }
  }
}
