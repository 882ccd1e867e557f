extension Drawing {
  /// Splits the drawing into what lies under the part that differs among `others`, that part, and what lies over it.
  package func parts(comparedWith others: [Drawing]) -> (under: Drawing, changing: Drawing, over: Drawing) {
    switch content {
    case .group(let children):
      let siblings = others.compactMap { other -> [Drawing]? in
        guard case .group(let list) = other.content, list.count == children.count else { return nil }
        return list
      }
      guard siblings.count == others.count else { break }
      let changing = children.indices.filter { index in siblings.contains { $0[index] != children[index] } }
      guard let first = changing.first, let last = changing.last else { return (self, .empty, .empty) }
      let middle =
        first == last
        ? children[first].parts(comparedWith: siblings.map { $0[first] })
        : (.empty, .group(Array(children[first...last])), .empty)
      return (.group(children[..<first] + [middle.0]), middle.1, .group([middle.2] + children[(last + 1)...]))
    case .masked(let child, let mask):
      let siblings = others.compactMap { other -> Drawing? in
        guard case .masked(let sibling, mask) = other.content else { return nil }
        return sibling
      }
      guard siblings.count == others.count else { break }
      let (under, changing, over) = child.parts(comparedWith: siblings)
      return (under.masked(by: mask), changing.masked(by: mask), over.masked(by: mask))
    default:
      break
    }
    return others.allSatisfy { $0 == self } ? (self, .empty, .empty) : (.empty, self, .empty)
  }
}
