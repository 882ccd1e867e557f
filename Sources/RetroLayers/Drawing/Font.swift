/// A typeface at a size.
public struct Font: Hashable, Sendable {
  /// A family's name, `sans-serif`, `serif` or `monospace` for the system's choice, or `5x7` for the built-in pixel font.
  public var family: String
  /// The height of the em, in points.
  public var size: Double
  /// Whether the text is bold.
  public var isBold: Bool
  /// A font file, which takes the place of the ``family``.
  public var file: File?
  /// Whether all digits have one width, so that a counter does not jitter.
  public var isTabular: Bool = false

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
  package var color: Color
  package var rect: Rect
  package let alignment: TextAlignment
  /// Degrees clockwise.
  package var rotation: Int = 0
  package var shrinks: Bool = false
  package var outlineWidth: Double = 0
  package var part: Part = .glyphs
  /// A label keeps its place among the frame's pixels when a blur paints it on a coarser grid.
  package var keepsToFrameGrid: Bool = false

  package enum Part: Sendable {
    case glyphs
    /// The line round the glyphs. It runs on under them, so that nothing shows between the two.
    case outline
    /// The same without what is under the glyphs, for when they are translucent.
    case hollowOutline
  }

  @discardableResult
  static func checked(rotation degrees: Int) throws -> Int {
    guard [0, 90, 270].contains(degrees) else {
      throw RetroBarError("the rotation must be 0, 90 or 270, not \(degrees)")
    }
    return degrees
  }

  init(_ text: String, font: Font, color: Color, rect: Rect, alignment: TextAlignment) {
    // Fonts have better glyphs for a letter with its accent than for the two apart.
    var composed: [UInt8] = []
    if !text.utf8.allSatisfy({ $0 < 0x80 }) { text._withNFCCodeUnits { composed.append($0) } }
    string = composed.isEmpty ? text : String(decoding: composed, as: UTF8.self)
    self.font = font
    self.color = color
    self.rect = rect
    self.alignment = alignment
  }
}
