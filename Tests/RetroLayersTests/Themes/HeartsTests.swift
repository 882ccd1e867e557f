import RetroProgressBar
import Testing

@testable import TestSupport

struct HeartsTests {
  private func hearts(_ count: Int, width: Int, keys: String = "") throws -> Scene {
    try Scene(
      json:
        "{ version: 1, theme: 'hearts', size: [\(width), 32], overrides: { hearts: { copies: { count: \(count), \(keys) } } } }"
    )
  }

  /// Any number of hearts must look like as many of the theme's five.
  @Test(arguments: [1, 3, 4], ["", "stride: [1, 0], shares: true"])
  func fewerHeartsAreTheFirstOfTheFive(count: Int, keys: String) throws {
    let scene = try hearts(count, width: 32 * count, keys: keys)
    for (filled, time) in [(0, 0.1), (0.5, 0), (0.5, 0.1), (1, 0.1), (1.25, 0.1), (2.5, 0.1)]
    where filled <= Double(count) {
      let five = try Scene(theme: "hearts").bitmap(value: filled / 5, time: time)
      let fewer = try scene.bitmap(value: filled / Double(count), time: time)
      #expect(fewer.places.allSatisfy { fewer[$0, $1] == five[$0, $1] }, "\(filled) hearts at \(time) s")
    }
  }

  @Test(arguments: [160, 320, 500]) func tenHeartsFitInTheMiddle(width: Int) throws {
    let ink = try hearts(10, width: width).bitmap(value: 1).extent()
    #expect(abs(ink.x - (width - ink.maxX)) <= 1)
    #expect(abs(Double(ink.width) - min(Double(width), 320) * 0.988) <= 2)
  }

  @Test func aCountNeedsALayer() {
    expectError("unknown layer 'nobody'") {
      try Scene(layers: "{ kind: 'color', pins: [{ anchor: 'width', perCopyOf: 'nobody' }] }")
    }
    expectError("unknown layer 'nobody'") {
      try Scene(layers: "{ kind: 'color', copies: { count: 1, sharesAmong: 'nobody' } }")
    }
  }
}
