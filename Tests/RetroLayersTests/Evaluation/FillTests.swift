import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

/// Where the fill ends: exact fills, counted blocks and a layer's own value.
struct FillTests {
  private let fill = "{ kind: 'color', within: 'fill' }"

  /// The widths of the runs of pixels in the middle row.
  private func blocks(in bitmap: Bitmap, where passes: (Bitmap.Pixel) -> Bool = { $0.alpha > 0 }) -> [Int] {
    (0..<bitmap.width).split { !passes(bitmap[$0, bitmap.height / 2]) }.map(\.count)
  }

  @Test func aThickBorderHidesNothingOfAnExactFill() throws {
    let scene = try Scene(keys: "borderWidth: 8, exactFill: true", layers: fill)
    for (value, length) in [(0, 0), (1e-9, 1), (0.05, 4.6), (0.5, 46), (1 - 1e-9, 91), (1, 92)] {
      #expect(try abs(scene.bitmap(value: value).coverage / 12 - length) < 0.01, "at \(value)")
    }
  }

  @Test(arguments: [1, 1.25, 1.5, 2], [false, true]) func aCountSpansTheFrameAtEveryScale(scale: Double, snaps: Bool)
    throws
  {
    let scene = try Scene(
      width: 104, keys: "scale: \(scale), snapToPixels: \(snaps)",
      layers: "{ kind: 'tile', count: 5, gap: 3, advancesInBlocks: true }")
    #expect(
      try [0, 0.001, 0.39, 0.4, 0.999, 1].map { blocks(in: try scene.bitmap(value: $0)) { $0.alpha > 127 }.count } == [
        0, 1, 1, 2, 4, 5,
      ])
    let full = try scene.bitmap(value: 1)
    let widths = blocks(in: full) { $0.alpha > 127 }
    #expect(full.extent() == full.bounds && (widths.max() ?? 0) - (widths.min() ?? 0) <= 1)
  }

  @Test func nearlyFullDoesNotLookFullAndTheLastBlockIsWhole() throws {
    let win95 = try Scene(json: "{ version: 1, theme: 'win95', size: [64, 12], overrides: { blocks: { count: 8 } } }")
    #expect(
      try [0.95, 1].map { blocks(in: try win95.bitmap(value: $0)) { $0.channels == [0, 0, 128, 255] }.count } == [7, 8])
    for scale in [1, 1.5] {
      let xp = try Scene(
        json: "{ version: 1, theme: 'xp', size: [150, 16], scale: \(scale), overrides: { blockMask: { count: 17 } } }")
      let widths = blocks(in: try xp.bitmap(value: 1)) { Int($0.green) - Int($0.red) > 60 }
      #expect(widths.count == 17 && (widths.max() ?? 0) - (widths.min() ?? 0) <= 1)
    }
  }

  @Test func aLayersValueIsANumberANameOrReadsItsParents() throws {
    func length(_ value: String, at main: Double, keys: String = "") throws -> Double {
      let layers = "{ kind: 'group', value: \(value), layers: [\(fill)] }"
      return try Scene(keys: "values: { Buffer: 0.8, trail: {} }, \(keys)", layers: layers).bitmap(value: main).coverage
        / 20
    }
    #expect(try length("0.3", at: 0.9) == 30 && length("'buffer'", at: 0) == 80 && length("'trail'", at: 0.45) == 45)
    #expect(
      try length("{ byValue: [[0.5, 0], [1, 1]] }", at: 0.75) == 50
        && length("0.3", at: 0, keys: "indeterminate: true") == 30)
  }

  @Test(
    arguments: [
      "{ kind: 'color', color: 'white', mask: { kind: 'progressMask' } }",
      "{ kind: 'color', color: 'white', within: 'fill' }",
      "{ kind: 'color', color: 'white', within: 'fill', cornerRadius: null }",
      "{ kind: 'tile', colors: ['white'], advancesInBlocks: true }",
    ], [1, 1.27])
  func whereTheFillReachesTheOutlineNoTrackShows(layer: String, scale: Double) throws {
    let bitmap = try Scene(
      keys: "cornerRadius: null, scale: \(scale)", layers: "{ kind: 'color', color: 'black' }, \(layer)"
    ).bitmap(value: 1)
    #expect(bitmap.colors.allSatisfy { $0.red == 255 } && bitmap.colors.count > 5)
  }

  @Test(arguments: [-45, 45], [(0.4, 2), (1, 5)]) func aCountOfSlantedBlocksAreWhole(
    slant: Int, lit: (value: Double, count: Int)
  ) throws {
    let scene = try Scene(
      width: 116, layers: "{ kind: 'tile', count: 5, gap: 4, slant: \(slant), advancesInBlocks: true }")
    // Of 116 points the lean takes 20 and the gaps 16, which leaves each block 16 by 20.
    #expect(try abs(scene.bitmap(value: lit.value).coverage - 320 * Double(lit.count)) < 8)
  }

  @Test func aLeaningBarShowsNothingOfTheNextBlock() throws {
    let scene = try Scene(keys: "skew: 45", layers: "{ kind: 'tile', width: 12, gap: 8, advancesInBlocks: true }")
    #expect(try abs(scene.bitmap(value: 0.4).coverage - 2 * 12 * 20) < 6 && scene.bitmap(value: 0.4)[49, 10].alpha == 0)
  }

  @Test(arguments: Scene.plainThemes) func anExactFillIsNeverEmptyOrFullEarly(theme: String) throws {
    var scene = try Scene.small(theme, width: 100, height: 20)
    scene.hasExactFill = true
    #expect(try Set([0, 1e-4, 1 - 1e-4, 1].map { try scene.bitmap(value: $0) }).count == 4)
  }
}
