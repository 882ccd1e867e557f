// Where layers become a `Drawing`. What cannot show is not looked at, so what it would read keeps nobody awake.
extension EvaluatedTree {
  /// Neighbouring layers are cut by the outline together, so that its edge is softened once.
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

  /// One layer with all that is in it, and its copies.
  func layer(_ index: Int, as role: Role) throws -> Drawing {
    try cached(.layer(index, role)) {
      let node: LayerTree.Node = tree.nodes[index]
      guard node.layer.visibility.includes(indeterminate: root.isIndeterminate),
        isSelected(index, as: role, { ($0.contents + $0.shadows).contains(where: tree.nodes[$1].subtree.contains) })
      else { return .empty }
      return try node.isWithinTransform ? transformed(index, as: role) : untransformed(index, as: role)
    }
  }

  /// The layer's body over its shadow, faded.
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
    // A fade that passes through 1 stays a fade, so that the compositor keeps what it has cached under it.
    return node.fades ? Drawing(content: .faded(drawing, opacity: opacity)) : drawing.withOpacity(opacity)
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
    if drawing.dependence.inputs.contains(.clock) {
      drawing.dependence.inputs.remove(.clock)
      if content.value.period == nil, !context.progress.isIndeterminate { layerWithoutPeriod = index }
      drawing.dependence.formUnion(content.value.motion(in: context))
    } else if !drawing.dependence.inputs.contains(.time), content.dependence.stillUntil.isFinite,
      isAlwaysEmpty(index, in: context)
    {
      content.dependence.stillUntil = .infinity
    }
    drawing.dependence.formUnion(content.dependence)
    return placed(recorder.read(drawing), of: index, as: role)
  }

  /// The mask that a corner radius makes of the frame.
  func corners(of index: Int, as role: Role, in context: LayerContext) -> Drawing? {
    let radius: Double = tree.nodes[index].cornerRadius(in: context)
    guard radius > 0 else { return nil }
    var context: LayerContext = context
    // Only a capsule leaves its edge to the outline. A numbered radius softens that edge a second time.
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

  /// The content under the sublayers, cut by the corners and the mask.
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
      // Without that blank, a group of one shape is a plain shape, which is a far quicker mask.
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

  /// Whether the layer has an empty frame, in which none of its keys makes anything show.
  private func isAlwaysEmpty(_ index: Int, in context: LayerContext) -> Bool {
    guard context.place.value.isEmpty else { return false }
    context.recorder.note(context.place.dependence)
    let layer: Layer = tree.nodes[index].layer
    return [0, 0.5].flatMap { layer.keyedContent.samples(of: layer.content, beyondBy: $0) }.allSatisfy {
      (try? checkedDrawing(of: $0.owner, in: context)) == .empty
    }
  }

  /// Masks and casters are always drawn whole.
  private func isSelected(_ index: Int, as role: Role, _ isIn: (Selection, _ number: Int) -> Bool) -> Bool {
    guard let selection, role == .picture, !tree.nodes[index].isInMask else { return true }
    return isIn(selection, tree.nodes[index].original)
  }
}

extension ProgressAnimatable {
  /// What it means that this content has read the time.
  fileprivate func motion(in context: LayerContext) -> Dependence {
    let time: Double = context.moment.time
    // Without a period of its own, it can only be following the marquee.
    guard period != nil || !context.progress.isIndeterminate else { return context.bar.marqueeDependence(at: time) }
    guard let period else { return Dependence(inputs: .time, stillUntil: nextChange(after: time) ?? time) }
    return Dependence(inputs: .time, stillUntil: nextChange(after: time) ?? .infinity, period: period)
  }
}

extension Layer.Shadow {
  func check(in context: LayerContext) throws {
    try reportingErrors(in: "shadow") {
      var validator: DrawingValidator = DrawingValidator(for: context.bar)
      try validator.validate(.shadow(of: .empty, color: color.resolved(in: context), blur: blur))
      // Shadows within one another add up their offsets.
      let reach: Point = offset * Double(Limits.nestedShadows)
      try validator.validate(Rect(x: reach.x, y: reach.y, width: 0, height: 0))
    }
  }
}
