// Transforms and copies are worked in the rightward bar. The outermost layer that has either then places the result.
extension EvaluatedTree {
  /// A layer that has a transform or copies, or lies within one that has.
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

  /// Returns a part of one layer's drawing where its own transform and its parents' put it in the picture.
  func placedAlone(_ part: Drawing, of index: Int) throws -> Drawing {
    guard tree.nodes[index].isWithinTransform else { return part }
    let drawing: Drawing = tree.lineage(of: index).reduce(part) { $0.transformed(by: matrix(of: $1, copy: 0)) }
    var validator: DrawingValidator = DrawingValidator(for: root.bar)
    try reportingErrors(inLayer: index) { try validator.validate(drawing) }
    return drawing.mapped(by: placement)
  }

  /// What a layer's transform and its parents' do to the picture.
  func pictureMatrix(of index: Int) -> AffineMatrix {
    guard tree.nodes[index].isWithinTransform else { return .identity }
    return placement.conjugating(tree.lineage(of: index).reduce(.identity) { matrix(of: $1, copy: 0).apply(to: $0) })
  }

  /// The layer's transform, and then the turn and the move of one of its copies.
  private func matrix(of index: Int, copy: Int) -> AffineMatrix {
    let context: LayerContext = context(of: index, as: .unplaced)
    let own: AffineMatrix = tree.nodes[index].transform(in: context)?.matrix(in: context) ?? .identity
    guard copy > 0, let copies = tree.nodes[index].copies(in: contextOfAllCopies(of: index)) else { return own }
    let parent: Rect = tree.nodes[index].parent.map { self.context(of: $0, as: .unplaced).frame } ?? root.frame
    let size: Size = Size(width: context.frame.width, height: context.frame.height)
    return copies.matrix(ofCopy: copy, size: size, inParent: parent, on: root.grid).apply(to: own)
  }

  /// How copies lie is one rule for them all, so it follows the value before they share it.
  private func contextOfAllCopies(of index: Int) -> LayerContext {
    guard tree.nodes[index].sharedCopy != nil else { return context(of: index, as: .unplaced) }
    var whole: LayerContext = tree.nodes[index].parent.map { context(of: $0, as: .unplaced) } ?? root
    let own: Recorded<Double?> = root.recorder.record { try? tree.nodes[index].value(in: whole) }
    whole.progress = LayerProgress(own: own, else: whole.progress, in: root.bar)
    return whole
  }
}
