// What a host asks of one layer, and does to it, perhaps in every frame.
extension Stage {
  /// The frame of a named layer or of a part of the bar, in the picture's points and before any transform.
  package func frame(ofLayer name: String, at moment: Moment) throws -> Rect {
    // A layer that draws nothing can have moved, though the last frame still holds.
    if self.moment != moment { try move(to: moment) }
    let parts: [String: Rect] = ["bar": bar.bounds, "track": bar.track, "fill": layers.root.fill]
    if let part = parts[name.folded] { return bar.placement.place(part) }
    return bar.placement.place(layers.context(of: try number(ofLayer: name), as: .bare).frame)
  }

  /// Gives a label another text, here and in `owner`, with nothing else prepared again. If it throws, nothing has changed.
  ///
  /// Whether a font can draw the text is for `checkText` to say.
  package func setText(
    _ text: String, ofLayer name: String, in owner: inout Scene, checkText: (TextRun) throws -> Void
  ) throws {
    let number: Int = try number(ofLayer: name)
    var layer: Layer = layers.replacements[number] ?? layers.tree.nodes[number].layer
    var label: LabelLayer = try layer.content(as: LabelLayer.self)
    guard label.text != text || layer.contentTracks["text"] != nil else { return }
    label.text = text
    layer.content = label
    layer.contentTracks["text"] = nil
    if !layers.isLaidOut { try move(to: Moment(value: 0, time: 0)) }
    var context: LayerContext = layers.context(of: number, as: .bare)
    try layers.reportingErrors(inLayer: number) {
      try layer.validateContent()
      // Its numbers are longest at one end or the other.
      for end in label.template.showsValue(hasRange: true) ? [0.0, 1] : [0] {
        context.progress = Progress(own: Tracked(value: end), else: context.progress, in: bar)
        let content: any ProgressAnimatable = layer.contentTracks.settling(label, in: context)
        try layers.checkedDrawing(of: content, in: context).textRuns.forEach(checkText)
      }
    }
    layers.replaceContent(of: number, withThatOf: layer)
    moment = nil
    let path: [Int] = layers.tree.path(to: number)
    owner.layers[path[0]].replace(at: path.dropFirst(), with: layer)
  }

  private func number(ofLayer name: String) throws -> Int {
    let written: ArraySlice<LayerTree.Node> = layers.tree.written
    if let exact = written.firstIndex(where: { $0.layer.name == name }) { return exact }
    let named: [Int] = written.indices.filter { written[$0].layer.name != nil }
    return try named.element(named: name, "layer") { written[$0].layer.name?.trimmed ?? "" }
  }
}

extension LayerTree {
  /// The place of a written layer's outermost parent among the scene's layers, and then of each among its parent's children.
  fileprivate func path(to number: Int) -> [Int] {
    lineage(of: number).reversed().map { index in
      let siblings: [Int] = nodes[index].parent.map { nodes[$0].children } ?? roots
      return siblings.firstIndex(of: index) ?? 0
    }
  }
}

extension LayerTree.Node {
  fileprivate var children: [Int] { (mask.map { [$0] } ?? []) + sublayers }
}

extension Layer {
  /// Gives the layer at the end of a path through the children the content of another.
  fileprivate mutating func replace(at path: ArraySlice<Int>, with other: Layer) {
    guard let child = path.first else {
      content = other.content
      contentTracks = other.contentTracks
      return
    }
    guard mask == nil || child > 0 else { return mask?.replace(at: path.dropFirst(), with: other) ?? () }
    sublayers[child - (mask == nil ? 0 : 1)].replace(at: path.dropFirst(), with: other)
  }
}
