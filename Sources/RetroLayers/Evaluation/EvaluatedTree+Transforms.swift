// Transforms and copies are applied in bar space. The outermost layer that has either then maps the
// result to the picture.
extension EvaluatedTree {
  /// Draws a layer that has a transform or copies, or whose ancestor has.
  func transformed(_ index: Int, as role: Role) throws -> Drawing {
    let node: LayerTree.Node = tree.nodes[index]
    let first: Drawing = try untransformed(index, as: role)
    guard node.isTransformed else { return first }
    var validator: DrawingValidator = DrawingValidator(for: root.bar)
    func copy(_ number: Int) throws -> Drawing {
      let source: Int = number > 0 && !node.laterCopies.isEmpty ? node.laterCopies[number - 1] : index
      let upright: Drawing = try source == index ? first : untransformed(source, as: role)
      guard !upright.isBlank else { return .empty }
      let drawing: Drawing = upright.transformed(by: matrix(of: source, copy: number))
      try reportingErrors(inLayer: index) { try validator.validate(drawing) }
      return drawing
    }
    let copies: Drawing = try node.copyCount == 1 ? copy(0) : .group((0..<node.copyCount).map(copy))
    let isOutermost: Bool = node.parent.map { !tree.nodes[$0].isWithinTransform } ?? true
    return role == .picture && isOutermost ? copies.mapped(by: placement) : copies
  }

  /// Applies the transforms of a layer and its ancestors to a part of the layer's drawing, and maps it to the picture.
  func placedAlone(_ part: Drawing, of index: Int) throws -> Drawing {
    guard tree.nodes[index].isWithinTransform else { return part }
    let drawing: Drawing = tree.lineage(of: index).reduce(part) { $0.transformed(by: matrix(of: $1, copy: 0)) }
    var validator: DrawingValidator = DrawingValidator(for: root.bar)
    try reportingErrors(inLayer: index) { try validator.validate(drawing) }
    return drawing.mapped(by: placement)
  }

  /// The combined transform of a layer and its ancestors, in picture coordinates.
  func pictureMatrix(of index: Int) -> AffineMatrix {
    guard tree.nodes[index].isWithinTransform else { return .identity }
    return placement.conjugating(tree.lineage(of: index).reduce(.identity) { matrix(of: $1, copy: 0).apply(to: $0) })
  }

  /// The layer's transform, followed by the rotation and translation of one of its copies.
  private func matrix(of index: Int, copy: Int) -> AffineMatrix {
    let context: LayerContext = context(of: index, as: .unplaced)
    let own: AffineMatrix = tree.nodes[index].transform(in: context)?.matrix(in: context) ?? .identity
    guard copy > 0, let copies = tree.nodes[index].copies(in: contextOfAllCopies(of: index)) else { return own }
    let parent: Rect = tree.nodes[index].parent.map { self.context(of: $0, as: .unplaced).frame } ?? root.frame
    let size: Size = Size(width: context.frame.width, height: context.frame.height)
    return copies.matrix(ofCopy: copy, size: size, inParent: parent, on: root.grid).apply(to: own)
  }

  /// The context for a layer's `copies` rule. One rule arranges all the copies, so its keyed properties follow the
  /// whole value, before that is divided among the copies.
  private func contextOfAllCopies(of index: Int) -> LayerContext {
    guard tree.nodes[index].sharedCopy != nil else { return context(of: index, as: .unplaced) }
    var whole: LayerContext = tree.nodes[index].parent.map { context(of: $0, as: .unplaced) } ?? root
    let own: Recorded<Double?> = root.recorder.record { try? tree.nodes[index].value(in: whole) }
    whole.progress = LayerProgress(own: own, else: whole.progress, in: root.bar)
    return whole
  }
}
