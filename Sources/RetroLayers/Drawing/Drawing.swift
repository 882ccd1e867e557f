import RetroPlatform

/// A picture described as a value: what a layer returns, and what the compositor turns into pixels.
public struct Drawing: Hashable, Sendable {
  package enum Content: Hashable, Sendable {
    case empty
    indirect case fill(Shape, Paint)
    case group([Drawing])
    indirect case faded(Drawing, opacity: Double)
    indirect case masked(Drawing, mask: Drawing)
    /// The caster has already been moved by `offset`. The offset is stored so that a transform can leave it unchanged.
    indirect case shadow(Drawing, color: Color, blur: Double, offset: Point = Point(x: 0, y: 0))
    indirect case text(TextRun)
    indirect case image(PlacedImage)
    /// Transformed text or a transformed image. All other content has the matrix applied to its shapes instead.
    indirect case transformed(Drawing, AffineMatrix)
  }

  package let content: Content

  /// Nothing at all.
  public static var empty: Drawing { Drawing(content: .empty) }

  /// A shape filled with a paint.
  public static func fill(_ shape: Shape, with paint: Paint) -> Drawing {
    shape.isEmpty ? .empty : Drawing(content: .fill(shape, paint))
  }

  /// A shape filled with one colour.
  public static func fill(_ shape: Shape, with color: Color) -> Drawing {
    fill(shape, with: Paint.color(color))
  }

  /// Drawings one over the other, the first at the bottom.
  public static func group(_ drawings: [Drawing]) -> Drawing {
    drawings.count == 1 ? drawings[0] : Drawing(content: .group(drawings))
  }

  /// The alpha of `drawing`, blurred and painted in `color`. `blur` is the Gaussian's σ in points.
  public static func shadow(of drawing: Drawing, color: Color, blur: Double) -> Drawing {
    Drawing(content: .shadow(drawing, color: color, blur: blur))
  }

  /// One line of text, centred vertically in `rect`.
  public static func text(
    _ string: String, font: Font, color: Color, in rect: Rect, alignment: TextAlignment = .center
  ) -> Drawing {
    .text(TextRun(string, font: font, color: color, rect: rect, alignment: alignment))
  }

  package static func text(_ run: TextRun) -> Drawing { Drawing(content: .text(run)) }

  /// An image scaled to `rect`. Without smoothing, its pixels keep hard edges.
  public static func image(
    _ source: ImageSource, in rect: Rect, fit: ImageFit = .stretch, isSmooth: Bool = true
  ) -> Drawing {
    rect.isEmpty
      ? .empty : Drawing(content: .image(PlacedImage(source: source, rect: rect, fit: fit, isSmooth: isSmooth)))
  }

  public static func == (first: Drawing, second: Drawing) -> Bool {
    first.isIdentical(to: second) || first.content == second.content
  }

  /// Whether the two drawings share their storage, which proves them equal without a deep comparison.
  @inlinable package func isIdentical(to other: Drawing) -> Bool {
    withUnsafePointer(to: self) { mine in
      withUnsafePointer(to: other) { memcmp(mine, $0, MemoryLayout<Self>.size) == 0 }
    }
  }

  /// Returns the drawing, faded as a whole.
  public func withOpacity(_ opacity: Double) -> Drawing {
    opacity == 1 ? self : Drawing(content: .faded(self, opacity: opacity))
  }

  /// Returns the drawing, seen only through the alpha of `mask`.
  public func masked(by mask: Drawing) -> Drawing {
    Drawing(content: .masked(self, mask: mask))
  }

  /// Returns the part of the drawing that lies inside `shape`.
  public func clipped(to shape: Shape) -> Drawing {
    masked(by: .fill(shape, with: Color.black))
  }
}
