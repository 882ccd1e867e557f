import RetroSupport

/// A picture in memory: red, green, blue and straight alpha bytes, row by row from the top.
public struct Bitmap: Hashable, Sendable {
  /// The four bytes of one pixel.
  public struct Pixel: Hashable, Sendable, BitwiseCopyable {
    /// A channel, from 0 to 255.
    public var red: UInt8, green: UInt8, blue: UInt8, alpha: UInt8

    /// Creates a pixel.
    public init(red: UInt8, green: UInt8, blue: UInt8, alpha: UInt8 = 255) {
      self.red = red
      self.green = green
      self.blue = blue
      self.alpha = alpha
    }
  }

  /// The size in pixels.
  public let width: Int, height: Int
  /// Four bytes for each pixel, with no padding between rows.
  public package(set) var bytes: [UInt8]
  /// The palette of the scene that this bitmap was rendered from, if any. With a palette, the PNG file is indexed.
  package var palette: ColorTable?

  /// Creates a bitmap from exactly `width` × `height` × 4 bytes.
  public init(width: Int, height: Int, bytes: [UInt8]) throws {
    try Self.checkSize(of: "a bitmap", width: width, height: height)
    guard bytes.count == width * height * 4 else {
      throw RetroBarError("a bitmap of \(width) × \(height) needs \(width * height * 4) bytes, not \(bytes.count)")
    }
    self.width = width
    self.height = height
    self.bytes = bytes
  }

  /// Creates a clear bitmap.
  package init(width: Int, height: Int) throws {
    try Self.checkSize(of: "a picture", width: width, height: height)
    try self.init(width: width, height: height, bytes: [UInt8](repeating: 0, count: width * height * 4))
  }

  package static func checkSize(of subject: String, width: Int, height: Int) throws {
    guard width > 0, height > 0 else { throw RetroBarError("\(subject) of \(width) × \(height) pixels is empty") }
    try Limits.checkPicture(
      subject, width: Double(width), height: Double(height), squareSide: Limits.pageSide, advice: "use a smaller one")
  }

  /// The pixel in column `x` of row `y`, both of which must be in range.
  public subscript(x: Int, y: Int) -> Pixel {
    get {
      let start = offset(x: x, y: y)
      return Pixel(red: bytes[start], green: bytes[start + 1], blue: bytes[start + 2], alpha: bytes[start + 3])
    }
    set {
      let start = offset(x: x, y: y)
      bytes.withUnsafeMutableBytes { $0.storeBytes(of: newValue, toByteOffset: start, as: Pixel.self) }
    }
  }

  public static func == (first: Bitmap, second: Bitmap) -> Bool {
    first.width == second.width && first.bytes == second.bytes
  }

  public func hash(into hasher: inout Hasher) { hasher.combine(bytes) }

  package var bounds: PixelRect { PixelRect(x: 0, y: 0, width: width, height: height) }

  private func offset(x: Int, y: Int) -> Int {
    precondition((0..<width).contains(x) && (0..<height).contains(y), "pixel out of range")
    return 4 * (y * width + x)
  }

  /// The pixels as little-endian words, with alpha in the top byte.
  @inlinable package func withWords<Result>(_ body: (UnsafeBufferPointer<UInt32>) throws -> Result) rethrows -> Result {
    try bytes.withUnsafeBytes { try $0.withMemoryRebound(to: UInt32.self, body) }
  }

  package mutating func withMutableWords(_ body: (UnsafeMutableBufferPointer<UInt32>) -> Void) {
    bytes.withUnsafeMutableBytes { $0.withMemoryRebound(to: UInt32.self, body) }
  }
}

extension Bitmap.Pixel {
  /// The largest difference in any channel. Alpha counts; the colour of a clear pixel does not.
  package func distance(to other: Bitmap.Pixel) -> Int {
    func gap(_ first: UInt8, _ second: UInt8) -> Int { abs(Int(first) - Int(second)) }
    guard alpha != 0, other.alpha != 0 else { return gap(alpha, other.alpha) }
    return max(gap(alpha, other.alpha), gap(red, other.red), gap(green, other.green), gap(blue, other.blue))
  }
}
