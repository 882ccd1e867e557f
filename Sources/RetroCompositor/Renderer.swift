/// What fills, masks and blends a scene's shapes. The two give the same picture, but not the same bytes along edges.
public struct Renderer: Hashable, Sendable, CaseIterable, RawRepresentable {
  /// The name that `--renderer` takes.
  public let rawValue: String

  /// Our own loops paint rectangles, arcs and gradients, and only where a frame differs from the last. Cairo
  /// rasterises paths, text and images.
  public static let fast: Renderer = Renderer(name: "fast")
  /// Cairo fills, masks and blends every shape, and paints each new frame whole. It has no blur and no conic gradient,
  /// so it is given those as pixels.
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
