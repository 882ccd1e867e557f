/// The kinds of layer that a document may use.
public struct LayerRegistry: Sendable {
  private(set) var kinds: [any LayerKind.Type]

  /// The kinds that come with the library.
  ///
  /// The schema and the editor list them in this order, so a new one goes at the end.
  public static let standard: LayerRegistry = LayerRegistry(kinds: [
    BackgroundLayer.self,
    InnerShadowLayer.self,
    BorderGradientLayer.self,
    ProgressBackgroundLayer.self,
    ProgressMaskLayer.self,
    ShimmerLayer.self,
    GlareLayer.self,
    GroupLayer.self,
    ColorLayer.self,
    GradientLayer.self,
    TileLayer.self,
    BevelLayer.self,
    ImageLayer.self,
    LabelLayer.self,
    ArcLayer.self,
    PathLayer.self,
  ])

  /// Returns the registry with one more kind, which replaces any of the same name.
  public func registering(_ kind: any LayerKind.Type) -> LayerRegistry {
    LayerRegistry(kinds: kinds.filter { $0.kind.normalized != kind.kind.normalized } + [kind])
  }
}
