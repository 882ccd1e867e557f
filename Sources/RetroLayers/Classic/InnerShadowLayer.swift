/// The shadow that the bar's rim casts into the track.
public struct InnerShadowLayer: LayerKind, ModifiableLayer {
  /// The shadow's colour.
  public var color: LayerColor
  /// The Gaussian's σ, in points.
  public var blur: Double
  /// How far the shadow is moved down.
  public var offset: Double
  /// The width of the rim that casts it.
  public var spread: Double

  public static let kind: String = "innerShadow"
  public static let summary: String = "The shadow that the bar's rim casts into the track."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property("color", \.color, "The shadow's colour."),
    Property("blur", \.blur, in: Limits.lengths, "The Gaussian's σ in points; at most 1000 pixels."),
    Property("offset", \.offset, "How far the shadow is moved down, in points."),
    Property("spread", \.spread, in: Limits.lengths, "The width of the rim that casts the shadow, in points."),
  ]

  public init() {
    self.init(color: .fixed(Color.black.withOpacity(0.5)))
  }

  /// Creates an inner shadow with these keys.
  public init(
    color: LayerColor = .fixed(Color.black.withOpacity(0.5)), blur: Double = 3, offset: Double = 1, spread: Double = 5
  ) {
    self.color = color
    self.blur = blur
    self.offset = offset
    self.spread = spread
  }

  public func drawing(in context: LayerContext) -> Drawing {
    var opening = context.frame
    opening.y += offset
    let radius = context.cornerRadius
    let rim = Shape.ring(opening.inset(by: -spread), cornerRadius: radius, hole: opening, holeRadius: radius)
    let shadow = Drawing.shadow(of: .fill(rim, with: Color.black), color: color.resolved(in: context), blur: blur)
    // A shadow that fills the whole bar needs no clip of its own, because the bar's outline clips it.
    return context.bleeds && context.frame == context.bounds
      ? shadow : shadow.clipped(to: .rectangle(context.frame, cornerRadius: radius))
  }
}
