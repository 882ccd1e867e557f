/// A stroke centred on the outline, in the bar's border colours from top to bottom.
public struct BorderGradientLayer: LayerKind, ModifiableLayer {
  public static let kind: String = "borderGradient"
  public static let summary: String = "A stroke centred on the outline, in the bar's border width and colours."

  public init() {}

  public func drawing(in context: LayerContext) -> Drawing {
    let half = context.grid.snap(thickness: context.borderWidth / 2)
    let radius = context.cornerRadius
    guard half > 0, !context.borderColors.isEmpty else { return .empty }
    let stroke = Shape.ring(
      context.frame.inset(by: -half), cornerRadius: radius > 0 ? radius + half : 0,
      hole: context.frame.inset(by: half), holeRadius: radius - half)
    return .fill(stroke, with: .topToBottom(context.borderColors, in: context.frame))
  }
}
