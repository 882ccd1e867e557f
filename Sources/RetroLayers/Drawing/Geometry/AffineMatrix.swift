import RetroPlatform

/// An affine transform. It maps (a, b) to `origin` + a · `u` + b · `v`.
package struct AffineMatrix: Hashable, Sendable {
  package var origin: Point
  package var u: Point
  package var v: Point

  package init(origin: Point, u: Point, v: Point) {
    self.origin = origin
    self.u = u
    self.v = v
  }
}

extension AffineMatrix {
  package static let identity: AffineMatrix = AffineMatrix(
    origin: Point(x: 0, y: 0), u: Point(x: 1, y: 0), v: Point(x: 0, y: 1))

  /// Scales and turns clockwise about `pivot`, and then moves. Quarter turns are exact.
  init(scale: Point = Point(x: 1, y: 1), degrees: Double, about pivot: Point, move: Point) {
    let along: Point = Point(unitAt: -degrees)
    self.init(origin: move, u: along * scale.x, v: Point(x: -along.y, y: along.x) * scale.y)
    origin = move + (pivot - apply(toVector: pivot))
  }

  /// The determinant: the signed area of a transformed unit square. It is negative if the matrix mirrors.
  var determinant: Double { u.x * v.y - u.y * v.x }

  /// The largest factor by which the matrix scales a length.
  package var stretch: Double { (hypot(u.x + v.y, u.y - v.x) + hypot(u.x - v.y, u.y + v.x)) / 2 }

  /// Whether the matrix is so nearly singular that nothing would show, and Cairo could not invert it.
  var isSingular: Bool {
    // The first test is a cheap filter: the sum is never less than `stretch`, and is much faster to compute.
    abs(determinant) <= 2e-6 * (abs(u.x) + abs(u.y) + abs(v.x) + abs(v.y)) && abs(determinant) <= 1e-6 * stretch
      && stretch.isFinite
  }

  /// Whether axis-aligned lines stay axis-aligned.
  var keepsAxes: Bool { u.y == 0 && v.x == 0 || u.x == 0 && v.y == 0 }

  /// Whether circles stay circles.
  package var keepsCircles: Bool { abs(u.dot(u) - v.dot(v)) + abs(u.dot(v)) <= 1e-12 * u.dot(u) }

  /// Whether the matrix maps a pixel grid to a pixel grid, perhaps enlarged or moved.
  package var keepsGrid: Bool { keepsAxes && [u.x, u.y, v.x, v.y].allSatisfy { $0 == $0.rounded() } }

  package var inverse: AffineMatrix {
    var inverse: AffineMatrix = AffineMatrix(
      origin: origin, u: Point(x: v.y, y: -u.y) * (1 / determinant), v: Point(x: -v.x, y: u.x) * (1 / determinant))
    inverse.origin = inverse.apply(toVector: origin) * -1
    return inverse
  }

  @inlinable @inline(__always)
  package func apply(toVector vector: Point) -> Point { u * vector.x + v * vector.y }

  @inlinable @inline(__always)
  package func apply(to point: Point) -> Point { origin + apply(toVector: point) }

  /// The map that applies `inner`, and then this one.
  package func apply(to inner: AffineMatrix) -> AffineMatrix {
    AffineMatrix(origin: apply(to: inner.origin), u: apply(toVector: inner.u), v: apply(toVector: inner.v))
  }

  /// The axis-aligned bounding box of the transformed rectangle.
  package func apply(to rect: Rect) -> Rect {
    let corner: Point = apply(to: Point(x: rect.x, y: rect.y))
    let across: Point = u * rect.width
    let down: Point = v * rect.height
    return Rect(
      x: corner.x + min(across.x, 0) + min(down.x, 0), y: corner.y + min(across.y, 0) + min(down.y, 0),
      width: abs(across.x) + abs(down.x), height: abs(across.y) + abs(down.y))
  }
}

extension BarPlacement {
  /// Converts a transform in bar space to the equivalent transform in picture coordinates.
  func conjugating(_ matrix: AffineMatrix) -> AffineMatrix {
    let whole: AffineMatrix = apply(to: AffineMatrix.identity)
    return isIdentity ? matrix : whole.apply(to: matrix).apply(to: whole.inverse)
  }
}
