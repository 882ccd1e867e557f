extension LayerTree {
  /// The place of a written layer's outermost parent among the scene's layers, and then of each among its parent's children.
  func path(to number: Int) -> [Int] {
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
  mutating func replaceContent(at path: ArraySlice<Int>, withThatOf other: Layer) {
    guard let child = path.first else {
      content = other.content
      keyedContent = other.keyedContent
      return
    }
    guard mask == nil || child > 0 else { return mask?.replaceContent(at: path.dropFirst(), withThatOf: other) ?? () }
    sublayers[child - (mask == nil ? 0 : 1)].replaceContent(at: path.dropFirst(), withThatOf: other)
  }
}
