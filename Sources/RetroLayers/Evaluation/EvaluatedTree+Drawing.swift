// Turns the layers into a `Drawing`. Layers that cannot be seen are skipped, so they record no dependences and do not
// make a live bar redraw.
extension EvaluatedTree {
  /// Draws all the top-level layers. Consecutive clipped layers are clipped to the outline as one group, so that the
  /// edge is antialiased only once.
  func wholeBar() throws -> Drawing {
    try cached(.bar) {
      var parts: [Drawing] = []
      var run: [Drawing] = []
      run.reserveCapacity(tree.roots.count)
      for index in tree.roots {
        let drawing: Drawing = try layer(index, as: .picture)
        if tree.nodes[index].isClipped {
          run.append(drawing)
        } else {
          parts += [Drawing.group(run).masked(by: outline), drawing]
          run = []
        }
      }
      let last: Drawing = Drawing.group(run).masked(by: outline)
      return parts.isEmpty ? last : .group(parts + [last])
    }
  }

  /// Draws one layer with its descendants and its copies.
  func layer(_ index: Int, as role: Role) throws -> Drawing {
    try cached(.layer(index, role)) {
      let node: LayerTree.Node = tree.nodes[index]
      guard node.layer.visibility.includes(indeterminate: root.isIndeterminate),
        isSelected(index, as: role, { ($0.contents + $0.shadows).contains(where: tree.nodes[$1].subtree.contains) })
      else { return .empty }
      return try node.isWithinTransform ? transformed(index, as: role) : untransformed(index, as: role)
    }
  }

  /// Draws the layer's body over its shadow and applies its opacity, but not its transform or copies.
  func untransformed(_ index: Int, as role: Role) throws -> Drawing {
    let node: LayerTree.Node = tree.nodes[index]
    let context: LayerContext = context(of: index, as: role)
    let opacity: Double = node.opacity(in: context)
    guard opacity > 0 else { return Drawing(content: .faded(.empty, opacity: 0)) }
    var drawing: Drawing = try body(of: index, as: role, in: context)
    if node.shadowDepth > 0, isSelected(index, as: role, { $0.shadows.contains($1) }),
      let shadow = node.shadow(in: context)
    {
      drawing = .group([placed(try cast(shadow, by: index), of: index, as: role), drawing])
    }
    // A keyed opacity keeps its `faded` node even at 1. The drawing's structure then stays the same, so the compositor
    // can reuse what it has cached below that node.
    return node.hasKeyedOpacity ? Drawing(content: .faded(drawing, opacity: opacity)) : drawing.withOpacity(opacity)
  }

  /// One layer's own content, without its sublayers and its mask.
  func content(of index: Int, as role: Role) throws -> Drawing {
    try content(of: index, as: role, in: context(of: index, as: role))
  }

  private func content(of index: Int, as role: Role, in context: LayerContext) throws -> Drawing {
    try cached(.content(index, role)) {
      guard tree.nodes[index].drawsOwnCorners else { return try freshContent(of: index, as: role, in: context) }
      var rounded: LayerContext = context
      rounded.frameRadius = tree.nodes[index].cornerRadius(in: context)
      return try freshContent(of: index, as: role, in: rounded)
    }
  }

  private func freshContent(of index: Int, as role: Role, in context: LayerContext) throws -> Drawing {
    var content: Recorded<any ProgressAnimatable> = recorder.record { tree.nodes[index].content(in: context) }
    var drawing: Recorded<Drawing> = try reportingErrors(inLayer: index) {
      try recorder.record { try checkedDrawing(of: content.value, in: context) }
    }
    if drawing.dependence.inputs.contains(.timeReadByLayer) {
      drawing.dependence.inputs.remove(.timeReadByLayer)
      if content.value.period == nil, !context.progress.isIndeterminate { layerWithoutPeriod = index }
      drawing.dependence.formUnion(content.value.motion(in: context))
    } else if !drawing.dependence.inputs.contains(.time), content.dependence.constantUntil.isFinite,
      isAlwaysEmpty(index, in: context)
    {
      content.dependence.constantUntil = .infinity
    }
    drawing.dependence.formUnion(content.dependence)
    return placed(recorder.read(drawing), of: index, as: role)
  }

  /// Returns a mask in the shape of the layer's rounded frame, or nil if the corner radius is 0.
  func corners(of index: Int, as role: Role, in context: LayerContext) -> Drawing? {
    let radius: Double = tree.nodes[index].cornerRadius(in: context)
    guard radius > 0 else { return nil }
    var context: LayerContext = context
    // Only a capsule extends past the outline. With a finite radius, an edge on the outline is antialiased twice.
    // The golden images depend on that.
    context.bleeds = context.bleeds && radius.isInfinite
    let frame: Rect = context.frame
    return placed(context.mask(frame, cornerRadius: min(radius, frame.width / 2)), of: index, as: role)
  }

