/// A hard-edged frame that looks raised or sunken. The light comes from the top left in every direction of the bar.
public struct BevelLayer: LayerKind, ModifiableLayer {
  /// Which edges catch the light.
  public enum Style: String, CaseIterable, Sendable {
    /// The top and the left.
    case raised
    /// The bottom and the right.
    case sunken
  }

  /// Which edges catch the light.
  public var style: Style
  /// The frame's thickness in points.
  public var width: Double
  /// The colour of the lit edges.
  public var light: LayerColor
  /// The colour of the shaded edges.
  public var dark: LayerColor

  public static let kind: String = "bevel"
  public static let summary: String = "A hard-edged frame that looks raised or sunken."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property("style", \.style, "raised lights the top and left edges; sunken lights the bottom and right."),
    Property("width", \.width, in: Limits.lengths, "The frame's thickness in points."),
    Property("light", \.light, "The colour of the lit edges."),
    Property("dark", \.dark, "The colour of the shaded edges."),
  ]

  public init() {
    self.init(style: .sunken)
  }

  /// Creates a bevel with these keys.
  public init(
    style: Style = .sunken, width: Double = 1, light: LayerColor = .white,
    dark: LayerColor = .fixed(Color(hex: 0x808080))
  ) {
    self.style = style
    self.width = width
    self.light = light
    self.dark = dark
  }

  public func drawing(in context: LayerContext) -> Drawing {
    let edge = context.grid.snap(thickness: width)
    // The edges in bar space that end up at the right and the bottom of the picture.
    let far = context.direction.isReversed ? Insets(bottom: edge, left: edge) : Insets(right: edge, bottom: edge)
    let near = context.frame.inset(by: far)
    let (topLeft, bottomRight) = style == .raised ? (light, dark) : (dark, light)
    return .group([
      .fill(.ring(context.frame, hole: near), with: bottomRight.resolved(in: context)),
      .fill(.ring(near, hole: context.frame.inset(by: edge)), with: topLeft.resolved(in: context)),
    ])
  }
}
