import RetroSnapshot
import Testing

@testable import TestSupport

struct ComparisonTests {
  private func compare(_ first: [UInt8], _ second: [UInt8], _ tolerance: Tolerance = .exact) throws -> Comparison {
    let pair = try [first, second].map { try Bitmap(width: $0.count / 4, height: 1, bytes: $0) }
    return try Comparison(expected: pair[0], actual: pair[1], tolerance: tolerance)
  }

  @Test func alphaCountsAndTheColorUnderClearPixelsDoesNot() throws {
    #expect(try compare([255, 255, 255, 0], [255, 255, 255, 255], Tolerance(channelDifference: 254)).matches == false)
    #expect(try compare([9, 9, 9, 0], [200, 0, 0, 0]).matches)
    #expect(try compare([9, 9, 9, 1], [10, 9, 9, 1]).matches == false)
  }

  @Test func aToleranceIsAChannelDifferenceAndANumberOfPixels() throws {
    let first: [UInt8] = [0, 0, 0, 255, 0, 0, 0, 255]
    let second: [UInt8] = [1, 0, 1, 254, 0, 90, 0, 255]
    let tolerances = [(1, 0), (1, 1), (0, 1), (90, 0)].map(Tolerance.init)
    #expect(try tolerances.map { try compare(first, second, $0).matches } == [false, true, false, true])
    #expect(
      try compare(first, second, tolerances[0]).description.hasPrefix(
        "1 of 2 pixels differ, by up to 90 of 255, in x 1–1"))
    #expect(try compare(first, [0, 0, 0, 255], Tolerance(channelDifference: 255, pixelCount: 9)).matches == false)
  }

  @Test func allowingNoiseDoesNotHideOnePercent() throws {
    let half = try Scene.classic.bitmap(value: 0.5)
    let more = try Scene.classic.bitmap(value: 0.51)
    let comparison = try Comparison(expected: half, actual: more, tolerance: Tolerance(channelDifference: 1))
    #expect(!comparison.matches && comparison.differingRect.maxX == 163)
    let picture = try comparison.picture()
    #expect(
      [picture[160, 10], picture[160, 34], picture[160, 58]] == [
        half[160, 10], Bitmap.Pixel(red: 255, green: 0, blue: 0), more[160, 10],
      ])
  }
}
