/// A layer that scene documents can name.
///
/// ```swift
/// struct Notch: LayerKind {
///   var position = 0.5
///   static let kind = "notch"
///   static let summary = "A mark on the track."
///   static var properties: [Property<Self>] { [Property("position", \.position, in: 0...1, "Where it is.")] }
///   func drawing(in context: LayerContext) -> Drawing { … }
/// }
/// ```
public protocol LayerKind: ProgressAnimatable {
  /// The layer's `kind` in documents.
  static var kind: String { get }
  /// A sentence about the layer, for the schema.
  static var summary: String { get }
  /// The layer's own keys. By default there are none.
  static var properties: [Property<Self>] { get }

  /// Creates the layer as it is when a document sets none of its keys.
  init()

  /// Throws if the properties that a document set do not fit together. By default they always do.
  func validate() throws
}

extension LayerKind {
  /// No keys.
  public static var properties: [Property<Self>] { [] }

  /// Accepts every combination of properties.
  public func validate() throws {}
}

/// The kinds of layer that a document may use.
public struct LayerRegistry: Sendable {
  private(set) var kinds: [any LayerKind.Type]

  /// The kinds that come with the library.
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
    LayerRegistry(kinds: kinds.filter { $0.kind.folded != kind.kind.folded } + [kind])
  }
}
