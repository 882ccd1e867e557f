/// The track: the bar's track colour over the whole frame.
public struct BackgroundLayer: LayerKind, ModifiableLayer {
  public static let kind: String = "background"
  public static let summary: String = "The bar's track colour over the whole frame."

  public init() {}

  public func drawing(in context: LayerContext) -> Drawing {
    .fill(context.bleedingFrame, with: context.trackColor)
  }
}
