/// A typeface that is installed on the system, at a size.
public struct Font: Hashable, Sendable {
  /// A family's name, or `sans-serif`, `serif` or `monospace` for the system's choice.
  public var family: String
  /// The height of the em, in points.
  public var size: Double
  /// Whether the text is bold.
  public var isBold: Bool

  /// Creates a font. A family that is not installed is an error when it is drawn.
  public init(family: String = "sans-serif", size: Double = 12, isBold: Bool = false) {
    self.family = family
    self.size = size
    self.isBold = isBold
  }
}

/// Where text lies between the sides of its rectangle, as seen on screen.
public enum TextAlignment: String, CaseIterable, Sendable {
  /// Against the left side.
  case left
  /// In the middle.
  case center
  /// Against the right side.
  case right
}

package struct TextRun: Hashable, Sendable {
  package let string: String
  package let font: Font
  package let color: Color
  package var rect: Rect
  package let alignment: TextAlignment
}
