import RetroProgressBar
import Testing

@testable import TestSupport

/// Themes at sizes and values that they were not drawn for.
struct ThemeEdgeTests {
  @Test func aPrintedSpinnerShowsAValueOnceItIsGivenOne() throws {
    let bar = RetroProgressBar(scene: try Scene(json: Scene(theme: "spinner").json()))
    #expect(bar.scene.isIndeterminate)
    try bar.setValue(0.5)
    #expect(!bar.scene.isIndeterminate)
  }

  @Test(arguments: [(96, 32), (32, 96)], [false, true])
  func aSpinnerIsRoundInAnyFrame(size: (Int, Int), isIndeterminate: Bool) throws {
    func picture(width: Int, height: Int) throws -> Bitmap {
      var scene = try Scene.small("spinner", width: Double(width), height: Double(height))
      scene.isIndeterminate = isIndeterminate
      let middle = PixelRect(x: width / 2 - 16, y: height / 2 - 16, width: 32, height: 32)
      return try scene.bitmap(value: 0.6).cropped(to: middle)
    }
    try expectAlike(picture(width: size.0, height: size.1), picture(width: 32, height: 32), within: 1)
  }

  @Test(arguments: [("gauge", 1), ("hearts", 5), ("orb", 1), ("battery", 2)])
  func aFigureKeepsItsProportionsInAnyFrame(theme: String, aspect: Int) throws {
    func picture(marginX: Int, marginY: Int) throws -> Bitmap {
      let scene = try Scene.small(theme, width: Double(48 * aspect + 2 * marginX), height: Double(48 + 2 * marginY))
      return try scene.bitmap(value: 0.5).cropped(to: PixelRect(x: marginX, y: marginY, width: 48 * aspect, height: 48))
    }
    let fitting = try picture(marginX: 0, marginY: 0)
    #expect(try picture(marginX: 30, marginY: 0).meanDifference(from: fitting) < 0.1)
    #expect(try picture(marginX: 0, marginY: 30).meanDifference(from: fitting) < 0.1)
  }

  @Test(arguments: [(0, false), (0.01, true), (0.2, true), (0.21, false)])
  func onlyTheLastLivingHeartBeats(value: Double, beats: Bool) throws {
    let hearts = try Scene(theme: "hearts")
    let changed = try hearts.bitmap(value: value, time: 0.1).changedRect(from: hearts.bitmap(value: value))
    #expect(changed.isEmpty != beats && changed.maxX <= 32)
  }

  @Test(arguments: [(0.19, true), (0.2, false)]) func aLowBatteryIsRed(value: Double, isRed: Bool) throws {
    let pixel = try Scene(theme: "battery").bitmap(value: value)[10, 30]
    #expect((pixel.red > pixel.green) == isRed)
  }

  @Test(arguments: [0.3, 0.9], [1, 1.5, 2]) func aTrailThatTheFillCoversLeavesNoTint(trail: Double, scale: Double)
    throws
  {
    func picture(trail: Double) throws -> Bitmap {
      try Scene(
        json: "{ version: 1, theme: 'fighter', color: 'limegreen', scale: \(scale), values: { trail: \(trail) } }"
      )
      .bitmap(value: 0.9)
    }
    try expectAlike(picture(trail: trail), picture(trail: 0))
  }

  @Test(arguments: ["win95", "xp"], [1, 1.25, 1.5, 3])
  func anExactFillOfBlocksIsFullOnlyAtOneAndEmptyOnlyAtZero(theme: String, scale: Double) throws {
    let compositor = Compositor()
    for width in 250...270 {
      var scene = try Scene.small(theme, width: Double(width), height: 20)
      scene.scale = scale
      scene.hasExactFill = true
      let pictures = try [0, 1e-6, 0.9999, 1].map { try compositor.bitmap(of: scene, value: $0) }
      let isEmptyOnlyAtZero = pictures[0] != pictures[1]
      let isFullOnlyAtOne = pictures[2] != pictures[3]
      #expect(isEmptyOnlyAtZero, "\(width) wide")
      #expect(isFullOnlyAtOne, "\(width) wide")
    }
  }
}
