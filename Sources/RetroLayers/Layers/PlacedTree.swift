/// A layer tree at one moment. This is where layers become a `Drawing`.
struct PlacedTree {
  let tree: LayerTree
  let nodes: [LayerTree.Node]
  let frames: [Rect]
  let context: LayerContext

  /// The whole bar. Neighbouring layers are cut by the outline together, so that its edge is softened once.
  func drawing() throws -> Drawing {
    var (parts, run): ([Drawing], [Drawing]) = ([], [])
    run.reserveCapacity(tree.roots.count)
    let stills = try tree.stillDrawings(of: self)
    for (place, root) in tree.roots.enumerated() {
      let isClipped = nodes[root].layer.isClipped
      let drawing = try stills.drawings[place] ?? drawing(of: root, bleeds: isClipped)
      guard !isClipped else {
        run.append(drawing)
        continue
      }
      parts += [Drawing.group(run).clipped(to: context.bar.outline), drawing]
      run = []
    }
    let last = Drawing.group(run).clipped(to: context.bar.outline)
    return parts.isEmpty ? last : .group(parts + [last])
  }

  /// One layer with all that is in it. If the outline will cut it, it `bleeds` over that.
  func drawing(of index: Int, bleeds: Bool) throws -> Drawing {
    guard nodes[index].layer.visibility.includes(indeterminate: context.isIndeterminate) else { return .empty }
    var drawing = try body(of: index, bleeds: bleeds)
    if nodes[index].shadowDepth > 0, let shadow = nodes[index].layer.shadow {
      drawing = .group([try cast(shadow, by: bleeds ? body(of: index, bleeds: false) : drawing, of: index), drawing])
    }
    let opacity = nodes[index].layer.opacity
    return nodes[index].fades ? Drawing(content: .faded(drawing, opacity: opacity)) : drawing.withOpacity(opacity)
  }

  /// One layer's own content, without its sublayers and its mask.
  func content(of index: Int, bleeds: Bool) throws -> Drawing {
    try reportingErrors(in: "layer \(nodes.title(of: index))") {
      var validator = DrawingValidator(scale: context.scale)
      try validator.validate(frames[index])
      let drawing = try nodes[index].layer.content.drawing(in: context(of: index, bleeds: bleeds))
      try validator.validate(drawing)
      if !validator.files.isEmpty { tree.noteDrawing(files: validator.files) }
      return drawing
    }
  }

  func rounding(_ drawing: Drawing, of index: Int, bleeds: Bool) -> Drawing {
    let (radius, frame) = (nodes[index].layer.cornerRadius, frames[index])
    guard radius > 0 else { return drawing }
    // Stored goldens hold the edge that a numbered radius softens a second time.
    return drawing.masked(
      by: context(of: index, bleeds: bleeds && radius.isInfinite).mask(
        frame, cornerRadius: min(radius, frame.width / 2)))
  }

  private func body(of index: Int, bleeds: Bool) throws -> Drawing {
    var drawing = try content(of: index, bleeds: bleeds)
    if !nodes[index].sublayers.isEmpty {
      var stack: [Drawing] = []
      stack.reserveCapacity(nodes[index].sublayers.count + 1)
      stack.append(drawing)
      for sublayer in nodes[index].sublayers { stack.append(try self.drawing(of: sublayer, bleeds: bleeds)) }
      drawing = .group(stack)
    }
    drawing = rounding(drawing, of: index, bleeds: bleeds)
    return try nodes[index].mask.map { drawing.masked(by: try self.drawing(of: $0, bleeds: bleeds)) } ?? drawing
  }

  private func cast(_ shadow: Layer.Shadow, by caster: Drawing, of index: Int) throws -> Drawing {
    let color = shadow.color.resolved(in: context)
    try reportingErrors(in: "layer \(nodes.title(of: index)): shadow") {
      var validator = DrawingValidator(scale: context.scale)
      try validator.validate(.shadow(of: .empty, color: color, blur: shadow.blur))
      try validator.validate(Rect(x: 4 * shadow.offset.x, y: 4 * shadow.offset.y, width: 0, height: 0))
    }
    var move = Placement()
    move.offset = context.bar.placement.unplace(vector: shadow.offset)
    return .shadow(of: caster.mapped(by: move), color: color, blur: shadow.blur)
  }

  private func context(of index: Int, bleeds: Bool) -> LayerContext {
    var own = context
    (own.frame, own.bleeds) = (frames[index], bleeds)
    if let (value, fill) = nodes[index].ownValue { (own.value, own.fill, own.isIndeterminate) = (value, fill, false) }
    return own
  }
}
