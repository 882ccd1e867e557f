import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct PNGTests {
  /// libpng reads what our filters and our deflate wrote.
  @Test(arguments: Compression.allCases) func anyPictureSurvivesTheRoundTrip(compression: Compression) throws {
    for seed in 0..<40 {
      var random = SeededRandom(seed: seed)
      let (width, height) = seed == 0 ? (700, 400) : (random.pick([1, 2, 9, 64, 300]), random.pick([1, 2, 30]))
      let density = random.pick([0, 0.002, 0.05, 0.5, 1])
      let levels = random.pick([1, 3, 255])
      let echo = random.pick([4, 12, 4 * width, 4 * width + 4])
      var bytes = [UInt8](repeating: 0, count: 4 * width * height)
      for index in bytes.indices {
        bytes[index] =
          (index < echo ? 0 : bytes[index - echo]) &+ (random.chance(density) ? UInt8(random.integer(1...levels)) : 0)
      }
      let bitmap = try Bitmap(width: width, height: height, bytes: bytes)
      let isSame = try Bitmap(png: bitmap.png(compression: compression)) == bitmap
      #expect(isSame, "seed \(seed)")
    }
  }

  @Test func alphaIsStraight() throws {
    let bitmap = try Scene(layers: "{ kind: 'color', color: 'rgb(255 255 255 / 50%)' }").bitmap(value: 0)
    #expect(try Bitmap(png: bitmap.png())[3, 3].channels == [255, 255, 255, 128])
  }

  @Test(
    arguments: [
      ("grey", 8, 0, 0, [0, 10, 200], [10, 10, 10, 255, 200, 200, 200, 255]),
      ("one bit", 1, 0, 0, [0, 0x40], [0, 0, 0, 255, 255, 255, 255, 255]),
      ("grey and alpha", 8, 4, 0, [0, 90, 1, 30, 128], [90, 90, 90, 1, 30, 30, 30, 128]),
      ("palette", 2, 3, 0, [0, 0x40], [4, 5, 6, 255, 1, 2, 3, 9]),
      ("16 bits", 16, 2, 0, [0, 1, 1, 2, 2, 3, 3, 99, 99, 0, 0, 255, 255], [1, 2, 3, 255, 99, 0, 255, 255]),
      ("16 bits with alpha", 16, 4, 0, [0, 77, 77, 3, 3, 200, 200, 128, 128], [77, 77, 77, 3, 200, 200, 200, 128]),
      ("interlaced", 8, 0, 1, [0, 10, 0, 200], [10, 10, 10, 255, 200, 200, 200, 255]),
    ] as [(String, UInt8, UInt8, UInt8, [UInt8], [UInt8])])
  func readsEveryKindOfPNG(kind: String, depth: UInt8, type: UInt8, interlace: UInt8, rows: [UInt8], pixels: [UInt8])
    throws
  {
    let palette = type == 3 ? PNGEncoder.chunk("PLTE", [1, 2, 3, 4, 5, 6]) + PNGEncoder.chunk("tRNS", [9]) : []
    #expect(try Bitmap(png: png(header: [depth, type, 0, 0, interlace], extra: palette, rows: rows)).bytes == pixels)
  }

  @Test func sixteenBitsInterlacedKeepEveryPass() throws {
    // In a 2 × 2 picture the passes hold the first pixel, the second, and then the second row.
    let file = png(height: 2, header: [16, 0, 0, 0, 1], rows: [0, 10, 10, 0, 20, 20, 0, 30, 30, 40, 40])
    #expect(try Bitmap(png: file).bytes == [10, 20, 30, 40].flatMap { [$0, $0, $0, 255] })
  }

  @Test func aDamagedOrHugePNGIsRefused() throws {
    let good = try Scene.small().bitmap(value: 0.5).png()
    var flipped = good
    flipped[100] ^= 1
    for bad in [
      [], Array(good.prefix(good.count / 2)), flipped, png(width: 16_000, height: 16_000),
    ] {
      expectError("not a readable PNG") { try Bitmap(png: bad) }
    }
    for other in [Array("GIF89a".utf8), Array("<svg/>".utf8), [0xFF, 0xD8, 0xFF], Array("RIFF0000WEBP".utf8)] {
      expectError("not a PNG file") { try Bitmap(png: other) }
    }
    expectError("limit of 32767") { try Bitmap(png: png(width: 32_768)) }
    expectError("16384 × 16384") { try Bitmap(png: png(width: 16_385, height: 16_384)) }
  }

  /// A file whose rows are stored without compression.
  private func png(
    width: Int = 2, height: Int = 1, header: [UInt8] = [8, 6, 0, 0, 0], extra: [UInt8] = [], rows: [UInt8] = [0]
  ) -> [UInt8] {
    let sums = rows.reduce((1, 0)) { ($0.0 + Int($1), $0.1 + $0.0 + Int($1)) }
    let stream =
      [0x78, 1, 1, UInt8(rows.count), 0, ~UInt8(rows.count), 255] + rows + (sums.1 << 16 | sums.0).bigEndianBytes()
    let start =
      [0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10]
      + PNGEncoder.chunk("IHDR", width.bigEndianBytes() + height.bigEndianBytes() + header)
    return start + extra + PNGEncoder.chunk("IDAT", stream) + PNGEncoder.chunk("IEND", [])
  }
}
