import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

/// From the bar to its picture: margins, layers that escape the outline, shadows and leaning.
struct PictureTests {
  @Test(arguments: Direction.allCases) func aMarginAndAShadowsOffsetKeepToThePicturesSides(direction: Direction) throws
  {
    let layers = "{ kind: 'color', color: 'blue', clipped: false, shadow: { color: 'red', blur: 0, offset: [3, 5] } }"
    let bitmap = try Scene(
      width: 60, height: 60, keys: "margin: [2, 10, 8, 4], direction: '\(direction)'", layers: layers
    ).bitmap(value: 1)
    #expect(bitmap.extent { $0.blue == 255 } == PixelRect(x: 4, y: 2, width: 46, height: 50))
    #expect(bitmap.extent { $0.red == 255 } == PixelRect(x: 7, y: 7, width: 46, height: 50))
  }

  @Test func onlyAnUnclippedLayerFillsThePictureUnlessALayerHasThatName() throws {
    func area(_ layers: String) throws -> Double {
      try Scene(keys: "margin: 5", layers: layers).bitmap(value: 0).coverage
    }
    #expect(
      try area("{ kind: 'color', within: 'picture' }") == 900
        && area("{ kind: 'color', within: 'picture', clipped: false }") == 2000)
    #expect(
      try area("{ kind: 'group', name: 'picture', inset: 1 }, { kind: 'color', within: 'picture', clipped: false }")
        == 704)
  }

  @Test func aShadowIsCastByWhatTheMaskLeaves() throws {
    let layers =
      "{ kind: 'color', mask: { kind: 'progressMask' }, clipped: false, shadow: { color: 'black', blur: 3 } }"
    let bitmap = try Scene(width: 200, height: 100, keys: "margin: 20", layers: layers).bitmap(value: 0.5)
    #expect(
      (100..<115).allSatisfy { abs(Double(bitmap[$0, 50].alpha) - 127.5 * erfc((Double($0) - 99.5) / 3 / sqrt(2))) < 2 }
    )
  }

  @Test func theOutlineAndTheFillsEdgeLeanButTextDoesNot() throws {
    let bitmap = try Scene(keys: "skew: 45", layers: "{ kind: 'color', within: 'fill' }").bitmap(value: 0.5)
    for y in 0..<20 {
      #expect(
        [18, 19, 20, 58, 59, 60].filter { $0 >= y }.allSatisfy {
          abs(Int(bitmap[$0 - y, y].alpha) - ($0 % 20 == 19 ? 128 : $0 == 20 || $0 == 58 ? 255 : 0)) <= 1
        })
    }
    let labels = try [0, 30].map {
      try Scene(keys: "skew: \($0)", layers: "{ kind: 'label', font: '5x7' }").bitmap(value: 0.5)
    }
    expectAlike(labels[0], labels[1])
  }

  @Test(arguments: [
    ("margin: 10", "", "margin: it leaves no bar"), ("skew: 80", "", "skew: 80° leaves no bar"),
    ("range: [5, 5]", "", "range: the range from 5 to 5 is empty"),
    (
      "", "{ kind: 'group', layers: [{ kind: 'color', clipped: false }] }",
      "layers[0].layers[0]: 'clipped' is only for a top-level layer"
    ),
    ("", "{ kind: 'arc', segments: 12, gap: 30 }", "leaves nothing"),
    ("", "{ kind: 'arc', segments: 1001 }", "segments"), ("zoom: 65", "", "zoom"),
  ])
  func badGeometryNamesItsKey(keys: String, layers: String, message: String) {
    expectError(message) { try Scene(keys: keys, layers: layers).bitmap(value: 0) }
  }

  @Test func aSceneWarnsOfWhatDrawsButNotAsMeant() throws {
    for theme in ["classic", "aqua", "xp", "aero"] {
      #expect(try Scene.small(theme, width: 24, height: 2).warnings().joined().contains("lower borderWidth"))
    }
    func warnings(_ keys: String) throws -> String {
      try Scene(
        width: 16, height: 120, keys: "direction: 'up'", layers: "{ kind: 'label', font: '5x7', fontSize: 8, \(keys) }"
      ).warnings().joined()
    }
    #expect(try warnings("text: 'Spindle {percent}%'").contains("'Spindle 100%' of layer #1 (label) is cut off"))
    #expect(try warnings("text: 'Spindle {percent}%', rotation: 270") == "")
    #expect(
      try warnings("text: '{value}', rotation: 90").contains("range")
        && warnings("text: '{hp}', rotation: 90").contains("'{hp}' as it is"))
  }

  @Test(arguments: [
    "{ kind: 'image', path: '\(fixture("art/bolt.png"))', repeats: true }",
    "{ kind: 'image', path: '\(fixture("art/bolt.png"))' }",
  ])
  func aTextureReachesTheTipsOfALeaningBar(layer: String) throws {
    // A parallelogram of 100 − 20 by 20.
    #expect(try abs(Scene(keys: "skew: 45", layers: layer).bitmap(value: 0).coverage - 1600) < 2)
  }

  @Test func thePictureIsWholeBehindALeaningBar() throws {
    let scene = try Scene(keys: "skew: 30, margin: 2", layers: "{ kind: 'color', within: 'picture', clipped: false }")
    #expect(try scene.bitmap(value: 0).coverage == 2000)
  }
}
