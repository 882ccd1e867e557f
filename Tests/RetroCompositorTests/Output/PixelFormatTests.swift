import RetroProgressBar
import Testing

@testable import TestSupport

struct PixelFormatTests {
  private func render(_ scene: Scene, _ format: PixelFormat, value: Double = 1, stride: Int, count: Int) throws
    -> [UInt8]
  {
    var bytes = [UInt8](repeating: 7, count: count)
    try bytes.withUnsafeMutableBytes {
      try Compositor().render(scene, value: value, into: $0, stride: stride, format: format)
    }
    return bytes
  }

  @Test(arguments: [
    (PixelFormat.rgba, [255, 0, 0, 132]), (.bgra, [0, 0, 255, 132]), (.rgbaPremultiplied, [132, 0, 0, 132]),
    (.bgraPremultiplied, [0, 0, 132, 132]), (.rgb565, [0, 0x80] as [UInt8]),
  ])
  func redLandsInItsByteAndPaddingIsLeftAlone(format: PixelFormat, pixel: [UInt8]) throws {
    let scene = try Scene(width: 2, height: 2, layers: "{ kind: 'color', color: '#ff000084' }")
    let expected = pixel + pixel + [7, 7, 7] + pixel + pixel
    #expect(try render(scene, format, stride: 2 * pixel.count + 3, count: expected.count) == expected)
  }

  @Test func aShortBufferOrStrideIsRefused() {
    expectError("25600 bytes") { try render(.classic, .rgba, stride: 1280, count: 25_599) }
    expectError("stride") { try render(.classic, .rgba, stride: 1279, count: 99_999) }
    expectError("stride") { try render(.classic, .rgba, stride: .max, count: 99_999) }
  }

  @Test func sixteenBitsAreDitheredToTheRightAverageAndStayStill() throws {
    let scene = try Scene(width: 4, height: 4, layers: "{ kind: 'color', color: '#640000' }")
    let reds = try render(scene, .rgb565, stride: 8, count: 32).enumerated().filter { $0.offset % 2 == 1 }.map {
      Int($1 >> 3)
    }
    #expect(Set(reds) == [12, 13])
    let mean: Double = Double(reds.reduce(0, +)) / 16
    let exact: Double = 100 * 31 / 255
    #expect(abs(mean - exact) < 0.0625)
    let frames = try [0.5, 0.6].map { try render(.classic, .rgb565, value: $0, stride: 640, count: 12_800) }
    #expect(frames[0].indices.allSatisfy { (280..<390).contains($0 % 640) || frames[0][$0] == frames[1][$0] })
  }
}
