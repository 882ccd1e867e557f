/// A PNG image scaled to the frame. It stays upright in every direction of the bar.
public struct ImageLayer: LayerKind {
  /// The image.
  public var source: ImageSource?
  /// How it is scaled to a frame of another shape.
  public var fit: ImageFit = .stretch
  /// Whether its pixels are blended when it is scaled. Turn this off for pixel art.
  public var isSmooth: Bool = true

  public static let kind: String = "image"
  public static let summary: String = "A PNG image scaled to the frame."
  public static var properties: [Property<Self>] {
    [
      Property("path", \.source, codec: Codec.image.optional, "The PNG file, relative to the document."),
      Property("fit", \.fit, "How the image is scaled to a frame of another shape."),
      Property("smooth", \.isSmooth, "Blend the image's pixels when it is scaled. Turn this off for pixel art."),
    ]
  }

  public init() {}

  /// Creates a layer that shows `source`.
  public init(_ source: ImageSource, fit: ImageFit = .stretch) {
    self.source = source
    self.fit = fit
  }

  public func validate() throws {
    guard source != nil else { throw RetroBarError("an image needs a 'path' to a PNG file") }
  }

  public func drawing(in context: LayerContext) throws -> Drawing {
    try validate()
    return source.map { .image($0, in: context.frame, fit: fit, isSmooth: isSmooth) } ?? .empty
  }
}
