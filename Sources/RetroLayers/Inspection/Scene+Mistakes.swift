extension Scene {
  /// Returns warnings about probable mistakes that can be found without rendering. `given` holds the normalised names
  /// of the values that the caller sets.
  package func likelyMistakes(givenValues given: Set<String>) -> [String] {
    guard let evaluator = try? SceneEvaluator(self), (try? evaluator.move(to: Moment(value: 1, time: 0))) != nil else {
      return origin.warnings
    }
    var lines: [String] = origin.warnings
    if min(evaluator.bar.track.width, evaluator.bar.track.height) * scale < 0.5 {
      let border: String = Setting.named("borderWidth", flag: "--border-width")
      let size: String = Setting.named("size", flag: "--size")
      lines.append(
        "the border leaves no track at this size, so every value looks alike; lower \(border), or raise \(size)")
    }
    let nodes: [LayerTree.Node] = evaluator.layers.tree.nodes
    for (index, node) in nodes.enumerated() where node.declaredIndex == index {
      let hasFixedValue: Bool =
        evaluator.layers.tree.lineage(of: index).lazy.map { nodes[$0].layer }
        .contains { $0.value != nil && $0.keyedProperties["value"] == nil }
        && evaluator.layers.context(of: index, as: .unplaced).progress.value.dependence.inputs.isEmpty
      let followsOwnValue: Bool = node.layer.timings.contains { $0.followsValue && $0.source == nil }
      if hasFixedValue, followsOwnValue, node.layer.keyedProperties["value"] == nil {
        lines.append(
          "layer \(nodes.title(of: index)) has stops byValue, but its value is a number, which never changes; "
            + "add \"of\": \"bar\" to follow the bar's")
      }
      guard let label = node.layer.content as? LabelLayer else { continue }
      let texts: [String] = node.layer.keyedContent["text"]?.stops.compactMap { $0 as? String } ?? [label.text]
      if let mistake = texts.lazy.compactMap({ LabelTemplate($0).likelyMistake(hasRange: range != nil) }).first {
        lines.append("layer \(nodes.title(of: index)) \(mistake)")
      }
    }
    return lines
      + unreadValues(on: evaluator).filter { given.contains($0.normalized) }.map {
        "no layer or follower reads the value \($0.quoted), so it changes nothing; make it a layer's \"value\", or remove it"
      }
  }

  /// Describes the first property that is keyed by value, for a message.
  package var keyFollowingValue: String? {
    if let keyedProperty = keyedProperties.all.first(where: \.timing.followsValue) {
      return "the scene's \(keyedProperty.key)"
    }
    guard let tree = try? tree.get() else { return nil }
    for (index, node) in tree.nodes.enumerated() where node.layer.timings.contains(where: \.followsValue) {
      guard tree.lineage(of: index).allSatisfy({ tree.nodes[$0].layer.visibility.includes(indeterminate: false) })
      else { continue }
      let key =
        node.layer.keyedContent.all.first(where: \.timing.followsValue)?.key
        ?? node.layer.keyedProperties.all.first(where: \.timing.followsValue)?.key
      return "\(key.map { "the \($0)" } ?? "a key") of layer \(tree.nodes.title(of: index))"
    }
    return nil
  }
}

extension Timing {
  fileprivate var followsValue: Bool { domain == .byValue && positions.count > 1 }
}
