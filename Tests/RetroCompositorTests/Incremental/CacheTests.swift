import Foundation
import RetroProgressBar
import Testing

@testable import RetroCompositor
@testable import TestSupport

struct CacheTests {
  private let compositor = Compositor()

  private func work(_ scene: Scene, value: Double, time: Double) throws -> Compositor.Statistics {
    let before = compositor.statistics
    _ = try compositor.bitmap(of: scene, value: value, time: time)
    let after = compositor.statistics
    return Compositor.Statistics(
      paintedPixels: after.paintedPixels - before.paintedPixels,
      blurredPixels: after.blurredPixels - before.blurredPixels,
      rasterizedPixels: after.rasterizedPixels - before.rasterizedPixels, cacheHits: after.cacheHits - before.cacheHits)
  }

  @Test(arguments: Scene.themeNames) func aFrameInWhichNothingChangedDrawsNothing(theme: String) throws {
    let scene = try Scene(theme: theme)
    #expect(try work(scene, value: 0.5, time: 0.7).paintedPixels > 0)
    #expect(try work(scene, value: 0.5, time: 0.7) == Compositor.Statistics())
  }

  @Test func duringThePauseOnlyTheTipIsPaintedOverTheKeptTrack() throws {
    let first = try work(.classic, value: 0.5, time: 2)
    _ = try work(.classic, value: 0.51, time: 2.1)
    let later = try work(.classic, value: 0.52, time: 2.2)
    #expect(later.cacheHits > 0 && later.blurredPixels == 0)
    #expect(later.paintedPixels < first.paintedPixels / 10)
  }

  @Test func aPathThatStandsStillIsRasterizedOnce() throws {
    let scene = Scene(size: Size(width: 40, height: 20)) {
      Painting { context in
        .fill(
          .polygon([Point(x: 0, y: 0), Point(x: 40, y: 5), Point(x: 9, y: 20)]),
          with: Color.black.withOpacity(context.value))
      }
    }
    #expect(try work(scene, value: 0.5, time: 0).rasterizedPixels == 40 * 20)
    let recolored = try work(scene, value: 0.6, time: 0)
    #expect(recolored.paintedPixels > 0)
    #expect(recolored.rasterizedPixels == 0)
  }

  @Test func theCacheStaysWithinItsBudgetWithoutChangingAByte() throws {
    let layers = String(
      repeating: "{ kind: 'innerShadow' }, { kind: 'tile', period: 1, gap: 3, opacity: 0.1 },", count: 12)
    let scene = try Scene(layers: layers)
    let small = Compositor(cacheBudget: 9000)
    for frame in 0..<10 {
      let time = Double(frame) / 10
      let isSame =
        try small.bitmap(of: scene, value: 0, time: time) == compositor.bitmap(of: scene, value: 0, time: time)
      #expect(isSame)
      #expect(small.cachedBytes <= 9000)
    }
    #expect(small.cachedBytes > 0 && compositor.cachedBytes > 9000)
  }

  @Test func aWiderBlurReadsNoMorePixels() throws {
    let counts = try [3, 30, 300, 1000].map { blur in
      let layer = "{ kind: 'innerShadow', blur: \(blur), spread: \(3 * blur) }"
      return try work(Scene(width: 200, height: 200, layers: layer), value: 0, time: 0).blurredPixels
    }
    #expect(counts == counts.sorted(by: >) && counts[3] > 0)
    expectError("blur limit", "1000") { try Scene(layers: "{ kind: 'innerShadow', blur: 1001 }").bitmap(value: 0) }
  }

  @Test func aSmallDocumentCannotAskForEndlessWork() throws {
    let scene = try Scene(width: 8192, height: 8192, layers: String(repeating: "{ kind: 'gradient' },", count: 1000))
    expectError("limit of 2200000000 pixels") { try scene.bitmap(value: 0) }
  }

  @Test(arguments: [0.8, 2, 7, 40]) func aShadowsEdgeFollowsTheErrorFunction(sigma: Double) throws {
    let halfPlane = Drawing.fill(.rectangle(Rect(x: -500, y: -500, width: 600, height: 1000)), with: Color.black)
    let scene = Scene(size: Size(width: 200, height: 3)) {
      Painting { _ in .shadow(of: halfPlane, color: .black, blur: sigma) }
    }
    let bitmap = try scene.bitmap(value: 0)
    let errors = (0..<200).map {
      abs(Double(bitmap[$0, 1].alpha) - 127.5 * erfc((Double($0) - 99.5) / sigma / sqrt(2)))
    }
    #expect(try #require(errors.max()) <= (sigma < 1 ? 4.5 : 2))
  }

  @Test(arguments: 1...6) func aLayerCanEndLikeItsMaskAtAnotherPlace(inset: Int) throws {
    func scene(radius: Double) throws -> Scene {
      try Scene(
        layers: "{ kind: 'background' }, { kind: 'group', cornerRadius: 10, inset: [0, 5, 0, 5], layers: ["
          + "{ kind: 'color', color: 'gray' }, { kind: 'color', cornerRadius: \(radius), inset: [0, \(inset), 0, \(inset)] }] }"
      )
    }
    // The second radius looks the same, but shares no mask.
    try expectAlike(scene(radius: 10).bitmap(value: 0), scene(radius: 9.998).bitmap(value: 0), within: 2)
  }

  @Test func aCounterKeepsTextInProportionToItsBar() throws {
    let scene = try Scene(
      json:
        "{ version: 1, theme: 'xp', range: [0, 5000], extraLayers: [{ kind: 'label', font: '5x7', fontSize: 16, text: '{value}/{max}' }] }"
    )
    for step in 0..<300 { _ = try compositor.bitmap(of: scene, value: Double(step) / 300) }
    #expect(compositor.cachedBytes < 3 * 4 * 320 * 20)
  }

  @Test(arguments: ["strokeWidth: 1, color: 'clear'", ""]) func aPathOfTooManyCrossingsIsRefused(keys: String) throws {
    func zigzag(_ count: Int) throws -> Scene {
      try Scene(
        layers:
          "{ kind: 'path', name: 'wave', fit: 'stretch', d: 'M0 0\(String(repeating: "l1 9 1-9", count: count / 2))', \(keys) }"
      )
    }
    #expect(try zigzag(16_000).bitmap(value: 1).coverage > 900)
    expectError("'wave'", "limit of 16000") { try zigzag(16_002).bitmap(value: 1) }
  }
}
