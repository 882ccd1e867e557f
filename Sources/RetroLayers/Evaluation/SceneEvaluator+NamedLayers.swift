// Queries and changes of a single named layer. A host may call these in every frame.
extension SceneEvaluator {
  /// The frame of a named layer or of a part of the bar, in the picture's points and before any transform.
  package func frame(ofLayer name: String, at moment: Moment) throws -> Rect {
    // Always lay out for this moment: a layer that draws nothing can move while the cached composition stays valid.
    if self.moment != moment { try move(to: moment) }
    let parts: [String: Rect] = ["bar": bar.bounds, "track": bar.track, "fill": layers.root.fill]
    if let part = parts[name.normalized] { return bar.placement.apply(to: part) }
    return bar.placement.apply(to: layers.context(of: try number(ofLayer: name), as: .unplaced).frame)
  }

  /// Changes a label's text without rebuilding the evaluator. If it throws, nothing has changed.
  ///
  /// `checkText` should throw if the font cannot draw a text run.
  package func setText(
    _ text: String, ofLayer name: String, checkText: (TextRun) throws -> Void
  ) throws {
    let number: Int = try number(ofLayer: name)
    var layer: Layer = layers.tree.nodes[number].layer
    var label: LabelLayer = try layer.content(as: LabelLayer.self)
    guard label.text != text || layer.keyedContent["text"] != nil else { return }
    label.text = text
    layer.content = label
    layer.keyedContent["text"] = nil
    if !layers.isLaidOut { try move(to: Moment(value: 0, time: 0)) }
    var context: LayerContext = layers.context(of: number, as: .unplaced)
    try layers.reportingErrors(inLayer: number) {
      try layer.validateContent()
      // A label's numbers are longest at value 0 or value 1, so check both.
      for end in label.template.showsValue(hasRange: true) ? [0.0, 1] : [0] {
        context.progress = LayerProgress(own: Recorded(value: end), else: context.progress, in: bar)
        let content: any ProgressAnimatable = layer.keyedContent.resolving(label, in: context)
        try layers.checkedDrawing(of: content, in: context).textRuns.forEach(checkText)
      }
    }
    layers.replaceContent(of: number, withThatOf: layer)
    moment = nil
    scene.layers = layers.tree.layers
  }

  private func number(ofLayer name: String) throws -> Int {
    let declared: ArraySlice<LayerTree.Node> = layers.tree.declared
    if let exact = declared.firstIndex(where: { $0.layer.name == name }) { return exact }
    let named: [Int] = declared.indices.filter { declared[$0].layer.name != nil }
    return try named.element(named: name, "layer") { declared[$0].layer.name?.trimmed ?? "" }
  }
}
