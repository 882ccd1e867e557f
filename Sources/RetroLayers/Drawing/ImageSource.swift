/// The contents of a PNG file, read once so that every frame sees the same picture.
///
/// Two sources are equal only when they are the same object.
public final class ImageSource: Hashable, Sendable {
  /// The absolute path that the file was read from.
  public let path: String
  package let png: [UInt8]

  /// Reads a PNG file. Damage inside it is reported when it is first drawn.
  public init(contentsOfFile path: String) throws {
    png = try FilePath(path).read(limit: Limits.imageFileBytes)
    self.path = FilePath(path).absolute.string
  }

  public static func == (first: ImageSource, second: ImageSource) -> Bool { first === second }

  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// How an image is scaled to a rectangle of another shape.
public enum ImageFit: String, CaseIterable, Sendable {
  /// Distorted to cover the rectangle exactly.
  case stretch
  /// As large as fits, centred.
  case aspectFit
  /// As small as covers the rectangle, centred and cut to it.
  case aspectFill
}

package struct PlacedImage: Hashable, Sendable {
  package let source: ImageSource
  package var rect: Rect
  package let fit: ImageFit
  package let isSmooth: Bool
}
