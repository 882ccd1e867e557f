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
  ///
  /// An initialiser whose arguments all have defaults does not meet this requirement.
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
