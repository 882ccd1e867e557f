/// A layer that draws nothing itself, so that its sublayers can be placed, faded and masked together.
public struct GroupLayer: LayerKind, ModifiableLayer {
  public static let kind: String = "group"
  public static let summary: String = "Draws nothing itself; places, fades and masks its layers together."

  public init() {}

  public func drawing(in context: LayerContext) -> Drawing { .empty }
}
