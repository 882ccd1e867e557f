import RetroPlatform

extension Drawing {
  /// Returns the drawing, scaled and turned clockwise about `pivot`, and then moved. Text and images go along.
  public func transformed(
    scale: Point = Point(x: 1, y: 1), rotate degrees: Double = 0, about pivot: Point, move: Point = Point(x: 0, y: 0)
  ) -> Drawing {
    transformed(by: Basis(scale: scale, degrees: degrees, about: pivot, move: move))
  }

  /// Returns the drawing as `basis` maps it, text and images too. Shadows keep their blur and their offset.
  ///
  /// The map goes into each shape and paint, so nothing is resampled.
  package func transformed(by basis: Basis) -> Drawing {
    guard basis != .identity else { return self }
    guard !basis.isFlat else { return .empty }
    switch content {
    case .empty:
      return self
    case .fill(let shape, let paint):
      return .fill(shape.transformed(by: basis), with: paint.transformed(by: basis))
    case .group(let drawings):
      return .group(drawings.map { $0.transformed(by: basis) })
    case .faded(let drawing, let opacity):
      return Drawing(content: .faded(drawing.transformed(by: basis), opacity: opacity))
    case .masked(let drawing, let mask):
      return drawing.filling(mask)?.transformed(by: basis)
        ?? drawing.transformed(by: basis).masked(by: mask.transformed(by: basis))
    case .shadow(let caster, let color, let blur, let offset):
      var upright: Basis = basis
      upright.origin = basis.origin + (offset - basis.place(vector: offset))
      return Drawing(content: .shadow(caster.transformed(by: upright), color: color, blur: blur, offset: offset))
    case .text, .image:
      return Drawing(content: .transformed(self, basis))
    case .transformed(let leaf, let inner):
      return leaf.transformed(by: basis.place(inner))
    }
  }

  /// A rectangle that is only cut to its rounded corners, as one fill. Turned apart, the two would soften every edge twice.
  private func filling(_ mask: Drawing) -> Drawing? {
    guard case .fill(let shape, let paint) = content, case .rounded(let box, nil) = shape.outline, box.radius == 0,
      case .fill(let cut, .color(.black)) = mask.content, case .rounded(let rounded, nil) = cut.outline,
      rounded.rect == box.rect, rounded.lean == box.lean
    else { return nil }
    return .fill(cut, with: paint)
  }
}

extension Shape {
  /// Boxes and arcs stay what they are where they can, since those are painted fastest.
  fileprivate func transformed(by basis: Basis) -> Shape {
    if case .rounded(let outer, let hole) = outline, let box = outer.transformed(by: basis) {
      let inner: RoundedRect? = hole?.transformed(by: basis)
      if (inner == nil) == (hole == nil) { return Shape(outline: .rounded(box, hole: inner)) }
    }
    if case .arc(var arc) = outline, basis.keepsCircles {
      let top: Double = atan2(-basis.v.x, basis.v.y) * 180 / .pi
      arc.start = basis.area > 0 ? top + arc.start : top - arc.end
      arc.center = basis.place(arc.center)
      arc.radius *= basis.stretch
      arc.thickness *= basis.stretch
      return Shape(outline: .arc(arc))
    }
    var figure: Figure = figure
    figure.basis = basis.place(figure.basis)
    return Shape(figure)
  }
}

extension RoundedRect {
  /// Nil if the result is no longer an upright rectangle with round corners.
  fileprivate func transformed(by basis: Basis) -> RoundedRect? {
    guard lean == Point(x: 0, y: 0), radius == 0 || basis.keepsCircles else { return nil }
    let newRadius: Double = radius * basis.stretch
    if basis.keepsAxes { return RoundedRect(rect: basis.place(rect), radius: newRadius) }
    guard abs(rect.width - 2 * radius) + abs(rect.height - 2 * radius) < 1e-9 else { return nil }
    let center: Point = basis.place(rect.center)
    return RoundedRect(
      rect: Rect(x: center.x, y: center.y, width: 0, height: 0).inset(by: -newRadius), radius: newRadius)
  }
}

extension Paint {
  fileprivate func transformed(by basis: Basis) -> Paint {
    switch source {
    case .color:
      return self
    case .gradient(var gradient):
      gradient.course = gradient.course.transformed(by: basis)
      return Paint(source: .gradient(gradient))
    case .image(var image):
      image.basis = basis.place(image.basis)
      return Paint(source: .image(image))
    }
  }
}

extension Gradient.Course {
  fileprivate func transformed(by basis: Basis) -> Self {
    switch self {
    case .line(let start, let end):
      // The lines of equal colour are mapped, and the gradient's line stays square to them.
      let run: Point = end - start
      let level: Point = basis.place(vector: Point(x: -run.y, y: run.x))
      let normal: Point = Point(x: level.y, y: -level.x)
      let share: Double = normal.dot(normal) > 0 ? basis.place(vector: run).dot(normal) / normal.dot(normal) : 0
      return .line(basis.place(start), basis.place(start) + normal * share)
    case .radius(let own):
      return .radius(basis.place(own))
    case .turn(let own, let share, let endsMeet):
      return .turn(basis.place(own), share: share, endsMeet: endsMeet)
    }
  }
}
