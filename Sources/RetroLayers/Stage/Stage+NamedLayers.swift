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

  /// Gives a label another text, with nothing else prepared again. If it throws, nothing has changed.
  ///
  /// Whether a font can draw the text is for `checkText` to say.
  package func setText(
    _ text: String, ofLayer name: String, checkText: (TextRun) throws -> Void
  ) throws {
    let number: Int = try number(ofLayer: name)
    var layer: Layer = layers.tree.nodes[number].layer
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
    scene.layers = layers.tree.layers
  }

  private func number(ofLayer name: String) throws -> Int {
    let written: ArraySlice<LayerTree.Node> = layers.tree.written
    if let exact = written.firstIndex(where: { $0.layer.name == name }) { return exact }
    let named: [Int] = written.indices.filter { written[$0].layer.name != nil }
    return try named.element(named: name, "layer") { written[$0].layer.name?.trimmed ?? "" }
  }
}