  func checkedDrawing(of content: any ProgressAnimatable, in context: LayerContext) throws -> Drawing {
    var validator: DrawingValidator = DrawingValidator(for: context.bar)
    try validator.validate(context.place.value)
    let drawing: Drawing = try content.drawing(in: context)
    try validator.validate(drawing)
    mostPartsOfLayer = max(mostPartsOfLayer, validator.parts)
    return drawing
  }

  /// Draws the content under the sublayers, clipped by the rounded corners and the mask.
  private func body(of index: Int, as role: Role, in context: LayerContext) throws -> Drawing {
    let node: LayerTree.Node = tree.nodes[index]
    let mask: Drawing? = try node.mask.map { try layer($0, as: role) }
    guard mask?.isBlank != true else { return .empty }
    let corners: Drawing? = corners(of: index, as: role, in: context)
    guard corners?.isBlank != true else { return .empty }
    let hasContent: Bool = isSelected(index, as: role) { $0.contents.contains($1) }
    var drawing: Drawing = try hasContent ? content(of: index, as: role, in: context) : .empty
    if let corners, node.drawsOwnCorners {
      let sublayers: [Drawing] = try node.sublayers.map { try layer($0, as: role) }
      if !sublayers.isEmpty { drawing = .group([drawing, .group(sublayers).masked(by: corners)]) }
      return mask.map(drawing.masked) ?? drawing
    }
    if !node.sublayers.isEmpty {
      var stack: [Drawing] = []
      stack.reserveCapacity(node.sublayers.count + 1)
      // Omitting a group's empty content lets a group of one shape collapse to that shape, which is a much faster mask.
      if !node.isPlainGroup { stack.append(drawing) }
      for sublayer in node.sublayers { stack.append(try layer(sublayer, as: role)) }
      drawing = .group(stack)
    }
    if let corners { drawing = drawing.masked(by: corners) }
    if let mask { drawing = drawing.masked(by: mask) }
    return drawing
  }

  private func cast(_ shadow: Layer.Shadow, by index: Int) throws -> Drawing {
    let context: LayerContext = context(of: index, as: .unplaced)
    try reportingErrors(inLayer: index) { try shadow.check(in: context) }
    var move: BarPlacement = BarPlacement()
    move.offset = context.bar.placement.unapply(toVector: shadow.offset)
    let caster: Drawing = try body(of: index, as: .unplaced, in: context).mapped(by: move)
    let color: Color = shadow.color.resolved(in: context)
    return Drawing(content: .shadow(caster, color: color, blur: shadow.blur, offset: move.offset))
  }

  private func placed(_ drawing: Drawing, of index: Int, as role: Role) -> Drawing {
    role == .picture && !tree.nodes[index].isWithinTransform ? drawing.mapped(by: placement) : drawing
  }

  /// Whether the layer's frame is empty and its content draws nothing at, or halfway between, any of its stops.
  private func isAlwaysEmpty(_ index: Int, in context: LayerContext) -> Bool {
    guard context.place.value.isEmpty else { return false }
    context.recorder.add(context.place.dependence)
    let layer: Layer = tree.nodes[index].layer
    return [0, 0.5].flatMap { layer.keyedContent.samples(of: layer.content, beyondBy: $0) }.allSatisfy {
      (try? checkedDrawing(of: $0.owner, in: context)) == .empty
    }
  }

  /// Whether the selection includes this part of a layer. Masks and shadow casters are always drawn in full.
  private func isSelected(_ index: Int, as role: Role, _ isIn: (Selection, _ number: Int) -> Bool) -> Bool {
    guard let selection, role == .picture, !tree.nodes[index].isInMask else { return true }
    return isIn(selection, tree.nodes[index].declaredIndex)
  }
}

extension ProgressAnimatable {
  /// Returns the dependence on time of content that has read the time: when it next changes, and its period.
  fileprivate func motion(in context: LayerContext) -> Dependence {
    let time: Double = context.moment.time
    // Indeterminate content with no period of its own is assumed to follow the marquee.
    guard period != nil || !context.progress.isIndeterminate else { return context.bar.marqueeDependence(at: time) }
    guard let period else { return Dependence(inputs: .time, constantUntil: nextChange(after: time) ?? time) }
    return Dependence(inputs: .time, constantUntil: nextChange(after: time) ?? .infinity, period: period)
  }
}

extension Layer.Shadow {
  func check(in context: LayerContext) throws {
    try reportingErrors(in: "shadow") {
      var validator: DrawingValidator = DrawingValidator(for: context.bar)
      try validator.validate(.shadow(of: .empty, color: color.resolved(in: context), blur: blur))
      // The offsets of nested shadows add up, so check the offset as if at the deepest nesting.
      let reach: Point = offset * Double(Limits.nestedShadows)
      try validator.validate(Rect(x: reach.x, y: reach.y, width: 0, height: 0))
    }
  }
}
