/// The way in which a bar fills.
///
/// Layers always draw a bar that fills to the right. The scene then mirrors or turns the drawing, except that text,
/// images and the light on a bevel stay upright.
public enum Direction: String, CaseIterable, Sendable {
  /// From left to right.
  case right
  /// From right to left.
  case left
  /// From bottom to top.
  case up
  /// From top to bottom.
  case down

  package var isVertical: Bool { self == .up || self == .down }
  var isReversed: Bool { self == .left || self == .up }

  /// Where a point of the rightward bar lies in a picture of `size`.
  func place(_ point: Point, in size: Size) -> Point {
    switch self {
    case .right: point
    case .left: Point(x: size.width - point.x, y: point.y)
    case .up: Point(x: point.y, y: size.height - point.x)
    case .down: Point(x: point.y, y: point.x)
    }
  }
}

extension Rect {
  /// The rectangle between the images of two opposite corners.
  func mapped(by move: (Point) -> Point) -> Rect {
    let (first, second) = (move(Point(x: x, y: y)), move(Point(x: maxX, y: maxY)))
    return Rect(
      x: min(first.x, second.x), y: min(first.y, second.y), width: abs(second.x - first.x),
      height: abs(second.y - first.y))
  }
}
