/// A way to fill, mask and blend a scene's shapes. Both renderers give the same picture, but edge pixels may differ.
public struct Renderer: Hashable, Sendable, CaseIterable, RawRepresentable {
  /// The name that `--renderer` takes.
  public let rawValue: String

  /// The library's own loops paint rectangles, arcs and gradients, and only where a frame differs from the last. Cairo
  /// rasterises paths, text and images.
  public static let fast: Renderer = Renderer(name: "fast")
  /// Cairo fills, masks and blends every shape, and paints each new frame whole. Cairo has no blur and no conic
  /// gradient, so the library supplies those as images.
  public static let cairo: Renderer = Renderer(name: "cairo")

  /// Both renderers.
  public static var allCases: [Renderer] { [.fast, .cairo] }

  /// The renderer of this name, if there is one.
  public init?(rawValue: String) {
    guard let match = Self.allCases.first(where: { $0.rawValue == rawValue }) else { return nil }
    self = match
  }

  private init(name: String) {
    rawValue = name
  }
}
