import RetroImages

/// The contents of a PNG file, read once so that every frame sees the same picture.
///
/// Two sources are equal only when they are the same object.
public final class ImageSource: Hashable, Sendable {
  /// The cache of decoded pixels. A large image is held weakly, so that it is freed when no compositor uses it.
  private struct Decoded {
    weak var pixels: PremultipliedImage?
    var small: PremultipliedImage?
  }

  /// The absolute path that the file was read from.
  public let path: String
  /// The size in the file's header. If the header is unreadable, the size is 1 × 1 and decoding fails later.
  package let bounds: PixelRect
  /// The stretchable area, if the file is an Android nine-patch.
  let ninePatchCenter: PixelRect?
  private let png: [UInt8]
  private let decoded: Locked<Decoded> = Locked(Decoded())

  /// Reads a PNG file. Damage inside it is reported when it is first drawn.
  public init(contentsOfFile path: String) throws {
    png = try FilePath(path).read(limit: Limits.imageFileBytes)
    let size = (try? Bitmap.size(ofPNG: png)) ?? (width: 1, height: 1)
    bounds = PixelRect(x: 0, y: 0, width: size.width, height: size.height)
    ninePatchCenter = path.normalized.hasSuffix(".9.png") ? (try? Bitmap(png: png))?.ninePatchCenter : nil
    self.path = FilePath(path).absolute.string
  }

  /// The pixels, which all threads share.
  package func pixels() throws -> PremultipliedImage {
    try decoded.withLock { decoded in
      let pixels = try decoded.pixels ?? reportingErrors(in: path.quoted) { PremultipliedImage(try Bitmap(png: png)) }
      decoded = Decoded(pixels: pixels, small: bounds.area <= 1 << 20 ? pixels : nil)
      return pixels
    }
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
