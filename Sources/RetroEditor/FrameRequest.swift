import RetroExport

/// The frame that the page wants to show: the equivalent of `--value`, `--time`, `--set` and `--step` in
/// `retrobar render`.
struct FrameRequest: Decodable {
  /// An instant change, made by the page's Hit or Heal button or by firing an effect.
  struct Jump: Decodable {
    let at: Double
    let value: Double
    /// The effect that is fired, or nil for the main value.
    let name: String?
  }

  /// The starting value, or nil to play the scene's own timeline.
  let value: Double?
  let time: Double
  /// A number or a state for each named value that the user has set.
  let settings: [String: String]
  let jumps: [Jump]
  /// The picture's length along the bar, while the user tries another than the document's.
  let length: Double?
  /// The screen's pixels for each pixel of the picture.
  let magnification: Double?

  /// Returns the scene with `settings` and `length` applied. Unknown names and states are ignored, because an edit may
  /// just have removed them.
  func applied(to original: Scene) -> Scene {
    var scene = original
    for (name, start) in settings { try? scene.setStart(parsing: start, ofValueNamed: name) }
    if let length {
      if scene.direction == .up || scene.direction == .down {
        scene.size.height = length
      } else {
        scene.size.width = length
      }
    }
    return scene
  }

  func playback(in scene: Scene) throws -> Playback {
    let steps: [Timeline.Step] = jumps(in: scene).map { jump in
      var step: Timeline.Step = Timeline.Step(at: jump.at, to: jump.value, duration: 0)
      step.name = jump.name
      return step
    }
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
    guard let value else { return [] }
    // Passing `--value` would turn off the marquee of a theme that is indeterminate by default.
    return (scene.isIndeterminate ? [] : ["--value", value.plain])
      + jumps(in: scene).flatMap { ["--step", "\($0.at.plain):\($0.name.map { $0 + "=" } ?? "")\($0.value.plain):0"] }
  }

  func settingOptions(for original: Scene) -> [String] {
    var scene: Scene = original
    return settings.sorted(by: <).flatMap { name, start in
      (try? scene.setStart(parsing: start, ofValueNamed: name)) == nil ? [] : ["--set", "\(name)=\(start)"]
    }
  }

  private func jumps(in scene: Scene) -> [Jump] {
    jumps.filter { $0.name.map(scene.values.keys.contains) ?? !scene.isIndeterminate }
  }
}
