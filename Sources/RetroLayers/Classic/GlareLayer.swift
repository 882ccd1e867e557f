/// The reflection on the upper half of the fill.
public struct GlareLayer: LayerKind, ModifiableLayer {
  /// The reflection's colour.
  public var color: LayerColor

  public static let kind: String = "glare"
  public static let summary: String = "The reflection on the upper half of the fill."
  public static var properties: [Property<Self>] { table }
  // Stored, so that it is built once. It never changes, so it is safe although `Property` is not `Sendable`.
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property("color", \.color, "The reflection's colour.")
  ]

  public init() {
    self.init(color: .fixed(Color.white.withOpacity(0.3)))
  }

  /// Creates a glare with these keys.
  public init(
    color: LayerColor = .fixed(Color.white.withOpacity(0.3))
  ) {
    self.color = color
  }

  public func drawing(in context: LayerContext) -> Drawing {
    .fill(.rectangle(context.upperFill, cornerRadius: context.cornerRadius / 2), with: color.resolved(in: context))
  }
}
