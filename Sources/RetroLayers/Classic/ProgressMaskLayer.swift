/// The shape of the fill, for use as a mask. While it is narrower than its two caps, it is a lens.
public struct ProgressMaskLayer: LayerKind, ModifiableLayer {
  public static let kind: String = "progressMask"
  public static let summary: String = "The shape of the fill, for use as a mask."

  public init() {}

  public func drawing(in context: LayerContext) -> Drawing {
    // The radius shrinks by the space around the track, which keeps the corners concentric with the outline's.
    let space: Double = context.bar.track.x
    return context.mask(context.fill, cornerRadius: context.cornerRadius - space)
  }
}
