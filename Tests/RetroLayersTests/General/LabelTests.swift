import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct LabelTests {
  private static let fontPath = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

  private func label(_ keys: String, scene: String = "", width: Int = 100, height: Int = 20, value: Double = 0) throws
    -> Bitmap
  {
    try Scene(width: width, height: height, keys: scene, layers: "{ kind: 'label', \(keys) }").bitmap(value: value)
  }

  private static let counters: [(String, ClosedRange<Double>, Double, String)] = [
    ("{value}/{max}", 0...120, 0.3084, "37/120"), ("{value}", -25...10, 0.48571428, "-8"),
    ("{value}%", 0...150, 0.84, "126%"),
    ("{percent:2}%", 0...1, 0.333333, "33.33%"), ("{value:clock} {remaining:clock}", 0...3788, 0.0173, "1:05 1:02:03"),
    ("{ Value } {remaining} {min}", 0...10, 0.999, "9 1 0"), ("{value:2}", -1...1, 0.4975, "-0.01"),
    ("{hp} {", 0...1, 0, "{hp} {"),
  ]

  @Test(arguments: counters) func placeholdersCount(
    template: String, range: ClosedRange<Double>, value: Double, text: String
  ) {
    #expect(LabelTemplate(template).text(at: value, in: range) == text)
  }

  @Test func everyWholePercentageComesOutOfAFloatAndWithoutARangeOnlyThatIsKnown() {
    #expect(
      (0...100).allSatisfy {
        LabelTemplate("{percent} {value}").text(at: Double(Float($0) / 100), in: nil) == "\($0) {value}"
      })
  }

  @Test func thePixelFontHasADistinctGlyphForEachCharacterOnWholePixels() throws {
    let glyphs = try (32...126).map {
      try label("font: '5x7', fontSize: 8, text: '\\u00\(String($0, radix: 16))'", width: 8, height: 9)
    }
    #expect(
      Set(glyphs).count == 95
        && glyphs.allSatisfy { $0.colors.count <= 1 && $0.extent().width <= 5 && $0.extent().height <= 7 })
    let large = try label("font: '5x7', fontSize: 13, text: 'H', inset: 0.3", scene: "scale: 1.75")
    #expect(
      large.colors.count == 1 && large.extent().width == 15 && large.extent().height == 21 && large.coverage == 17 * 9)
  }

  @Test func anOutlineLiesOutsideTheGlyphsAndTextTurnsAndShrinks() throws {
    let keys = "font: '5x7', fontSize: 8, text: 'LONG', color: 'white'"
    let plain = try label(keys)
    let outlined = try label(keys + ", outlineWidth: 2")
    #expect(
      outlined.extent() == plain.extent().grown(by: 2)
        && plain.places.allSatisfy { plain[$0, $1].alpha == 0 || outlined[$0, $1].red == 255 })
    let upright = try label(keys, width: 31, height: 9)
    let turned = try label(keys + ", rotation: 90", width: 9, height: 31)
    #expect(upright.places.allSatisfy { upright[$0, $1] == turned[8 - $1, $0] })
    #expect(try label("font: '5x7', fontSize: 80, text: 'LONG', shrinks: true", width: 60).extent().width == 46)
  }

  @Test(.needsFont) func smoothTextShrinksToItsFrame() throws {
    #expect(
      try (76...81).contains(
        label("text: 'A rather long caption', fontSize: 14, shrinks: true, inset: [0, 10, 0, 10]").extent().width))
  }

  @Test(.needsFont) func thePercentSignOfATabularCounterNeverMoves() throws {
    let signs = try (8...12).map {
      try label("alignment: 'right', tabular: true", value: Double($0) / 100).cropped(
        to: PixelRect(x: 89, y: 0, width: 11, height: 20))
    }
    #expect(Set(signs).count == 1 && signs[0].coverage > 10)
  }

  @Test(.needsFont) func oneBitTextKeepsBothStemsOfAnH() throws {
    let bitmap = try label("text: 'HP 85/120', fontSize: 8", scene: "antialias: false", width: 64, height: 10)
    let ink = bitmap.extent()
    let stems = (ink.x..<ink.x + 5).filter { x in (0..<10).count { bitmap[x, $0].alpha > 0 } >= 5 }
    #expect(stems.count == 2 && bitmap.colors.count == 1)
  }

  @Test(.needsFont) func aCombiningAccentAnAliasAndAFileGiveTheSamePixels() throws {
    let composed = try label("text: 'caf\u{E9}', font: 'DejaVu Sans'")
    for keys in ["text: 'cafe\u{301}', font: 'DejaVu Sans'", "text: 'caf\u{E9}', fontFile: '\(Self.fontPath)'"] {
      try expectAlike(label(keys), composed)
    }
    try expectAlike(label("font: 'Sans'"), label("font: 'sans-serif'"))
  }

  @Test(.needsFont) func aMissingCutOffOrWrongFontFileIsNamed() throws {
    let scratch = try Scratch()
    try scratch.write(Data(contentsOf: URL(filePath: Self.fontPath)).prefix(90_000), to: "cut.ttf")
    for (path, cause) in [
      (scratch["none.ttf"], "cannot read"), (scratch["cut.ttf"], "cut short"),
      (fixture("art/fill.png"), "not a TrueType"),
    ] {
      expectError("layers[0].fontFile", cause) { try label("fontFile: '\(path)'") }
    }
  }
}
