import CRetroPNG
import RetroSupport

extension Bitmap {
  /// Reads a PNG file of any colour type, depth or interlacing.
  public init(contentsOfPNG path: String) throws {
    let bytes = try FilePath(path).read(limit: Limits.imageFileBytes)
    self = try reportingErrors(in: path.quoted) { try Bitmap(png: bytes) }
  }

  /// Decodes a PNG of any colour type, depth or interlacing. Its gamma and colour profile are ignored.
  public init(png: [UInt8]) throws {
    let (width, height) = try Self.size(ofPNG: png)

    // libpng is used directly, because Cairo's reader premultiplies and so would hide differences at low alpha.
    try self.init(width: width, height: height)
    var message = [UInt8](repeating: 0, count: retro_png_message_size)
    guard retro_png_decode(png, png.count, width, height, &bytes, &message) != 0 else {
      throw Self.damaged(String(decoding: message.prefix { $0 != 0 }, as: UTF8.self))
    }
  }

  package static func size(ofPNG png: [UInt8]) throws -> (width: Int, height: Int) {
    guard png.isEmpty || png.dropFirst().starts(with: "PNG".utf8) else {
      throw RetroBarError("not a PNG file; export the picture as PNG")
    }
    guard png.count >= 24, png[12..<16].elementsEqual("IHDR".utf8) else {
      throw damaged(png.isEmpty ? "the file is empty" : "it has no PNG header")
    }
    func side(at offset: Int) -> Int { png[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) } }
    let width = side(at: 16)
    let height = side(at: 20)
    try checkSize(of: "an image", width: width, height: height)
    // Deflate packs at most 1,032 bytes into one, and a pixel takes at least a bit.
    guard width * height / 8 <= png.count * 1032 else {
      throw damaged("it is too short for \(width) × \(height) pixels")
    }
    return (width, height)
  }

  private static func damaged(_ reason: String) -> RetroBarError {
    RetroBarError("not a readable PNG (\(reason)); save or export it again")
  }
}
