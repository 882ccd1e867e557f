/// Where the points of the rightward bar go: first leant, then mirrored or turned, then moved.
package struct BarPlacement: Equatable, Sendable {
  package var direction: Direction = .right
  /// The size of the room that the bar is turned in.
  var room: Size = Size(width: 0, height: 0)
  var offset: Point = Point(x: 0, y: 0)
  /// How far a point moves along the bar for each point that it lies below `pivot`.
  var slope: Double = 0
  var pivot: Double = 0

  /// Mirrors or turns about the origin, which keeps whole pixels whole.
  package init(_ direction: Direction = .right) {
    self.direction = direction
  }

  var isIdentity: Bool { direction == .right && slope == 0 && offset == Point(x: 0, y: 0) }

  func apply(to point: Point) -> Point {
    turn(Point(x: point.x + slope * (point.y - pivot), y: point.y))
  }

  /// A rectangle moves with its middle, and stays upright.
  package func apply(to rect: Rect) -> Rect {
    let shift = slope * (rect.center.y - pivot)
    let first = turn(Point(x: rect.x + shift, y: rect.y))
    let second = turn(Point(x: rect.maxX + shift, y: rect.maxY))
    return Rect(
      x: min(first.x, second.x), y: min(first.y, second.y), width: abs(second.x - first.x),
      height: abs(second.y - first.y))
  }

  func apply(toVector vector: Point) -> Point {
    BarPlacement(direction).turn(Point(x: vector.x + slope * vector.y, y: vector.y))
  }

  /// The vector that ``apply(toVector:)`` turns into this one.
  func unapply(toVector vector: Point) -> Point {
    let turned = direction == .up ? Point(x: -vector.y, y: vector.x) : BarPlacement(direction).turn(vector)
    return Point(x: turned.x - slope * turned.y, y: turned.y)
  }

  /// The rectangle that a bare turn puts at `rect`.
  func unapply(to rect: Rect) -> Rect {
    Rect(around: rect.corners.map(unapply(toVector:)))
  }

  func apply(to matrix: AffineMatrix) -> AffineMatrix {
    AffineMatrix(origin: apply(to: matrix.origin), u: apply(toVector: matrix.u), v: apply(toVector: matrix.v))
  }

  private func turn(_ point: Point) -> Point {
    switch direction {
    case .right: point + offset
    case .left: Point(x: room.width - point.x, y: point.y) + offset
    case .up: Point(x: point.y, y: room.height - point.x) + offset
    case .down: Point(x: point.y, y: point.x) + offset
    }
  }
}
