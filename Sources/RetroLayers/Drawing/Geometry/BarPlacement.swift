/// The map from bar space to the picture: a skew, then a mirror or rotation, then a translation.
///
/// Bar space is the coordinate system of a bar that fills to the right, before direction, margin and skew are applied.
/// Its origin is the bar's top left corner, and its unit is the point.
package struct BarPlacement: Equatable, Sendable {
  package var direction: Direction = .right
  /// The size of the area that the bar is mirrored or rotated in: the picture without its margin.
  var room: Size = Size(width: 0, height: 0)
  var offset: Point = Point(x: 0, y: 0)
  /// The skew: how far x shifts per unit of y below `pivot`.
  var slope: Double = 0
  var pivot: Double = 0

  /// Creates a placement that only mirrors or rotates about the origin, and so preserves the pixel grid.
  package init(_ direction: Direction = .right) {
    self.direction = direction
  }

  var isIdentity: Bool { direction == .right && slope == 0 && offset == Point(x: 0, y: 0) }

  func apply(to point: Point) -> Point {
    turn(Point(x: point.x + slope * (point.y - pivot), y: point.y))
  }

  /// Maps a rectangle without skewing it. The skew only shifts it, by as much as it shifts the rectangle's centre.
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

  /// The inverse of ``apply(toVector:)``.
  func unapply(toVector vector: Point) -> Point {
    let turned = direction == .up ? Point(x: -vector.y, y: vector.x) : BarPlacement(direction).turn(vector)
    return Point(x: turned.x - slope * turned.y, y: turned.y)
  }

  /// The inverse map for a rectangle. It is valid only for a placement that just mirrors or rotates about the origin.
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
