extension LayerTree {
  /// Returns the index path to a declared layer: an index into the scene's layers, and then one into the `children` of
  /// each ancestor in turn.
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
  /// Replaces the content of the descendant at an index path with the content of `other`.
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
