extension Drawing {
  /// Returns the drawing mirrored or turned by right angles. Text and images move but stay upright.
  func mapped(by move: (Point) -> Point) -> Drawing {
    switch content {
    case .empty:
      return self
    case .fill(let shape, let paint):
      return .fill(shape.mapped(by: move), with: paint.mapped(by: move))
    case .group(let drawings):
      return .group(drawings.map { $0.mapped(by: move) })
    case .faded(let drawing, let opacity):
      return drawing.mapped(by: move).withOpacity(opacity)
    case .masked(let drawing, let mask):
      return drawing.mapped(by: move).masked(by: mask.mapped(by: move))
    case .shadow(let drawing, let color, let blur):
      return .shadow(of: drawing.mapped(by: move), color: color, blur: blur)
    case .text(var run):
      run.rect = run.rect.mapped(by: move)
      return Drawing(content: .text(run))
    case .image(var image):
      image.rect = image.rect.mapped(by: move)
      return Drawing(content: .image(image))
    }
  }
}

extension Shape {
  fileprivate func mapped(by move: (Point) -> Point) -> Shape {
    func moved(_ rounded: RoundedRect) -> RoundedRect {
      RoundedRect(rect: rounded.rect.mapped(by: move), radius: rounded.radius)
    }
    switch outline {
    case .rounded(let outer, let hole): return Shape(outline: .rounded(moved(outer), hole: hole.map(moved)))
    case .polygon(let corners): return .polygon(corners.map(move))
    }
  }
}

extension Paint {
  fileprivate func mapped(by move: (Point) -> Point) -> Paint {
    guard case .gradient(var gradient) = source else { return self }
    (gradient.start, gradient.end) = (move(gradient.start), move(gradient.end))
    return Paint(source: .gradient(gradient))
  }
}
