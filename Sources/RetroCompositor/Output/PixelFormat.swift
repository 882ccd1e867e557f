/// The layout of a pixel in memory. The names give the order of the bytes.
public enum PixelFormat: String, CaseIterable, Sendable {
  /// Red, green, blue and straight alpha.
  case rgba
  /// Blue, green, red and straight alpha.
  case bgra
  /// Red, green, blue and alpha, with the colours multiplied by the alpha.
  case rgbaPremultiplied = "rgba-premultiplied"
  /// Blue, green, red and alpha, with the colours multiplied by the alpha. This is Cairo's format, and the fastest.
  case bgraPremultiplied = "bgra-premultiplied"
  /// A little-endian 16-bit word with red in the top five bits: composited over black, with an ordered dither.
  case rgb565

  /// The size of one pixel.
  public var bytesPerPixel: Int { self == .rgb565 ? 2 : 4 }

  /// Converts `count` of Cairo's pixels, which start at column `x` of row `y`. The target need not be aligned.
  package func convert(_ source: UnsafePointer<UInt32>, count: Int, x: Int, y: Int, to target: UnsafeMutableRawPointer)
  {
    switch self {
    case .bgra, .bgraPremultiplied:
      target.copyMemory(from: source, byteCount: 4 * count)
    case .rgba, .rgbaPremultiplied:
      for x in 0..<count { target.storeBytes(of: source[x].swappingRedAndBlue, toByteOffset: 4 &* x, as: UInt32.self) }
    case .rgb565:
      Self.dither(source, count: count, left: x, y: y, to: target)
    }
    if self == .rgba || self == .bgra { Self.unpremultiply(target, count: count) }
  }

  private static func unpremultiply(_ pixels: UnsafeMutableRawPointer, count: Int) {
    func areOpaque(_ pairs: SIMD4<UInt64>) -> Bool {
      ~(pairs.x & pairs.y & pairs.z & pairs.w) & 0xFF00_0000_FF00_0000 == 0
    }
    var x = 0
    while x < count {
      // Most of a bar is opaque, so look at eight pixels at a time.
      if x &+ 8 <= count, areOpaque(pixels.loadUnaligned(fromByteOffset: 4 &* x, as: SIMD4<UInt64>.self)) {
        x &+= 8
        continue
      }
      let end = min(x &+ 8, count)
      for offset in stride(from: 4 * x, to: 4 * end, by: 4) {
        let pixel = pixels.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
        let alpha = pixel >> 24
        guard alpha != 0, alpha != 255 else { continue }
        func straight(_ shift: UInt32) -> UInt32 {
          min(((pixel >> shift & 255) * 255 + alpha / 2) / alpha, 255) << shift
        }
        pixels.storeBytes(
          of: alpha << 24 | straight(16) | straight(8) | straight(0), toByteOffset: offset, as: UInt32.self)
      }
      x = end
    }
  }

  /// Converts to RGB565 with an ordered dither. The threshold depends only on position, so static pixels do not
  /// flicker.
  private static func dither(
    _ source: UnsafePointer<UInt32>, count: Int, left: Int, y: Int, to target: UnsafeMutableRawPointer
  ) {
    for x in 0..<count {
      let threshold = UInt32(bayerRank(x: left &+ x, y: y)) &* 16 &+ 7
      func level(_ shift: UInt32, of top: UInt32) -> UInt32 { ((source[x] >> shift & 255) &* top &+ threshold) / 255 }
      let word = UInt16(truncatingIfNeeded: level(16, of: 31) << 11 | level(8, of: 63) << 5 | level(0, of: 31))
      target.storeBytes(of: word, toByteOffset: 2 &* x, as: UInt16.self)
    }
  }
}

extension UInt32 {
  package var swappingRedAndBlue: UInt32 { self & 0xFF00_FF00 | self >> 16 & 255 | (self & 255) << 16 }
}

/// The pixel's rank, from 0 to 15, in the 4 × 4 Bayer matrix.
@inline(__always)
func bayerRank(x: Int, y: Int) -> Int {
  Int(truncatingIfNeeded: 0x5D7F_91B3_6E4C_A280 as UInt64 &>> UInt64(truncatingIfNeeded: (y & 3) << 4 | (x & 3) << 2))
    & 15
}
