import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct TransformTests {
  private func picture(_ layers: String, scene: String = "", value: Double = 0) throws -> Bitmap {
    try Scene(width: 64, height: 64, keys: scene, layers: layers).bitmap(value: value)
  }

  private func box(_ keys: String, scene: String = "", value: Double = 0) throws -> Bitmap {
    try picture("{ kind: 'color', frame: [30, 12, 4, 20], \(keys) }", scene: scene, value: value)
  }

  @Test func aFrameCountsFromItsWithinAndPinsApplyAfterIt() throws {
    #expect(try box("").extent() == PixelRect(x: 30, y: 12, width: 4, height: 20))
    #expect(
      try box("within: 'track'", scene: "trackInset: 3").extent() == PixelRect(x: 33, y: 15, width: 4, height: 20))
    #expect(try box("pins: [{ anchor: 'right' }]").extent() == PixelRect(x: 30, y: 12, width: 34, height: 20))
    let keyed = "{ kind: 'color', frame: { byValue: [[0, [0, 0, 2, 2]], [1, [10, 20, 6, 2]]] } }"
    #expect(try picture(keyed, value: 0.5).extent() == PixelRect(x: 5, y: 10, width: 4, height: 2))
  }

  @Test func aFrameWithAnInsetIsRefusedButAnOverrideReplacesIt() throws {
    expectError("layers[0].frame", "inset") { try box("inset: 1") }
    var layer = Layer(ColorLayer())
    layer.inset = Insets(1)
    layer.frame = Rect(x: 0, y: 0, width: 1, height: 1)
    expectError("inset") { try Scene { layer }.bitmap(value: 0) }
    let replaced = try picture(
      "{ kind: 'color', name: 'a', inset: 9 }", scene: "overrides: { a: { frame: [1, 2, 3, 4] } }")
    #expect(replaced.extent() == PixelRect(x: 1, y: 2, width: 3, height: 4))
  }

  @Test(arguments: [
    ("rotate: 90, pivot: [0.5, 1]", PixelRect(x: 32, y: 30, width: 20, height: 4)),
    ("scale: 2", PixelRect(x: 28, y: 2, width: 8, height: 40)),
    ("scale: [2, 0.5], rotate: -90, pivot: [0, 0], move: [1, 2]", PixelRect(x: 31, y: 6, width: 10, height: 8)),
    ("scale: 0", .zero), ("scale: [1, 0], rotate: 30", .zero),
  ])
  func aLayerIsScaledThenTurnedThenMoved(transform: String, expected: PixelRect) throws {
    let bitmap = try box("transform: { \(transform) }")
    #expect(bitmap.extent() == expected)
    #expect(bitmap.coverage == Double(expected.area))
  }

  @Test(arguments: [("right", 52, 32), ("left", 12, 32), ("up", 32, 12), ("down", 32, 52)])
  func aRingsThumbIsTurnedByTheValue(direction: String, x: Int, y: Int) throws {
    let dot = "{ kind: 'color', frame: [28, 8, 8, 8], cornerRadius: null }"
    let thumb = "{ kind: 'group', transform: { rotate: { byValue: [[0, 0], [1, 360]] } }, layers: [\(dot)] }"
    let bitmap = try picture(thumb, scene: "direction: '\(direction)'", value: 0.25)
    #expect(bitmap.extent() == PixelRect(x: x - 4, y: y - 4, width: 8, height: 8))
  }

  @Test(arguments: [17.0, 45, 133]) func aTurnedCapsuleKeepsItsArea(degrees: Double) throws {
    let area = 4 * 16 + 4 * Double.pi
    #expect(try abs(box("cornerRadius: null, transform: { rotate: \(degrees) }").coverage - area) < 0.8)
  }

  @Test func gradientsAndArcsGoAlong() throws {
    for (plain, turned) in [
      ("kind: 'gradient', cornerRadius: null, angle: 240", "kind: 'gradient', cornerRadius: null"),
      ("kind: 'arc', colors: ['red', 'blue'], start: 30", "kind: 'arc', colors: ['red', 'blue']"),
    ] {
      let stops = plain.contains("gradient") ? "colors: ['red', 'blue'], locations: [0.499, 0.501]," : ""
      let expected = try picture("{ \(stops) inset: 2, \(plain) }", value: 0.4)
      let actual = try picture("{ \(stops) inset: 2, \(turned), transform: { rotate: 30 } }", value: 0.4)
      #expect(actual.meanDifference(from: expected) < 0.3, "\(plain)")
    }
  }

  @Test(arguments: [
    "kind: 'label', text: 'Fj7', font: '5x7', fontSize: 16", "kind: 'image', path: 'ART', smooth: false",
    "kind: 'image', path: 'ART', smooth: false, slice: 2",
  ])
  func quarterTurnsAndWholeMovesOfHardPixelsAreExact(keys: String) throws {
    let layer = keys.replacing("ART", with: fixture("art/frame.png")) + ", frame: [14, 14, 36, 36]"
    let plain = try picture("{ \(layer) }")
    let turned = try picture("{ \(layer), transform: { rotate: 90, move: [3, -2] } }")
    #expect(plain.coverage > 50)
    #expect(turned.coverage == plain.coverage)
    #expect(plain.places.allSatisfy { plain[$0, $1].alpha == 0 || plain[$0, $1] == turned[63 - $1 + 3, $0 - 2] })
  }

  @Test func hardTextStaysHardAboutAPivotWithinAPixel() throws {
    let label = "{ kind: 'label', text: 'F', font: '5x7', frame: [10, 10, 31, 20], transform: { rotate: 270 } }"
    #expect(try Set(picture(label).colors.map(\.alpha)) == [255])
  }

  @Test func turnedSlicesHaveNoSeams() throws {
    let image = "path: '\(fixture("layout/sunset.png"))', slice: 6, inset: 12"
    let bitmap = try picture("{ kind: 'image', \(image), transform: { rotate: 30 } }")
    #expect(bitmap.places.allSatisfy { hypot(Double($0 - 32), Double($1 - 32)) > 18 || bitmap[$0, $1].alpha >= 240 })
  }

  @Test(arguments: [false, true]) func aShadowsOffsetStaysUpright(isNested: Bool) throws {
    let shadow = "shadow: { color: 'red', blur: 0, offset: [0, 10] }"
    let keys = isNested ? "color: 'clear', layers: [{ kind: 'color', \(shadow) }]" : shadow
    let bitmap = try box("transform: { rotate: 90 }, " + keys)
    #expect(bitmap.extent { $0.red == 255 } == PixelRect(x: 22, y: 30, width: 20, height: 4))
  }

  @Test func pinsSeeTheFrameAsItWas() throws {
    let moved = "{ kind: 'group', name: 'a', frame: [4, 4, 8, 8], transform: { move: [30, 0] } }"
    #expect(
      try picture(moved + ", { kind: 'color', within: 'a' }").extent() == PixelRect(x: 4, y: 4, width: 8, height: 8))
  }

  @Test func aTransformBeyondTheLimitsIsRefused() {
    expectError("layer #1", "limit") { try box("transform: { scale: 1e6 }") }
    var layer = Layer(ColorLayer())
    layer.transform = Layer.Transform(rotate: .nan)
    expectError("rotate") { try Scene { layer }.bitmap(value: 0) }
  }

  @Test func aKeyedTransformSetsAPeriodAndHasASwiftForm() throws {
    var layer = Layer(ColorLayer())
    layer.frame = Rect(x: 30, y: 12, width: 4, height: 20)
    layer.transform = Layer.Transform().keyed(\.rotate, .byTime([(0, 0), (2, 360)]))
    let scene = Scene(size: Size(width: 64, height: 64)) { layer }
    #expect(scene.period == 2)
    try expectAlike(Scene(json: scene.json()).bitmap(value: 0, time: 0.25), box("transform: { rotate: 45 }"))
  }

  @Test func stopsFollowTheValueThatTheyName() throws {
    func alpha(of name: String, values: String = "buffer: 0.2") throws -> UInt8 {
      let keys = "value: 1, opacity: { byValue: [[0, 0], [1, 1]], of: '\(name)' }"
      return try box(keys, scene: "values: { \(values) }", value: 0.6)[31, 20].alpha
    }
    #expect(try alpha(of: "Buffer") == 51)
    #expect(try alpha(of: "bar") == 153)
    #expect(try alpha(of: "bar", values: "bar: 0.4") == 102)
    expectError("opacity.of", "did you mean 'buffer'") { try alpha(of: "bufer") }
    expectError("byValue") { try box("opacity: { byTime: [[0, 0], [1, 1]], of: 'bar' }") }
    let layer = ColorLayer().keyed(\.color, .byValue([0: .track, 1: .progress], of: "nobody"))
    expectError("unknown value 'nobody'") { try Scene { layer }.bitmap(value: 0) }
  }
}
