// Queries about individual layers, for tools and messages. None of them runs in every frame.
extension SceneEvaluator {
  /// Draws each keyed layer at each of its stops, so that errors surface at load time instead of during playback.
  ///
  /// `checkText` should throw if the font cannot draw a text run.
  package func validateStops(checkText: (TextRun) throws -> Void = { _ in }) throws {
    let keyed: [Int] = layers.tree.declared.indices.filter {
      !layers.tree.nodes[$0].layer.timings.isEmpty && isShown($0)
    }
    guard !keyed.isEmpty, (try? move(to: Moment(value: 1, time: 0))) != nil else { return }
    // Limit the total number of parts drawn. The largest allowed scene would otherwise take minutes to check.
    var budget: Int = 1_000_000
    for index in keyed {
      let layer: Layer = layers.tree.nodes[index].layer
      var context: LayerContext = layers.context(of: index, as: .unplaced)
      try layers.reportingErrors(inLayer: index) {
        for shadow in layer.shadowSamples { try shadow.check(in: context) }
        for sample in layer.keyedContent.samples(of: layer.content) where budget > 0 {
          context.progress = LayerProgress(own: Recorded(value: sample.value), else: context.progress, in: bar)
          try reportingErrors(in: sample.title) {
            try layers.checkedDrawing(of: sample.owner, in: context).textRuns.forEach(checkText)
          }
          budget -= layers.mostPartsOfLayer
        }
      }
    }
  }

  /// Returns each visible text run, with the area of the picture that it is clipped to.
  package func visibleTexts(at moment: Moment) throws -> [(layer: String, run: TextRun, room: Rect)] {
    try move(to: moment)
    let nodes: [LayerTree.Node] = layers.tree.nodes
    let page: Rect = Rect(x: 0, y: 0, width: scene.size.width, height: scene.size.height)
    return try layers.tree.declared.indices.filter(isShown).flatMap {
      index -> [(layer: String, run: TextRun, room: Rect)] in
      var room: Rect = nodes[index].isClipped ? page.intersection(bar.placement.apply(to: bar.bounds)) : page
      for outer in layers.tree.lineage(of: index) {
        let context: LayerContext = layers.context(of: outer, as: .unplaced)
        guard nodes[outer].opacity(in: context) > 0 else { return [] }
        if nodes[outer].cornerRadius(in: context) > 0 {
          room = room.intersection(bar.placement.apply(to: context.frame))
        }
      }
      guard !nodes[index].isWithinTransform else {
        // The clip of transformed text is not computed, so report an unlimited area.
        let upright: Drawing = try layers.content(of: index, as: .unplaced).mapped(by: bar.placement)
        return upright.textRuns.map { (nodes.title(of: index), $0, page.inset(by: -Limits.coordinate)) }
      }
      return try layers.content(of: index, as: .picture).textRuns.map { (nodes.title(of: index), $0, room) }
    }
  }

  /// The text that each layer draws, in the order of ``Scene/resolvedLayers(value:time:)``. A layer
  /// that throws has none.
  package func textsOfEachLayer(at moment: Moment) throws -> [[String]] {
    try move(to: moment)
    return layers.tree.declared.indices.map { index in
      let runs: [TextRun] = isShown(index) ? (try? layers.content(of: index, as: .unplaced).textRuns) ?? [] : []
      return runs.filter { $0.part == .glyphs }.map(\.visibleString)
    }
  }

  /// Each declared layer's frame in the picture, and the combined transform of the layer and its ancestors. The matrix
  /// is nil if it is the identity or degenerate.
  package func placeOfEachLayer(at moment: Moment) throws -> [(frame: Rect, matrix: AffineMatrix?)] {
    try move(to: moment)
    return layers.tree.declared.indices.map { index in
      let matrix: AffineMatrix = layers.pictureMatrix(of: index)
      let frame: Rect = bar.placement.apply(to: layers.context(of: index, as: .unplaced).frame)
      return (frame, matrix == .identity || matrix.isSingular ? nil : matrix)
    }
  }

  /// The map to the picture from the coordinates of a layer's `frame` key, whose origin is the corner of its `within`.
  package func coordinateSpace(ofLayer number: Int, at moment: Moment) throws -> AffineMatrix {
    guard layers.tree.declared.indices.contains(number) else { throw RetroBarError("the picture has no such layer") }
    try move(to: moment)
    var space: AffineMatrix = AffineMatrix.identity
    space.origin = bar.grid.snap(layers.containerOrigin(of: number))
    return bar.placement.apply(to: space)
  }

  /// The bar's fill and track colours at a moment, with any stops evaluated.
  package func colors(at moment: Moment) throws -> (progress: Color, track: Color) {
    try move(to: moment)
    return layers.root.colors.unrecorded
  }

  /// The content of each layer alone, in the order of ``Scene/resolvedLayers(value:time:)``.
  package func compositionsOfEachLayer(at moment: Moment) throws -> [Composition] {
    try move(to: moment)
    return try layers.tree.declared.indices.map { index in
      let content: Drawing = try layers.content(of: index, as: .picture)
      let corners: Drawing? = layers.corners(of: index, as: .picture, in: layers.context(of: index, as: .picture))
      let drawing: Drawing = try layers.placedAlone(corners.map(content.masked) ?? content, of: index)
      return Composition(
        layers.tree.nodes[index].isClipped ? drawing.masked(by: layers.outline) : drawing, raster: raster)
    }
  }

  /// The content of each layer that shows, at the last moment that was drawn.
  package func contentOfEachLayer() -> [(title: String, drawing: Drawing)] {
    guard layers.isLaidOut else { return [] }
    return layers.tree.declared.indices.filter(isShown).compactMap { index in
      try? (title(ofLayer: index), layers.placedAlone(layers.content(of: index, as: .picture), of: index))
    }
  }

  /// Whether the layer and all its ancestors are visible in the bar's mode.
  func isShown(_ index: Int) -> Bool {
    layers.tree.lineage(of: index).allSatisfy {
      layers.tree.nodes[$0].layer.visibility.includes(indeterminate: bar.isIndeterminate)
    }
  }
}
