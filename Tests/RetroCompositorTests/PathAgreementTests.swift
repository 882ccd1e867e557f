import CCairo
import Foundation
import RetroProgressBar
import Testing

@testable import RetroCompositor
@testable import TestSupport

/// Our span loops against Cairo's own rasteriser, which draws SVG, PDF and turned hosts.
struct PathAgreementTests {
  private let count = ProcessInfo.processInfo.environment["RETROBAR_RANDOM_CASES"].flatMap { Int($0) } ?? 400

  private func paintedAsPaths(_ composition: Composition) throws -> Bitmap {
    let (raster, bounds) = (composition.raster, composition.raster.bounds)
    let surface = try Surface(.color, rect: bounds)
    surface.clear(bounds)
    cairo_scale(surface.context, raster.scale, raster.scale)
    try PathPainter(context: surface.context, viewport: Viewport(raster, workspace: Workspace(budget: 0))).paint(
      composition.drawing)
    var bytes = [UInt8](repeating: 0, count: 4 * bounds.area)
    bytes.withUnsafeMutableBytes {
      PixelBuffer($0, stride: 4 * bounds.width, format: .rgba).copy(bounds, from: surface)
    }
    return try Bitmap(width: bounds.width, height: bounds.height, bytes: bytes)
  }

  /// Hard edges can fall on either side of a pixel, and pixel art is never paths.
  @Test func generatedScenesLookTheSameAsPaths() throws {
    let scenes = try RandomScene.drawable(0..<count, without: ["antialias", "palette", "zoom"]).filter {
      try $0.scene.isAntialiased && !$0.scene.raster().isPixelArt
    }
    for (seed, scene) in scenes {
      guard let composition = try? scene.composition(value: 0.63, time: 0.4) else { continue }
      let worst = try Compositor().bitmap(of: composition).worstRegion(against: paintedAsPaths(composition))
      // Half a pixel along an edge through the region.
      #expect(worst.levels < 16, "seed \(seed), \(worst)")
    }
    #expect(scenes.count > count / 2)
  }
}
