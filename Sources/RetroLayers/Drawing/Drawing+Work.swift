import RetroPlatform

extension Drawing {
  /// Roughly the area that painting covers, in square points: that of every part, within a picture of `size`.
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
    }
  }
}

extension Shape {
  fileprivate var bounds: Rect {
    switch outline {
    case .rounded(let outer, _): return outer.rect
    case .polygon(let corners):
      let (xs, ys) = (corners.map(\.x), corners.map(\.y))
      return Rect(left: xs.min() ?? 0, top: ys.min() ?? 0, right: xs.max() ?? 0, bottom: ys.max() ?? 0)
    }
  }
}
