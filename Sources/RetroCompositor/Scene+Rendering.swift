import RetroLayers

extension Scene {
  /// Renders one frame. For many frames, a ``Compositor`` that you keep is faster.
  public func bitmap(at moment: Moment) throws -> Bitmap {
    try Compositor().bitmap(of: self, at: moment)
  }

  /// Renders one frame, with the named values at the scene's initial settings.
  public func bitmap(value: Double, time: Double = 0) throws -> Bitmap {
    try bitmap(at: Moment(value: value, time: time))
  }

  /// Returns one line for each thing that will draw, but probably not as meant, such as a label that is cut off.
  ///
  /// Each line names the cause and the fix. A scene that cannot be drawn throws when it is rendered, and may have no
  /// warning.
  public func warnings() -> [String] {
    warnings(at: Moment(value: 1, time: time))
  }

  /// Returns the general warnings, the warnings for this moment, and a warning for each value that the moment names but
  /// nothing in the scene reads.
  public func warnings(at moment: Moment) -> [String] {
    warnings(at: [moment] + sampleMoments, givenValues: Set(moment.named.keys))
  }

  /// The warnings for a host that can set any of the named values.
  package var allWarnings: [String] { warnings(at: sampleMoments) }

  private var sampleMoments: [Moment] { [0, 0.5, 1].map { Moment(value: $0, time: time) } }

  /// If `givenValues` is nil, every value that the scene declares counts as given, because each has an initial setting.
  package func warnings(at moments: [Moment], givenValues: Set<String>? = nil) -> [String] {
    guard let raster = try? raster() else { return [] }
    let viewport = Viewport(raster, workspace: Workspace(budget: 0))
    var lines: [String] = likelyMistakes(givenValues: givenValues ?? Set(values.keys.map(\.normalized)))
    var named: Set<String> = []
    let evaluator: SceneEvaluator? = try? SceneEvaluator(self)
    for (layer, run, room) in moments.reversed().flatMap({ (try? evaluator?.visibleTexts(at: $0)) ?? [] }) {
      guard let ink = try? PlacedText(run, in: viewport).ink, !ink.isEmpty, run.color.alpha > 0 else { continue }
      let excess = max(room.x - ink.x, room.y - ink.y, ink.maxX - room.maxX, ink.maxY - room.maxY)
      guard excess * scale > 0.75, named.insert(layer).inserted else { continue }
      lines.append(
        "the label \(run.visibleString.quoted) of layer \(layer) is cut off: it takes \(ink.width.rounded(.up).plain) × \(ink.height.rounded(.up).plain) points; "
          + "lower its fontSize, set shrinks or rotation, or make room")
    }
    return lines
  }
}
