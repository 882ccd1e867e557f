/// A typeface at a size.
public struct Font: Hashable, Sendable {
  /// A family's name, `sans-serif`, `serif` or `monospace` for the system's choice, or `5x7` for the
  /// built-in pixel font.
  public var family: String
  /// The height of the em, in points.
  public var size: Double
  /// Whether the text is bold.
  public var isBold: Bool
  /// A font file, which takes the place of the ``family``.
  public var file: File?
  /// Whether all digits have one width, so that a counter does not jitter.
  public var isTabular: Bool = false
  /// From 100 to 900, for a family or a variable font. It takes the place of ``isBold``.
  public var weight: Int?
  /// Whether the edges are antialiased. Otherwise the text is hinted, hard and on whole pixels.
  public var isSmooth: Bool = true

  /// Creates a font of a family, or of a file. A family that is not installed is an error when it is drawn.
  public init(
    _ family: String = "sans-serif", file: File? = nil, size: Double = 12, isBold: Bool = false, weight: Int? = nil,
    isTabular: Bool = false,
    isSmooth: Bool = true
  ) {
    self.family = family
    self.size = size
    self.isBold = isBold
    self.file = file
    self.weight = weight
    self.isTabular = isTabular
    self.isSmooth = isSmooth
  }
}

extension Font {
  package static let weights: ClosedRange<Int> = 100...900
  /// At this weight and above, a font that has no bold face is emboldened synthetically.
  package static let leastBoldWeight: Int = 600

  package var wantedWeight: Int { weight ?? (isBold ? 700 : 400) }

  /// Whether this is the built-in `5x7` font. Normalising the name is slow, so that test comes last.
  package var isPixelFont: Bool {
    file == nil && (family == "5x7" || family.utf8.contains(UInt8(ascii: "5")) && family.normalized == "5x7")
  }

  package static func checkPixelFontHasGlyph(for scalar: Unicode.Scalar) throws {
    guard !(32...126).contains(scalar.value) else { return }
    throw RetroBarError("the font 5x7 has only printable ASCII, and no glyph for \(scalar.title); choose another font")
  }
}

extension Unicode.Scalar {
  /// The character and its number, for a message.
  package var title: String { "\(String(self).quoted) (U+\(value.padded(to: 4, radix: 16).uppercased()))" }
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
  /// Marks the next character as blank: it takes up its width but is not drawn. U+FDD0 is a Unicode noncharacter,
  /// reserved for a program's internal use.
  package static let blankMark: Unicode.Scalar = Unicode.Scalar(0xFDD0) ?? "\0"

  package var string: String
  package var font: Font
  package var color: Color
  package var rect: Rect
  package var alignment: TextAlignment
  /// Degrees clockwise.
  package var rotation: Int = 0
  package var shrinks: Bool = false
  package var outlineWidth: Double = 0
  package var part: Part = .glyphs
  /// Whether the text keeps its position on the frame's pixel grid when a blur paints it on a coarser grid.
  package var keepsToFrameGrid: Bool = false

  package enum Part: Sendable {
    case glyphs
    /// The outline of the glyphs. It extends under them, so that no gap shows between the two.
    case outline
    /// The outline without the part under the glyphs, for translucent text.
    case hollowOutline
  }

  /// The text as it is seen, with a space for each blank.
  package var visibleString: String {
    let pieces = string.unicodeScalars.split(separator: Self.blankMark, omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(String(pieces[0])) { $0 + " " + String($1.dropFirst()) }
  }

  @discardableResult
  static func checked(rotation degrees: Int) throws -> Int {
    guard degrees == 0 || degrees == 90 || degrees == 270 else {
      throw RetroBarError("the rotation must be 0, 90 or 270, not \(degrees)")
    }
    return degrees
  }

  package init(_ text: String, font: Font, color: Color, rect: Rect, alignment: TextAlignment) {
    // Normalise to NFC, because fonts draw a precomposed letter better than a letter with a combining accent.
    var composed: [UInt8] = []
    if !text.utf8.allSatisfy({ $0 < 0x80 }) { text._withNFCCodeUnits { composed.append($0) } }
    string = composed.isEmpty ? text : String(decoding: composed, as: UTF8.self)
    self.font = font
    self.color = color
    self.rect = rect
    self.alignment = alignment
  }
}
