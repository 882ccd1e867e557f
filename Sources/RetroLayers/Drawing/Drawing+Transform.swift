import RetroPlatform

extension Drawing {
  /// Returns the drawing, scaled and rotated clockwise about `pivot`, and then moved. Text and images
  /// are transformed too.
  public func transformed(
    scale: Point = Point(x: 1, y: 1), rotate degrees: Double = 0, about pivot: Point, move: Point = Point(x: 0, y: 0)
  ) -> Drawing {
    transformed(by: AffineMatrix(scale: scale, degrees: degrees, about: pivot, move: move))
  }

  /// Returns the drawing transformed by `matrix`, including text and images. Shadows keep their blur and their offset.
  ///
  /// The matrix is applied to each shape and paint, so nothing is resampled.
  package func transformed(by matrix: AffineMatrix) -> Drawing {
    guard matrix != .identity else { return self }
    guard !matrix.isSingular else { return .empty }
    switch content {
    case .empty:
      return self
    case .fill(let shape, let paint):
      return .fill(shape.transformed(by: matrix), with: paint.transformed(by: matrix))
    case .group(let drawings):
      return .group(drawings.map { $0.transformed(by: matrix) })
    case .faded(let drawing, let opacity):
      return Drawing(content: .faded(drawing.transformed(by: matrix), opacity: opacity))
    case .masked(let drawing, let mask):
      return drawing.filling(mask)?.transformed(by: matrix)
        ?? drawing.transformed(by: matrix).masked(by: mask.transformed(by: matrix))
    case .shadow(let caster, let color, let blur, let offset):
      var upright: AffineMatrix = matrix
      upright.origin = matrix.origin + (offset - matrix.apply(toVector: offset))
      return Drawing(content: .shadow(caster.transformed(by: upright), color: color, blur: blur, offset: offset))
    case .text, .image:
      return Drawing(content: .transformed(self, matrix))
    case .transformed(let leaf, let inner):
      return leaf.transformed(by: matrix.apply(to: inner))
    }
  }

  /// Merges a filled rectangle and a mask that only rounds its corners into one fill, or returns nil. If the two were
  /// rotated separately, every edge would be antialiased twice.
  private func filling(_ mask: Drawing) -> Drawing? {
    guard case .fill(let shape, let paint) = content, case .rounded(let box, nil) = shape.outline, box.radius == 0,
      case .fill(let cut, .color(.black)) = mask.content, case .rounded(let rounded, nil) = cut.outline,
      rounded.rect == box.rect, rounded.skew == box.skew
    else { return nil }
    return .fill(cut, with: paint)
  }
}

extension Shape {
  /// Transforms the shape. Rounded rectangles and arcs keep their form where possible, because they are
  /// fastest to paint.
  fileprivate func transformed(by matrix: AffineMatrix) -> Shape {
    if case .rounded(let outer, let hole) = outline, let box = outer.transformed(by: matrix) {
      let inner: RoundedRect? = hole?.transformed(by: matrix)
      if (inner == nil) == (hole == nil) { return Shape(outline: .rounded(box, hole: inner)) }
    }
    if case .arc(var arc) = outline, matrix.keepsCircles {
      let top: Double = atan2(-matrix.v.x, matrix.v.y) * 180 / .pi
      arc.start = matrix.determinant > 0 ? top + arc.start : top - arc.end
      arc.center = matrix.apply(to: arc.center)
      arc.radius *= matrix.stretch
      arc.thickness *= matrix.stretch
      return Shape(outline: .arc(arc))
    }
    var styledPath: StyledPath = styledPath
    styledPath.matrix = matrix.apply(to: styledPath.matrix)
    return Shape(styledPath)
  }
}

extension RoundedRect {
  /// Nil if the result is no longer an upright rectangle with round corners.
  fileprivate func transformed(by matrix: AffineMatrix) -> RoundedRect? {
    guard skew == Point(x: 0, y: 0), radius == 0 || matrix.keepsCircles else { return nil }
    let newRadius: Double = radius * matrix.stretch
    if matrix.keepsAxes { return RoundedRect(rect: matrix.apply(to: rect), radius: newRadius) }
    guard abs(rect.width - 2 * radius) + abs(rect.height - 2 * radius) < 1e-9 else { return nil }
    let center: Point = matrix.apply(to: rect.center)
    return RoundedRect(
      rect: Rect(x: center.x, y: center.y, width: 0, height: 0).inset(by: -newRadius), radius: newRadius)
  }
}

extension Paint {
  fileprivate func transformed(by matrix: AffineMatrix) -> Paint {
    switch source {
    case .color:
      return self
    case .gradient(var gradient):
      gradient.geometry = gradient.geometry.transformed(by: matrix)
      return Paint(source: .gradient(gradient))
    case .image(var image):
      image.matrix = matrix.apply(to: image.matrix)
      return Paint(source: .image(image))
    }
  }
}

extension Gradient.Geometry {
  fileprivate func transformed(by matrix: AffineMatrix) -> Self {
    switch self {
    case .linear(let start, let end):
      // Transform the lines of equal colour, and keep the gradient's axis perpendicular to them.
      let run: Point = end - start
      let level: Point = matrix.apply(toVector: Point(x: -run.y, y: run.x))
      let normal: Point = Point(x: level.y, y: -level.x)
      let fraction: Double = normal.dot(normal) > 0 ? matrix.apply(toVector: run).dot(normal) / normal.dot(normal) : 0
      return .linear(matrix.apply(to: start), matrix.apply(to: start) + normal * fraction)
    case .radial(let own):
      return .radial(matrix.apply(to: own))
    case .conic(let own, let fraction, let endsMeet):
      return .conic(matrix.apply(to: own), fraction: fraction, endsMeet: endsMeet)
    }
  }
}
