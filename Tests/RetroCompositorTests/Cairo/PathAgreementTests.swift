import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

/// The fast renderer against Cairo's, whose painter also draws SVG, PDF and turned hosts.
struct PathAgreementTests {
  /// Half a pixel along an edge through the region.
  private static let softEdge: Double = 16
  /// A hard edge can fall on either side of a pixel: a row and a column of the region.
  private static let hardEdges: Double = 64
  private let count = ProcessInfo.processInfo.environment["RETROBAR_RANDOM_CASES"].flatMap { Int($0) } ?? 400

  private func expectAgreement(on scene: Scene, value: Double = 0.63, _ comment: String) throws {
    let fast = try scene.bitmap(value: value, time: 0.4)
    let cairo = try Compositor(renderer: .cairo).bitmap(of: scene, value: value, time: 0.4)
    let inside = cairo.worstRegionApartFromEdges(against: fast)
    let worst = cairo.worstRegion(against: fast)
    let isSoft = try scene.isAntialiased && !scene.raster().isPixelArt
    #expect(worst.levels < (isSoft ? Self.softEdge : Self.hardEdges), "\(comment), \(worst)")
    #expect(inside.levels < (isSoft ? 4 : Self.softEdge), "\(comment), \(inside)")
  }

  @Test(arguments: Scene.themeNames) func themesLookTheSame(theme: String) throws {
    var scene = try Scene(theme: theme)
    scene.scale = 2
    for value in [0, 0.02, 0.63, 1] { try expectAgreement(on: scene, value: value, "at \(value)") }
    scene.isIndeterminate = true
    try expectAgreement(on: scene, "indeterminate")
  }

  @Test func generatedScenesLookTheSame() throws {
    let scenes = try RandomScene.drawable(0..<count, without: ["palette", "zoom"])
      .filter { (try? $0.scene.bitmap(value: 0.63, time: 0.4)) != nil }
    for (seed, scene) in scenes {
      let document = try scene.json()
      // Where a block starts within a pixel, the fast renderer shows a faint column of the first unlit one.
      try withKnownIssue("stored goldens hold that column", isIntermittent: true) {
        try expectAgreement(on: scene, "seed \(seed): \(document)")
      } when: {
        document.contains("blockMask")
      }
    }
    #expect(scenes.count > count / 2)
  }

  @Test func tilesAndTheWidestFramesLeaveNoSeam() throws {
    let layers = "{ kind: 'color', inset: 8, cornerRadius: 9, shadow: { color: 'black', blur: 2 } }"
    try expectAgreement(on: Scene(width: 32_767, height: 24, layers: layers), "wide")
  }

  @Test(arguments: ["xp", "aqua", "rpg"]) func ourLoopsPaintNothingForCairo(theme: String) throws {
    let compositor = Compositor(renderer: .cairo)
    #expect(try compositor.bitmap(of: Scene(theme: theme), value: 0.5).coverage > 1000)
    #expect(compositor.statistics.paintedPixels == 0)
  }

  @Test func aKeptCompositorGivesTheBytesOfAFreshOne() throws {
    let kept = Compositor(renderer: .cairo)
    for value in [0.2, 0.2, 0.9, 0] {
      let fresh = try Compositor(renderer: .cairo).bitmap(of: .classic, value: value)
      try expectAlike(kept.bitmap(of: .classic, value: value), fresh)
    }
  }

  /// Edges on whole pixels leave the renderers nothing to differ in.
  @Test(arguments: PixelFormat.allCases, ["", "palette: 'gameboy', dither: true, zoom: 3"])
  func pixelArtAndEveryFormatHaveTheSameBytes(format: PixelFormat, keys: String) throws {
    let layers = "{ kind: 'color', color: '#468' }, { kind: 'color', color: '#c82', within: 'fill' }"
    let scene = try Scene(width: 20, height: 8, keys: "cornerRadius: 0, borderWidth: 0, \(keys)", layers: layers)
    let (width, height) = try scene.pixelSize()
    let stride = width * format.bytesPerPixel
    let frames = try Renderer.allCases.map { renderer in
      var bytes = [UInt8](repeating: 0, count: stride * height)
      try bytes.withUnsafeMutableBytes {
        try Compositor(renderer: renderer).render(scene, value: 0.5, into: $0, stride: stride, format: format)
      }
      return bytes
    }
    #expect(frames[0] == frames[1])
  }

  @Test(arguments: ["M0 0A5 5 0 1 1 0 1zM3 0h2v2h-2z", "M0 0l2 2h4v.4h3v4H2z", "M0 0h9v6H0z"], [false, true])
  func aTraceHasCairosCornersWhereverItEnds(path: String, isIndeterminate: Bool) throws {
    let layer = "{ kind: 'path', d: '\(path)', color: 'clear', strokeWidth: 3, traces: true }"
    let scene = try Scene(width: 20, height: 60, keys: "scale: 3, indeterminate: \(isIndeterminate)", layers: layer)
    let fast = Compositor()
    for value in stride(from: 0, through: 1, by: 0.01) {
      let cairo = try Compositor(renderer: .cairo).bitmap(of: scene, value: value, time: 1.5 * value)
      let worst = try fast.bitmap(of: scene, value: value, time: 1.5 * value).worstRegionApartFromEdges(against: cairo)
      #expect(worst.levels < 4, "at \(value): \(worst)")
    }
  }
}
