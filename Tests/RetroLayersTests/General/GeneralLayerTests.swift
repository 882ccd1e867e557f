import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct GeneralLayerTests {
  private func row(_ layers: String, width: Int = 20, value: Double = 1, time: Double = 0) throws -> String {
    let bitmap = try Scene(width: width, layers: layers).bitmap(value: value, time: time)
    return (0..<width).map { bitmap[$0, 10].alpha > 245 ? "#" : bitmap[$0, 10].alpha < 10 ? "." : "?" }.joined()
  }

  @Test(arguments: [0, 17, 45, 90, 123.4, 180, 200, 270, 333, -30, 725], GradientLayer.Space.allCases)
  func aGradientMatchesItsFormula(angle: Double, space: GradientLayer.Space) throws {
    let gradient = GradientLayer(colors: [.fixed(.black), .fixed(.white)], angle: angle, space: space)
    let bitmap = try Scene(size: Size(width: 60, height: 14)) { gradient }.bitmap(value: 0)
    let east = cos(angle * .pi / 180)
    let north = sin(angle * .pi / 180)
    let errors = bitmap.places.map { column, row in
      let x = Double(column) + 0.5 - 30
      let y = 7 - Double(row) - 0.5
      let inPoints = (x * east + y * north) / (abs(60 * east) + abs(14 * north))
      let toEdge = 1 / max(abs(east), abs(north))
      let inUnits = (x / 30 * east + y / 7 * north) / (2 * toEdge)
      return abs(Double(bitmap[column, row].red) - 255 * min(max(0.5 + (space == .points ? inPoints : inUnits), 0), 1))
    }
    #expect(try #require(errors.max()) <= 1)
  }

  @Test func aFadeToClearKeepsItsHueAndStopsLieWhereTheyAreSet() throws {
    let layer = "{ kind: 'gradient', angle: 0, colors: ['red', 'clear', 'blue'], locations: [0, 0.21, 1] }"
    let bitmap = try Scene(layers: layer).bitmap(value: 0)
    #expect(bitmap[10, 0].channels == [255, 0, 0, 128])
    #expect(bitmap[60, 0].channels == [0, 0, 255, 128])
  }

  @Test func tilesRepeatMoveAndAdvanceInWholeBlocks() throws {
    #expect(try row("{ kind: 'tile', width: 3, gap: 2 }") == "###..###..###..###..")
    #expect(try row("{ kind: 'tile', width: 3, gap: 2, period: 5 }", time: 1) == ".###..###..###..###.")
    let blocks = "{ kind: 'color', mask: { kind: 'tile', width: 3, gap: 2, advancesInBlocks: true } }"
    #expect(try row(blocks, value: 0.3) == "###..###............")
    #expect(try row(blocks, value: 0) == "....................")
  }

  @Test func aTileFinerThanAPixelIsAnEvenBlend() throws {
    let bitmap = try Scene(layers: "{ kind: 'tile', width: 0.000001, colors: ['black', 'white'] }").bitmap(value: 1)
    #expect(bitmap.places.allSatisfy { (126...129).contains(bitmap[$0, $1].red) })
  }

  @Test(arguments: Direction.allCases) func aBevelIsLitFromTheTopLeft(direction: Direction) throws {
    let layer = "{ kind: 'bevel', style: 'raised', width: 2, dark: 'black' }"
    let bitmap = try Scene(width: 20, keys: "direction: '\(direction)'", layers: layer).bitmap(value: 0)
    #expect([bitmap[1, 10], bitmap[10, 1], bitmap[18, 10], bitmap[10, 18]].map(\.red) == [255, 255, 0, 0])
    #expect(bitmap[2, 2].alpha == 0)
  }

  @Test func aGroupFadesAsAWhole() throws {
    let group = "{ kind: 'group', opacity: 0.4, layers: [{ kind: 'color' }, { kind: 'color', color: 'red' }] }"
    #expect(try Scene(layers: group).bitmap(value: 0)[5, 5].channels == [255, 0, 0, 102])
  }

  @Test(arguments: [("stretch", "rrggbbww", 4), ("aspectFit", "rrggbbww", 2), ("aspectFill", "ggggbbbb", 4)])
  func anImageFitsItsFrame(fit: String, colors: String, height: Int) throws {
    let scratch = try Scratch()
    let pixels: [UInt8] = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255]
    try Bitmap(width: 4, height: 1, bytes: pixels).writePNG(to: scratch["картинка.png"])
    let layer = "{ kind: 'image', path: 'картинка.png', fit: '\(fit)', smooth: false }"
    let path = try scratch.write("{ version: 1, size: [8, 4], layers: [\(layer)] }", to: "scene.json")
    let bitmap = try Scene(contentsOfFile: path).bitmap(value: 0)
    let letters = [[255, 0, 0, 255]: "r", [0, 255, 0, 255]: "g", [0, 0, 255, 255]: "b", [255, 255, 255, 255]: "w"]
    #expect((0..<8).map { letters[bitmap[$0, 2].channels] ?? "?" }.joined() == colors)
    #expect((0..<4).count { bitmap[0, $0].alpha == 255 } == height)
  }

  @Test(.needsFont) func aLabelShowsThePercentageAndIsNotMirrored() throws {
    let literal = try Scene(layers: "{ kind: 'label', text: '42%' }").bitmap(value: 0)
    #expect(literal.bytes.contains(255))
    for direction in Direction.allCases {
      let scene = try Scene(keys: "direction: '\(direction)'", layers: "{ kind: 'label' }")
      try expectAlike(scene.bitmap(value: 0.429), literal)
    }
  }

  @Test(.needsFont) func thePlaceholderMatchesAsItIsTyped() throws {
    let pictures = try ["{a} {{ Percent }} {percent", "{a} {42} {percent"].map {
      try Scene(layers: "{ kind: 'label', text: '\($0)', fontSize: 8 }").bitmap(value: 0.42)
    }
    expectAlike(pictures[0], pictures[1])
  }

  @Test(.needsFont) func aLongLabelIsDrawnToItsEnd() throws {
    let text = String(repeating: "H", count: 60)
    let layer = "{ kind: 'label', font: 'DejaVu Sans', text: '\(text)', alignment: 'right' }"
    let bitmap = try Scene(width: 600, layers: layer).bitmap(value: 0)
    #expect((590..<600).contains { bitmap[$0, 10].alpha > 128 })
  }

  @Test(.needsFont) func aLabelChangesColorWhereTheFillPasses() throws {
    let bitmap = try Scene(contentsOfFile: fixture("labels/inverse.json")).bitmap(value: 0.5)
    let white = bitmap.places.filter { bitmap[$0, $1].red == 255 }
    #expect(white.count > 50 && white.allSatisfy { $0.x < 240 })
    #expect(bitmap.places.count { $0 >= 240 && bitmap[$0, $1].red == 0 } > 50)
  }

  @Test(
    .needsFont,
    arguments: [
      ("font: 'No Such Sans'", "'No Such Sans' is not installed"), ("text: 'a\\nb'", "one line"),
      ("font: '5x7', text: 'é'", "U+00E9"),
    ])
  func aLabelNeverSubstitutes(keys: String, message: String) {
    expectError(message) { try Scene(layers: "{ kind: 'label', \(keys) }").bitmap(value: 0) }
  }
}
