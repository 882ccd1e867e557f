// A layer's transform is either left to a player, or baked into the pictures.
extension ModelBuilder {
  /// Whether a layer's transform is only a move, and nothing outside the layer clips it. A label ignores clips.
  func isMovedByPlayer(_ index: Int, isLabel: Bool) -> Bool {
    let layer: Layer = nodes[index].layer
    guard let transform = layer.transform, layer.copies == nil, layer.keyedProperties["transform"] == nil,
      transform.scale == Point(x: 1, y: 1), transform.rotate == 0,
      transform.keyedProperties.all.allSatisfy({ $0.key == "move" }), bar.bar.placement.slope == 0
    else { return false }
    let isWhole: Bool = (try? move(of: index)).map { $0.along.isWhole && $0.across.isWhole } ?? false
    return isWhole && (isLabel || !nodes[index].isClipped && hasPlainAncestors(index))
  }

  /// Whether all that is keyed in a layer's transform is a rotation that passes smoothly between stops.
  ///
  /// The bar's outline seldom cuts such a layer. If it does, the compiler's check notices, and the layer is sampled.
  func isTurnedByPlayer(_ index: Int) -> Bool {
    let layer: Layer = nodes[index].layer
    guard formulas.canTurn, let keyed = layer.transform?.keyedProperties, keyed.all.count == 1, layer.copies == nil,
      layer.keyedProperties["transform"] == nil, bar.bar.placement.slope == 0
    else { return false }
    return keyed["rotate"]?.timing.isConstant.contains(false) == true && hasPlainAncestors(index)
      && (try? rotation(of: index).isConstant) == false
  }

  /// Whether no ancestor clips or transforms a layer.
  private func hasPlainAncestors(_ index: Int) -> Bool {
    !formulas.tree.lineage(of: index).dropFirst().contains { nodes[$0].clipsSublayers || nodes[$0].isTransformed }
  }

  private func rotation(of index: Int) throws -> Formula {
    let own: Formula = try formulas.progress(ofLayer: index).value
    return nodes[index].layer.transform?.keyedProperties.formula(of: "rotate", else: 0.0, in: bar, own: own) { $0 } ?? 0
  }

  /// Leaves a layer's rotation to a player. A shadow keeps its offset, so it turns about a point that is as far away.
  mutating func applyTurn(of index: Int, shadowOffset: Point?) throws {
    guard let transform = nodes[index].layer.transform else { return }
    let (along, across) = try formulas.frame(of: index)
    let move: (along: Formula, across: Formula) = try move(of: index)
    let pivot: Formula = along.start + along.length.times(transform.pivot.x)
    try joinMarks(at: pivot, movedBy: move.along)
    let point: [Formula] = formulas.inPicture(
      (
        FormulaExtent(start: pivot + move.along, length: 0),
        FormulaExtent(start: across.start + across.length.times(transform.pivot.y) + move.across, length: 0)
      ))
    let isMirrored: Bool = [.left, .down].contains(bar.bar.placement.direction)
    model.turn = SliceModel.Turn(
      degrees: try rotation(of: index).times(isMirrored ? -1 : 1), x: point[0].plus((shadowOffset?.x ?? 0) * bar.scale),
      y: point[1].plus((shadowOffset?.y ?? 0) * bar.scale))
    model.edits[index, default: LayerEdit()].removesRotation = true
  }

  func move(of index: Int) throws -> (along: Formula, across: Formula) {
    guard let transform = nodes[index].layer.transform else { return (0, 0) }
    let own: Formula = try formulas.progress(ofLayer: index).value
    let parts: [Formula] = [\Point.x, \Point.y].map { part in
      let move: Formula = transform.keyedProperties.formula(of: "move", else: transform.move, in: bar, own: own) {
        $0[keyPath: part] * bar.scale
      }
      return transform.snapsMove ? move.rounded : bar.snapped(move)
    }
    return (parts[0], parts[1])
  }

  /// Carries the marks so far through a layer's transform and copies.
  mutating func applyTransform(of index: Int) throws {
    let layer: Layer = nodes[index].layer
    guard layer.isTransformed else { return }
    guard layer.copies?.shares != true || nodes[index].copyCount == 1 else {
      throw Inexpressible("shares its value among copies")
    }
    let transform: Layer.Transform = layer.transform ?? Layer.Transform()
    let looks: [KeyedProperty<Layer.Transform>] = transform.keyedProperties.all.filter { $0.key != "move" }
    let whole: [KeyedProperty<Layer>] = layer.keyedProperties.all.filter { $0.key == "transform" }
    let (frame, across) = try formulas.frame(of: index)
    let radius: Double = max(frame.length.range.upperBound, across.length.range.upperBound) / 2
    try addKeys(of: looks, in: index, radius: radius)
    try addKeys(of: whole, in: index)
    try addKeys(of: layer.copies?.keyedProperties.all ?? [], in: index)
    let move: (along: Formula, across: Formula) = try move(of: index)
    let pivot: Formula = frame.start + frame.length.times(transform.pivot.x)
    model.keys.append(move.across.rounded)
    guard transform.rotate != 0 || nodes[index].copyCount > 1 || !looks.isEmpty || !whole.isEmpty else {
      model.marks = model.marks.map { pivot + ($0 - pivot).times(transform.scale.x) + move.along }
      return
    }
    try joinMarks(at: pivot, movedBy: move.along)
  }

  /// A turned or repeated layer is one rigid picture, so all of it must move together.
  private mutating func joinMarks(at pivot: Formula, movedBy move: Formula) throws {
    guard model.marks.allSatisfy({ $0.terms == pivot.terms }) else {
      throw Inexpressible("changes its size while it is turned or copied")
    }
    model.marks = [pivot + move]
  }
}
