/// The direction in which a bar fills.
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
}
