extension Drawing {
  /// Maps the drawing from bar space to the picture. Text and images move, but are not skewed, mirrored
  /// or rotated here.
  func mapped(by placement: BarPlacement) -> Drawing {
    guard !placement.isIdentity else { return self }
    switch content {
    case .empty:
      return self
    case .fill(let shape, let paint):
      return .fill(shape.mapped(by: placement), with: paint.mapped(by: placement))
    case .group(let drawings):
      return .group(drawings.map { $0.mapped(by: placement) })
    case .faded(let drawing, let opacity):
      return Drawing(content: .faded(drawing.mapped(by: placement), opacity: opacity))
    case .masked(let drawing, let mask):
      return drawing.mapped(by: placement).masked(by: mask.mapped(by: placement))
    case .shadow(let drawing, let color, let blur, let offset):
      return Drawing(
        content: .shadow(
          drawing.mapped(by: placement), color: color, blur: blur, offset: placement.apply(toVector: offset)))
    case .text(var run):
      run.rect = placement.apply(to: run.rect)
      return Drawing(content: .text(run))
    case .image(var image):
      image.rect = placement.apply(to: image.rect)
      if placement.direction != .right { image.direction = placement.direction }
      return Drawing(content: .image(image))
    case .transformed(let leaf, let matrix):
      return Drawing(content: .transformed(leaf.mapped(by: placement), placement.conjugating(matrix)))
    }
  }
}

extension Shape {
  package func mapped(by placement: BarPlacement) -> Shape {
    func moved(_ rounded: RoundedRect) -> RoundedRect {
      let slope = placement.direction.isReversed ? -placement.slope : placement.slope
      return RoundedRect(
        rect: placement.apply(to: rounded.rect), radius: rounded.radius,
        skew: rounded.skew + (placement.direction.isVertical ? Point(x: 0, y: slope) : Point(x: slope, y: 0)))
    }
    switch outline {
    case .rounded(let outer, let hole):
      return Shape(outline: .rounded(moved(outer), hole: hole.map(moved)))
    case .arc(var arc):
      guard placement.slope == 0 else { return Shape(outline: .path(arc.path)).mapped(by: placement) }
      arc.center = placement.apply(to: arc.center)
      // A mirror reverses an arc, so its end becomes its start.
      switch placement.direction {
      case .right: break
      case .left: arc.start = -arc.end
      case .up: arc.start -= 90
      case .down: arc.start = 270 - arc.end
      }
      return Shape(outline: .arc(arc))
    case .path(let path):
      return Shape(outline: .path(path.mapped { placement.apply(to: $0) }))
    case .styledPath(var styledPath):
      styledPath.matrix = placement.apply(to: styledPath.matrix)
      return Shape(styledPath)
    }
  }
}

extension Paint {
  fileprivate func mapped(by placement: BarPlacement) -> Paint {
    switch source {
    case .color:
      return self
    case .gradient(var gradient):
      gradient.geometry = gradient.geometry.mapped(by: placement)
      return Paint(source: .gradient(gradient))
    case .image(var image):
      image.matrix = placement.apply(to: image.matrix)
      return Paint(source: .image(image))
    }
  }
}

extension Gradient.Geometry {
  fileprivate func mapped(by placement: BarPlacement) -> Self {
    switch self {
    case .linear(let start, let end):
      let run = end - start
      guard placement.slope != 0, run.dot(run) > 1e-18 else {
        return .linear(placement.apply(to: start), placement.apply(to: end))
      }
      // Skew the lines of equal colour, and keep the gradient's axis perpendicular to them.
      let normal = Point(x: run.x, y: run.y - placement.slope * run.x)
      let leant = BarPlacement(placement.direction).apply(toVector: normal * (run.dot(run) / normal.dot(normal)))
      return .linear(placement.apply(to: start), placement.apply(to: start) + leant)
    case .radial(let matrix):
      return .radial(placement.apply(to: matrix))
    case .conic(let matrix, let fraction, let endsMeet):
      return .conic(placement.apply(to: matrix), fraction: fraction, endsMeet: endsMeet)
    }
  }
}
