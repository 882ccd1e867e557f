extension Scene {
  /// What is probably a slip, as far as the layers alone can tell.
  package var slips: [String] {
    var lines = origin.warnings
    if let track = try? Bar(self).track, min(track.width, track.height) * scale < 0.5 {
      lines.append(
        "the border leaves no track at this size, so every value looks alike; lower \(Setting.named("borderWidth", flag: "--border-width")), or raise \(Setting.named("size", flag: "--size"))"
      )
    }
    let nodes = (try? tree.get().nodes) ?? []
    for (index, node) in nodes.enumerated() {
      guard let label = node.layer.content as? LabelLayer else { continue }
      let texts = node.layer.contentTracks["text"]?.stops.compactMap { $0 as? String } ?? [label.text]
      guard let (word, needsRange) = texts.lazy.flatMap({ LabelTemplate($0).strayWords(hasRange: range != nil) }).first
      else { continue }
      let advice =
        needsRange
        ? "give the scene a \"range\", such as [0, 120]"
        : "the placeholders are {percent}, {value}, {remaining}, {min} and {max}, with :0 to :6 or :clock"
      lines.append("layer \(nodes.title(of: index)) shows \(word.quoted) as it is; \(advice)")
    }
    return lines
  }

  package func lettering(at moment: Moment) throws -> [(layer: String, run: TextRun, room: Rect)] {
    try Stage(self).lettering(at: moment)
  }

  /// The first key that changes with the value, for a message.
  package var keyFollowingValue: String? {
    if let track = tracks.all.first(where: \.timing.followsValue) { return "the scene's \(track.key)" }
    guard let tree = try? tree.get() else { return nil }
    for (index, node) in tree.nodes.enumerated() where node.layer.timings.contains(where: \.followsValue) {
      guard tree.lineage(of: index).allSatisfy({ tree.nodes[$0].layer.visibility.includes(indeterminate: false) })
      else { continue }
      let key =
        node.layer.contentTracks.all.first(where: \.timing.followsValue)?.key
        ?? node.layer.tracks.all.first(where: \.timing.followsValue)?.key
      return "\(key.map { "the \($0)" } ?? "a key") of layer \(tree.nodes.title(of: index))"
    }
    return nil
  }
}

extension Timing {
  fileprivate var followsValue: Bool { axis == .byValue && positions.count > 1 }
}
