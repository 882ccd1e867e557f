/// A place in the layer tree: content, the layers over it, and how they are laid out, faded and masked together.
///
/// ```swift
/// Layer(ProgressBackgroundLayer(), mask: Layer(ProgressMaskLayer())) {
///   ShimmerLayer()
///   GlareLayer()
/// }
/// ```
public struct Layer: ProgressAnimatable {
  /// The modes of the bar in which a layer is shown.
  public enum Visibility: String, CaseIterable, Sendable {
    /// Both modes.
    case always
    /// Only while the bar shows a value.
    case determinate
    /// Only while it does not.
    case indeterminate
    /// Neither. The layer is still laid out, so others can be pinned to it.
    case never

    func includes(indeterminate: Bool) -> Bool {
      self == .always || self == (indeterminate ? .indeterminate : .determinate)
    }
  }

  /// What the layer itself draws.
  public var content: any ProgressAnimatable
  /// The layers over the content, the first at the bottom.
  public var sublayers: [Layer]
  /// The name by which pins and messages refer to the layer.
  public var name: String?
  /// The frame that the layer fills where its pins leave it free.
  public var within: Pin.Target = .parent
  /// How far inside that frame it stays.
  public var inset: Insets = Insets()
  /// The rules for its edges, centre and size.
  public var pins: [Pin]
  /// The opacity of the content and the sublayers as a whole.
  public var opacity: Double = 1
  /// Above 0, the content and the sublayers are cut to the frame with corners of this radius. Infinity makes a capsule.
  public var cornerRadius: Double = 0
  /// The modes of the bar in which the layer is shown.
  public var visibility: Visibility = .always
  /// Holds at most one layer: a struct cannot contain itself directly.
  private var masks: [Layer] = []

  /// A layer through whose alpha this one is seen. It is laid out as a sublayer.
  public var mask: Layer? {
    get { masks.first }
    set { masks = newValue.map { [$0] } ?? [] }
  }

  /// Creates a layer.
  public init(
    _ content: any ProgressAnimatable = GroupLayer(), name: String? = nil, pins: [Pin] = [], mask: Layer? = nil,
    @LayerBuilder sublayers: () -> [Layer] = { [] }
  ) {
    self.content = content
    self.name = name
    self.pins = pins
    self.sublayers = sublayers()
    self.mask = mask
  }

  /// Lays out this layer and its sublayers in the context's frame, and draws them.
  public func drawing(in context: LayerContext) throws -> Drawing {
    try LayerTree([self]).drawing(in: context)
  }

  /// The common period of everything in the layer.
  public var period: Double? { contents().compactMap(\.period).commonPeriod }

  /// Returns the earliest next change of anything in the layer.
  public func nextChange(after time: Double) -> Double? {
    contents().compactMap { $0.nextChange(after: time) }.min()
  }

  /// The content of this layer and of all within it, leaving out what `isShown` rejects.
  package func contents(where isShown: (Visibility) -> Bool = { $0 != .never }) -> [any ProgressAnimatable] {
    isShown(visibility) ? [content] + (masks + sublayers).flatMap { $0.contents(where: isShown) } : []
  }

  /// Lets `change` alter this layer and every one within it.
  package mutating func updateAll(_ change: (inout Layer) throws -> Void) rethrows {
    for index in masks.indices { try masks[index].updateAll(change) }
    for index in sublayers.indices { try sublayers[index].updateAll(change) }
    try change(&self)
  }

  /// The content's name in scene documents, or else its Swift type.
  package var kind: String { (type(of: content) as? any LayerKind.Type)?.kind ?? "\(type(of: content))" }
}

/// Collects layers that are listed one under the other.
@resultBuilder
public enum LayerBuilder {
  /// Wraps bare content in a layer.
  public static func buildExpression(_ content: any ProgressAnimatable) -> [Layer] {
    [content as? Layer ?? Layer(content)]
  }
  /// Takes a list of layers as it is.
  public static func buildExpression(_ layers: [Layer]) -> [Layer] { layers }
  /// Joins the lines of a block.
  public static func buildBlock(_ lines: [Layer]...) -> [Layer] { lines.flatMap { $0 } }
  /// Allows `if`.
  public static func buildOptional(_ layers: [Layer]?) -> [Layer] { layers ?? [] }
  /// Allows `if` with `else`.
  public static func buildEither(first layers: [Layer]) -> [Layer] { layers }
  /// Allows `else`.
  public static func buildEither(second layers: [Layer]) -> [Layer] { layers }
  /// Allows `for`.
  public static func buildArray(_ passes: [[Layer]]) -> [Layer] { passes.flatMap { $0 } }
}
