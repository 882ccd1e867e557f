import RetroPlatform

extension Drawing {
  /// The drawings that this one is made of.
  package var children: [Drawing] {
    switch content {
    case .empty, .fill, .text, .image: []
    case .group(let children): children
    case .faded(let child, _), .shadow(let child, _, _, _), .transformed(let child, _): [child]
    case .masked(let child, let mask): [child, mask]
    }
  }

  package var textRuns: [TextRun] {
    if case .text(let run) = content { [run] } else { children.flatMap(\.textRuns) }
  }

  /// The rectangle that text or an image is laid out in.
  var leafRect: Rect {
    switch content {
    case .text(let run): run.rect
    case .image(let image): image.rect
    default: Rect(x: 0, y: 0, width: 0, height: 0)
    }
  }

  /// Whether it is certain that nothing shows.
  var isBlank: Bool {
    switch content {
    case .empty: true
    case .fill(_, let paint): paint.isClear
    case .group(let children): children.allSatisfy(\.isBlank)
    case .faded(let child, let opacity): opacity == 0 || child.isBlank
    case .masked(let child, let mask): child.isBlank || mask.isBlank
    case .shadow(let child, let color, _, _): color.alpha == 0 || child.isBlank
    case .text(let run): run.color.alpha == 0 || run.string.isEmpty
    case .image: false
    case .transformed(let leaf, _): leaf.isBlank
    }
  }

  /// Estimates the painting cost in square points: the sum of the areas of all parts, each limited to a
  /// picture of `size`.
  func paintedArea(in size: Size) -> Double {
    func area(of rect: Rect) -> Double {
      max(0, min(rect.maxX, size.width) - max(rect.x, 0)) * max(0, min(rect.maxY, size.height) - max(rect.y, 0))
    }
    switch content {
    case .empty: return 0
    case .fill(let shape, _): return area(of: shape.bounds)
    case .group(let children): return children.reduce(0) { $0 + $1.paintedArea(in: size) }
    case .faded(let child, _): return child.paintedArea(in: size)
    case .masked(let child, let mask): return child.paintedArea(in: size) + mask.paintedArea(in: size)
    case .shadow: return size.width * size.height
    case .text(let run): return min(pow(run.font.size, 2) * Double(run.string.utf8.count), size.width * size.height)
    case .image(let image): return area(of: image.rect)
    case .transformed(let leaf, let matrix): return area(of: matrix.apply(to: leaf.leafRect))
    }
  }
}

extension Paint {
  fileprivate var isClear: Bool {
    switch source {
    case .color(let color): color.alpha == 0
    case .gradient(let gradient): gradient.colors.allSatisfy { $0.alpha == 0 }
    case .image: false
    }
  }
}
