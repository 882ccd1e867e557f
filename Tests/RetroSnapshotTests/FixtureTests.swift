import Foundation
import RetroSnapshot
import Testing

@testable import TestSupport

struct FixtureTests {
  private func verify(_ folder: String, tolerance: Tolerance = .exact) throws {
    for outcome in try SceneFolder(path: fixture(folder)).verify(tolerance: tolerance) {
      #expect(try outcome.result.get() == nil, "\(outcome.path)")
    }
  }

  @Test(arguments: ["classic", "gradients", "layout", "themes", "version-1/shapes"])
  func scenesMatchTheirGoldensExactly(folder: String) throws { try verify(folder) }

  /// The edges of glyphs differ a little between releases of Cairo and FreeType.
  @Test(.needsFont, arguments: ["labels", "version-1/labels"])
  func labelsMatchTheirGoldens(folder: String) throws {
    try verify(folder, tolerance: Tolerance(channelDifference: 40))
  }
}
