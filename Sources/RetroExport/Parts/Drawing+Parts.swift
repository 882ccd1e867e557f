import RetroProgressBar

extension Drawing {
  /// A drawing split into the static content below, the content that changes, and the static content above.
  typealias Parts = (under: Drawing, changing: Drawing, over: Drawing)

  /// Splits several drawings of one scene at the same places, according to what differs between them.
  ///
  /// A mask or an opacity is applied to each part separately, which is exact only where its coverage is full.
  static func parts(of drawings: [Drawing]) -> [Parts] {
    guard let model = drawings.first, drawings.contains(where: { $0 != model }) else {
      return drawings.map { ($0, .empty, .empty) }
    }
    let children = drawings.map(\.children)
    func sharing(_ content: (Drawing) -> Content, _ wrap: (Drawing) -> Drawing) -> [Parts]? {
      guard zip(drawings, children).allSatisfy({ $1.first.map(content) == $0.content }) else { return nil }
      return parts(of: children.map { $0[0] }).map { (wrap($0.under), wrap($0.changing), wrap($0.over)) }
    }
    let split: [Parts]? =
      switch model.content {
      case .group(let own): drawings.allSatisfy { $0.isGroup(of: own.count) } ? parts(ofStacks: children) : nil
      case .masked(_, let mask): sharing({ .masked($0, mask: mask) }, { $0.masked(by: mask) })
      case .faded(_, let opacity): sharing({ .faded($0, opacity: opacity) }, { $0.withOpacity(opacity) })
      default: nil
      }
    return split ?? drawings.map { (.empty, $0, .empty) }
  }

  private func isGroup(of count: Int) -> Bool { content == .group(children) && children.count == count }

  private static func parts(ofStacks stacks: [[Drawing]]) -> [Parts]? {
    let changing = stacks[0].indices.filter { index in stacks.contains { $0[index] != stacks[0][index] } }
    guard let first = changing.first, let last = changing.last else { return nil }
    let lowest = parts(of: stacks.map { $0[first] })
    let highest = first == last ? lowest : parts(of: stacks.map { $0[last] })
    return zip(stacks, zip(lowest, highest)).map { stack, ends in
      let (low, high) = ends
      let middle =
        first == last
        ? [low.changing] : [low.changing, low.over] + stack[first + 1..<last] + [high.under, high.changing]
      return (.group(stack[..<first] + [low.under]), .group(middle), .group([high.over] + stack[(last + 1)...]))
    }
  }
}
