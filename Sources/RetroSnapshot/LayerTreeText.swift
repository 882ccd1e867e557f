/// A scene's layers at one moment, as lines of text.
struct LayerTreeText {
  /// How the first line starts. A layer's cannot, for its kind is followed by its name or its frame.
  private static let opening: String = "scene color="

  /// With the bar's colours and what each label shows.
  let whole: String
  /// Without those, as releases up to 1.1 wrote it.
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

  /// The lines that a golden lacks or has too many, or nothing if it matches. It is held to the form that it is in.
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
