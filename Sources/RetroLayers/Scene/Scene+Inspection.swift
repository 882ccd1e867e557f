extension Scene {
  /// What is probably a slip, as far as the layers alone can tell.
  package var slips: [String] {
    var lines = origin.warnings
    if let track = try? Bar(self).track, min(track.width, track.height) * scale < 0.5 {
      lines.append(
        "the border leaves no track at this size, so every value looks alike; lower --border-width (borderWidth), or raise --size"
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

  /// Each line of text that shows, and the part of the picture in which it can.
  package func lettering(at moment: Moment) throws -> [(layer: String, run: TextRun, room: Rect)] {
    let placed = try tree.get().placed(in: context(at: moment))
    let (bar, page) = (placed.context.bar, Rect(x: 0, y: 0, width: size.width, height: size.height))
    return try placed.nodes.indices.filter(placed.isShown).flatMap { index in
      let rounded = placed.lineage(of: index).filter { placed.nodes[$0].layer.cornerRadius > 0 }.map {
        placed.frames[$0]
      }
      let room = (rounded + (placed.isCutByOutline(index) ? [bar.bounds] : [])).reduce(page) {
        $0.intersection(bar.placement.place($1))
      }
      return try placed.content(of: index, bleeds: false).mapped(by: bar.placement).textRuns.map {
        (placed.nodes.title(of: index), $0, room)
      }
    }
  }

  /// The first key that changes with the value, for a message.
  package var keyFollowingValue: String? {
    if let track = tracks.all.first(where: \.timing.followsValue) { return "the scene's \(track.key)" }
    guard let placed = try? tree.get().placed(in: context(at: Moment(value: 0, time: 0))) else { return nil }
    for (index, node) in placed.tree.nodes.enumerated() where node.layer.timings.contains(where: \.followsValue) {
      guard placed.lineage(of: index).allSatisfy({ placed.nodes[$0].layer.visibility.includes(indeterminate: false) })
      else { continue }
      let key =
        node.layer.contentTracks.all.first(where: \.timing.followsValue)?.key
        ?? node.layer.tracks.all.first(where: \.timing.followsValue)?.key
      return "\(key.map { "the \($0)" } ?? "a key") of layer \(placed.nodes.title(of: index))"
    }
    return nil
  }
}

extension Timing {
  fileprivate var followsValue: Bool { axis == .byValue && positions.count > 1 }
}

extension PlacedTree {
  fileprivate func isShown(_ index: Int) -> Bool {
    lineage(of: index).allSatisfy {
      nodes[$0].layer.opacity > 0 && nodes[$0].layer.visibility.includes(indeterminate: context.isIndeterminate)
    }
  }
}
