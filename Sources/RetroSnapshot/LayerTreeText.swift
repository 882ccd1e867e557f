/// A scene's layers at one moment, as lines of text.
struct LayerTreeText {
  /// The prefix of the first line. No layer's line starts this way, because a kind is followed by a name or a frame.
  private static let opening: String = "scene color="

  /// The full text, including the bar's colours and each label's text.
  let whole: String
  /// The text without the bar's colours and the labels' text, which is the format of goldens from releases up to 1.1.
  private let layersAlone: String

  init(_ scene: Scene, at moment: Moment) throws {
    let lines: [String] = try scene.resolvedLayers(at: moment).map { layer in
      let words: [String?] = [
        layer.isMask ? "mask" : nil, layer.kind, layer.name?.quoted, "(\(layer.frame.brief))",
        layer.isShown ? nil : "hidden",
      ]
      return String(repeating: "  ", count: layer.depth)
        + (words.compactMap { $0 } + layer.resolvedKeys).joined(separator: " ")
    }
    let evaluator: SceneEvaluator = try SceneEvaluator(scene)
    let colors: (progress: Color, track: Color) = try evaluator.colors(at: moment)
    let texts: [String] = try evaluator.textsOfEachLayer(at: moment).map { $0.map { " shows=\($0.quoted)" }.joined() }
    layersAlone = lines.map { $0 + "\n" }.joined()
    whole =
      "\(Self.opening)\(colors.progress.hex.quoted) trackColor=\(colors.track.hex.quoted)\n"
      + zip(lines, texts).map { $0 + $1 + "\n" }.joined()
  }

  /// Returns a line diff against a golden, or an empty string if it matches. A golden in the older format is compared
  /// with the text in that format.
  ///
  /// A golden that was checked out with other line ends or a byte-order mark still matches.
  func changes(from golden: [UInt8]) -> String {
    let old: Substring = String(decoding: golden, as: UTF8.self).trimmingPrefix("\u{FEFF}")
    let new: String = old.hasPrefix(Self.opening) ? whole : layersAlone
    let changes = new.split(whereSeparator: \.isNewline).difference(from: old.split(whereSeparator: \.isNewline))
    return (changes.removals + changes.insertions).map { change in
      switch change {
      case .remove(let offset, let line, _): "\n- \(offset + 1): \(line)"
      case .insert(let offset, let line, _): "\n+ \(offset + 1): \(line)"
      }
    }.joined()
  }
}
