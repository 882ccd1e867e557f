import RetroPlatform

/// A basis is also an affine map, from its own coordinates to those that it is given in.
extension Basis {
  package static let identity: Basis = Basis(origin: Point(x: 0, y: 0), u: Point(x: 1, y: 0), v: Point(x: 0, y: 1))

  /// Scales and turns clockwise about `pivot`, and then moves. Quarter turns are exact.
  init(scale: Point = Point(x: 1, y: 1), degrees: Double, about pivot: Point, move: Point) {
    let along: Point = Point(unitAt: -degrees)
    self.init(origin: move, u: along * scale.x, v: Point(x: -along.y, y: along.x) * scale.y)
    origin = move + (pivot - place(vector: pivot))
  }

  /// What a unit square's area becomes. It is negative in a mirror.
  var area: Double { u.x * v.y - u.y * v.x }

  /// The most that a length is multiplied by.
  package var stretch: Double { (hypot(u.x + v.y, u.y - v.x) + hypot(u.x - v.y, u.y + v.x)) / 2 }

  /// Whether so little area is left that nothing would show, and Cairo could not invert the map.
  var isFlat: Bool {
    // This sum is never less than the stretch, and far quicker to work out.
    abs(area) <= 2e-6 * (abs(u.x) + abs(u.y) + abs(v.x) + abs(v.y)) && abs(area) <= 1e-6 * stretch && stretch.isFinite
  }

  /// Whether level and upright lines stay so.
  var keepsAxes: Bool { u.y == 0 && v.x == 0 || u.x == 0 && v.y == 0 }

  /// Whether circles stay circles.
  package var keepsCircles: Bool { abs(u.dot(u) - v.dot(v)) + abs(u.dot(v)) <= 1e-12 * u.dot(u) }

  /// Whether a grid of pixels stays one, though perhaps enlarged or moved.
  package var keepsGrid: Bool { keepsAxes && [u.x, u.y, v.x, v.y].allSatisfy { $0 == $0.rounded() } }

  package var inverse: Basis {
    var inverse: Basis = Basis(
      origin: origin, u: Point(x: v.y, y: -u.y) * (1 / area), v: Point(x: -v.x, y: u.x) * (1 / area))
    inverse.origin = inverse.place(vector: origin) * -1
    return inverse
  }

  @inlinable @inline(__always)
  package func place(vector: Point) -> Point { u * vector.x + v * vector.y }

  @inlinable @inline(__always)
  package func place(_ point: Point) -> Point { origin + place(vector: point) }

  /// The map that applies `inner`, and then this one.
  package func place(_ inner: Basis) -> Basis {
    Basis(origin: place(inner.origin), u: place(vector: inner.u), v: place(vector: inner.v))
  }

  /// The upright rectangle around what `rect` becomes.
  package func place(_ rect: Rect) -> Rect {
    let corner: Point = place(Point(x: rect.x, y: rect.y))
    let across: Point = u * rect.width
    let down: Point = v * rect.height
    return Rect(
      x: corner.x + min(across.x, 0) + min(down.x, 0), y: corner.y + min(across.y, 0) + min(down.y, 0),
      width: abs(across.x) + abs(down.x), height: abs(across.y) + abs(down.y))
  }
}

extension Placement {
  /// The map that does to the picture what `basis` does to the rightward bar.
  func carrying(_ basis: Basis) -> Basis {
    let whole: Basis = place(Basis.identity)
    return isIdentity ? basis : whole.place(basis).place(whole.inverse)
  }
}
