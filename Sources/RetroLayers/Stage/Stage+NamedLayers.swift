// What a host asks of one layer, and does to it, perhaps in every frame.
extension Stage {
  /// The frame of a named layer, of the track or of the fill, in the picture's points and before any transform.
  package func frame(ofLayer name: String, at moment: Moment) throws -> Rect {
    _ = try composition(at: moment)
    switch name.folded {
    case Pin.Target.track.name: return bar.placement.place(bar.track)
    case Pin.Target.fill.name: return bar.placement.place(layers.root.fill)
    default: return bar.placement.place(layers.context(of: try number(ofLayer: name), as: .bare).frame)
    }
  }

  /// Gives a label another text, here and in `scene`, with nothing else prepared again. If it throws, nothing has changed.
  ///
  /// Whether a font can draw the text is for `checkText` to say.
  package func setText(
    _ text: String, ofLayer name: String, in scene: inout Scene, checkText: (TextRun) throws -> Void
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
    // A label that shows the value is hidden under a marquee, and would go unchecked.
    context.progress.isIndeterminate = false
    try layers.reportingErrors(inLayer: number) {
      try layer.validateContent()
      let content: any ProgressAnimatable = layer.contentTracks.settling(label, in: context)
      try layers.checkedDrawing(of: content, in: context).textRuns.forEach(checkText)
    }
    layers.replaceContent(of: number, withThatOf: layer)
    moment = nil
    let path: [Int] = layers.tree.path(to: number)
    scene.layers[path[0]].replace(at: path.dropFirst(), with: layer)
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
