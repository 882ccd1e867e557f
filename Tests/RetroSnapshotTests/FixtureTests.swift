import CRetroCairo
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

  @Test(arguments: ["classic", "gradients", "layout", "rigs", "themes"])
  func scenesMatchTheirGoldensExactly(folder: String) throws { try verify(folder) }

  /// Cairo 1.18 rounds the soft edges of images and turned text otherwise. A run that asks for a newer Cairo must really have it.
  @Test func versionOneMatchesItsGoldens() throws {
    #expect(cairo_version() >= Int32(ProcessInfo.processInfo.environment["RETROBAR_LEAST_CAIRO"] ?? "") ?? 0)
    try verify("version-1/shapes", tolerance: Tolerance(channelDifference: cairo_version() < 11700 ? 0 : 1))
    // Every other folder, so that a new one is not passed over.
    let folders = try FileManager.default.contentsOfDirectory(atPath: fixture("version-1"))
    for folder in Set(folders).subtracting(["shapes", "figures", "labels"]) { try verify("version-1/\(folder)") }
    try verify("version-1/figures", tolerance: Tolerance(channelDifference: cairo_version() < 11700 ? 0 : 3))
  }

  /// The edges of glyphs differ a little between releases of Cairo and FreeType.
  @Test(.needsFont, arguments: ["labels", "version-1/labels"])
  func labelsMatchTheirGoldens(folder: String) throws {
    try verify(folder, tolerance: Tolerance(channelDifference: 40))
  }
}
