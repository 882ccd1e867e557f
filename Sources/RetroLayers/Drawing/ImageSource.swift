import RetroImages

/// The contents of a PNG, SVG, JPEG or WebP file, read once so that every frame sees the same picture.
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
  /// The size in pixels. If a PNG file's header is unreadable, the size is 1 × 1 and decoding fails later.
  package let bounds: PixelRect
  /// The stretchable area, if the file is an Android nine-patch.
  let ninePatchCenter: PixelRect?
  /// The document, if the file is an SVG. It is drawn at each size that it is shown in, and has no ``pixels()``.
  package let svg: SVGImage?
  private let decode: @Sendable () throws -> Bitmap
  private let decoded: Locked<Decoded> = Locked(Decoded())

  /// Reads a picture. SVG needs librsvg, and JPEG and WebP need gdk-pixbuf.
  ///
  /// Damage inside a PNG file is reported when it is first drawn.
  public init(contentsOfFile path: String) throws {
    let isSVG: Bool = path.normalized.hasSuffix(".svg")
    let file: [UInt8] = try FilePath(path).read(limit: isSVG ? Limits.svgFileBytes : Limits.imageFileBytes)
    svg = try reportingErrors(in: path.quoted) { isSVG ? try SVGImage(file) : nil }
    let photo: Bitmap? = try reportingErrors(in: path.quoted) { try Bitmap(jpegOrWebP: file) }
    let size: (width: Int, height: Int) = (try? Bitmap.size(ofPNG: file)) ?? (1, 1)
    bounds = svg?.bounds ?? photo?.bounds ?? PixelRect(x: 0, y: 0, width: size.width, height: size.height)
    ninePatchCenter = path.normalized.hasSuffix(".9.png") ? (try? Bitmap(png: file))?.ninePatchCenter : nil
    decode = { try photo ?? Bitmap(png: file) }
    self.path = FilePath(path).absolute.string
  }

  /// The pixels, which all threads share.
  package func pixels() throws -> PremultipliedImage {
    try decoded.withLock { decoded in
      let pixels = try decoded.pixels ?? reportingErrors(in: path.quoted) { PremultipliedImage(try decode()) }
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
