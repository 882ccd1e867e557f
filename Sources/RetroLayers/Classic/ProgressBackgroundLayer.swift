/// The fill's body: the bar's colour, lighter at the top and darker at the bottom, over the whole frame.
public struct ProgressBackgroundLayer: LayerKind, ModifiableLayer {
  public static let kind: String = "progressBackground"
  public static let summary: String = "The bar's colour, lighter at the top and darker at the bottom. Give it a mask."

  public init() {}

  public func drawing(in context: LayerContext) -> Drawing {
    let color = context.progressColor
    let shades = [color.lightened(by: 0.3), color, color.darkened(by: 0.5)]
    return .fill(context.bleedingFrame, with: .topToBottom(shades, in: context.frame))
  }
}
