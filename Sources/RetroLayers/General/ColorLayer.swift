/// One colour over the whole frame.
public struct ColorLayer: LayerKind, ModifiableLayer {
  /// The colour.
  public var color: LayerColor

  public static let kind: String = "color"
  public static let summary: String = "One colour over the whole frame."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [Property("color", \.color, "The colour.")]

  public init() {
    self.init(.progress)
  }

  /// Creates a layer of one colour.
  public init(_ color: LayerColor) {
    self.color = color
  }

  /// Creates a layer of a colour that does not follow the bar's.
  @_disfavoredOverload
  public init(_ color: Color) {
    self.init(.fixed(color))
  }

  public func drawing(in context: LayerContext) -> Drawing {
    .fill(context.bleedingFrame, with: color.resolved(in: context))
  }
}
