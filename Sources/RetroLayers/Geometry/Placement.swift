/// Where the points of the rightward bar go: first leant, then mirrored or turned, then moved.
package struct Placement: Equatable, Sendable {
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

  func place(_ point: Point) -> Point {
    turn(Point(x: point.x + slope * (point.y - pivot), y: point.y))
  }

  /// A rectangle moves with its middle, and stays upright.
  package func place(_ rect: Rect) -> Rect {
    let shift = slope * (rect.center.y - pivot)
    let first = turn(Point(x: rect.x + shift, y: rect.y))
    let second = turn(Point(x: rect.maxX + shift, y: rect.maxY))
    return Rect(
      x: min(first.x, second.x), y: min(first.y, second.y), width: abs(second.x - first.x),
      height: abs(second.y - first.y))
  }

  func place(vector: Point) -> Point {
    Placement(direction).turn(Point(x: vector.x + slope * vector.y, y: vector.y))
  }

  /// The vector that ``place(vector:)`` turns into this one.
  func unplace(vector: Point) -> Point {
    let turned = direction == .up ? Point(x: -vector.y, y: vector.x) : Placement(direction).turn(vector)
    return Point(x: turned.x - slope * turned.y, y: turned.y)
  }

  /// The rectangle that a bare turn puts at `rect`.
  func unplace(_ rect: Rect) -> Rect {
    Rect(around: rect.corners.map(unplace(vector:)))
  }

  func place(_ basis: Basis) -> Basis {
    Basis(origin: place(basis.origin), u: place(vector: basis.u), v: place(vector: basis.v))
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

/// A paint's own coordinates: (a, b) lies at `origin` + a · `u` + b · `v`.
package struct Basis: Hashable, Sendable {
  package var origin: Point
  package var u: Point
  package var v: Point

  package init(origin: Point, u: Point, v: Point) {
    self.origin = origin
    self.u = u
    self.v = v
  }
}
