import CPNG
import RetroLayers

extension Bitmap {
  /// Reads a PNG file of any colour type, depth or interlacing.
  public init(contentsOfPNG path: String) throws {
    let bytes = try FilePath(path).read(limit: Limits.imageFileBytes)
    self = try reportingErrors(in: path.quoted) { try Bitmap(png: bytes) }
  }

  /// Decodes a PNG of any colour type, depth or interlacing.
  ///
  /// This uses libpng directly, because Cairo's reader premultiplies and so would hide differences at low alpha.
  public init(png: [UInt8]) throws {
    let image = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
    image.initialize(to: png_image())
    image.pointee.version = png_uint_32(PNG_IMAGE_VERSION)
    defer {
      png_image_free(image)
      image.deallocate()
    }
    func damaged() -> RetroBarError {
      let reason = withUnsafeBytes(of: image.pointee.message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
      return RetroBarError(
        "not a readable PNG (\(png.isEmpty ? "the file is empty" : reason)); save or export it again")
    }
    self = try png.withUnsafeBytes { file in
      try Self.checkHeader(file)
      guard png_image_begin_read_from_memory(image, file.baseAddress, file.count) != 0 else { throw damaged() }
      var bitmap = try Bitmap(width: Int(image.pointee.width), height: Int(image.pointee.height))
      image.pointee.format = png_uint_32(PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA)
      image.pointee.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
      guard png_image_finish_read(image, nil, &bitmap.bytes, 0, nil) != 0 else { throw damaged() }
      return bitmap
    }
  }

  /// Refuses a size past the limit, or one that the file is far too short to hold, before anything is allocated.
  private static func checkHeader(_ file: UnsafeRawBufferPointer) throws {
    guard file.count >= 24, file[12..<16].elementsEqual("IHDR".utf8) else { return }
    let width = Int(file.loadUnaligned(fromByteOffset: 16, as: UInt32.self).bigEndian)
    let height = Int(file.loadUnaligned(fromByteOffset: 20, as: UInt32.self).bigEndian)
    try checkSize(of: "an image", width: width, height: height)
    // Deflate packs at most 1,032 bytes into one, and a pixel takes at least a bit.
    guard width * height / 8 <= file.count * 1032 else {
      throw RetroBarError(
        "not a readable PNG (it is too short for \(width) × \(height) pixels); save or export it again")
    }
  }
}
