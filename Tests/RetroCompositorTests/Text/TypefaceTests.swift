import Foundation
import RetroProgressBar
import Testing

@testable import RetroCompositor
@testable import TestSupport

/// Which face a label is drawn in. At a size of 40, 25 units of a tiny font are a pixel.
struct TypefaceTests {
  private static let dejaVu = "/usr/share/fonts/truetype/dejavu/"
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func label(_ text: String, _ keys: String) throws -> Bitmap {
    let layer = "{ kind: 'label', text: '\(text)', fontSize: 40, alignment: 'left', \(keys) }"
    return try Scene(width: 260, height: 60, layers: layer).bitmap(value: 0)
  }

  private func key(for font: TinyFont) throws -> String {
    "fontFile: '\(try scratch.write(font.bytes, to: "tiny.ttf"))'"
  }

  /// The ink of a tiny font's glyph at this place in the line.
  private func ink(at place: Int, of bitmap: Bitmap) throws -> PixelRect {
    try bitmap.cropped(to: PixelRect(x: 40 * place, y: 0, width: 40, height: 60)).extent { $0.alpha > 127 }
  }

  @Test(
    .needsPango,
    arguments: [
      "fontFile: '\(dejaVu)DejaVuSans-Bold.ttf'", "font: 'DejaVu Sans Condensed'", "font: 'DejaVu Serif', bold: true",
      "fontFile: '\(dejaVu)DejaVuSans-ExtraLight.ttf'", "font: 'DejaVu Sans', weight: 200",
      "fontFile: '\(dejaVu)DejaVuSerif.ttf', bold: true",
    ])
  func aCharacterOfAnotherFontLeavesTheOthersAsTheyWere(keys: String) throws {
    let alone = try label("HP 60", keys)
    let mixed = try label("HP 60 体力", keys)
    let area = alone.extent()
    try expectAlike(mixed.cropped(to: area), alone.cropped(to: area), within: 20)
    #expect(mixed.extent().width > area.width + 70)
  }

  @Test(.needsPango, .needs("woff2_compress"), arguments: ["ttf", "ttc", "woff2"])
  func aFileWinsOverAnInstalledFamilyOfItsName(type: String) throws {
    // FreeType takes a WOFF2 of very few bytes for a damaged one.
    let filling = (0x100...0x17F).compactMap(Unicode.Scalar.init).map {
      TinyFont.Glyph(scalar: $0, width: Int($0.value))
    }
    let font = TinyFont(
      family: "DejaVu Sans", glyphs: [.init(scalar: "H", width: 250)] + filling, isCollection: type == "ttc")
    try scratch.write(font.bytes, to: type == "ttc" ? "tiny.ttc" : "tiny.ttf")
    if type == "woff2" { try scratch.run(["woff2_compress", "tiny.ttf"]) }
    let bitmap = try label("HH体", "fontFile: '\(scratch["tiny.\(type)"])'")
    #expect(try ink(at: 1, of: bitmap) == PixelRect(x: 0, y: 30, width: 10, height: 20))
    #expect(try ink(at: 2, of: bitmap).width > 30)
  }

  @Test(
    .needsPango, arguments: ["H", "H体"], [("bold: false", 400), ("bold: true", 700), ("bold: true, weight: 250", 250)])
  func aVariableFontHasTheWeightThatIsAskedFor(text: String, asked: (keys: String, weight: Int)) throws {
    let font = TinyFont(glyphs: [.init(scalar: "H", width: 100)], isVariable: true)
    #expect(try ink(at: 0, of: label(text, "\(key(for: font)), \(asked.keys)")).width == asked.weight / 25)
  }

  @Test(.needsPango) func adlamRunsFromRightToLeft() throws {
    let font = TinyFont(glyphs: [.init(scalar: "\u{1E900}", height: 250), .init(scalar: "\u{1E901}", height: 750)])
    let bitmap = try label("\u{1E900}\u{1E901}", key(for: font))
    #expect(try [0, 1].map { try ink(at: $0, of: bitmap).height } == [30, 10])
  }

  @Test(.needs("perl")) func whatUnicodeSaysNeedsShapingGetsIt() throws {
    let properties = ["Bc=R", "Bc=AL", "Jt=D", "Jt=R", "Jt=L", "M", "Cf"].map { "\\p{\($0)}" }.joined()
    let script = "for (0..0xD7FF, 0xE000..0x1FFFF) { print qq($_ ) if chr =~ /(?=\\p{Assigned})[\(properties)]/ }"
    let scalars = try scratch.run(["perl", "-e", script]).output.split(separator: " ").compactMap {
      UInt32($0).flatMap(Unicode.Scalar.init)
    }
    #expect(scalars.count > 5000)
    #expect(scalars.filter { !Character($0).needsShaping } == [])
    #expect("Größe 60% Привет Ωμέγα 体力 한글 ก ❤".filter(\.needsShaping) == "")
  }

  @Test(.needsPango, arguments: ["AB", "AB体"]) func aColorFontsPlainGlyphsTakeTheLabelsColor(text: String) throws {
    let font = TinyFont(glyphs: [.init(scalar: "A", isRed: true), .init(scalar: "B")])
    let bitmap = try label(text, key(for: font) + ", color: 'blue'")
    #expect(bitmap[10, 40].channels == [255, 0, 0, 255])
    #expect(bitmap[50, 40].channels == [0, 0, 255, 255])
  }

  @Test(.needsPango, arguments: ["❤️ 60%", "❤️ 体", "⚡ 60%", "⚡ 体"]) func anEmojiHasColorInAnyCompany(text: String) throws
  {
    #expect(try label(text, "font: 'DejaVu Sans'").colors.contains { $0.red > 200 && $0.blue < 100 })
  }

  @Test(.needsPango, arguments: ["⚡", "⚡体"], [false, true]) func aFileKeepsItsOwnEmoji(text: String, isRed: Bool) throws
  {
    let bitmap = try label(text, key(for: TinyFont(glyphs: [.init(scalar: "⚡", isRed: isRed)])))
    #expect(try ink(at: 0, of: bitmap) == PixelRect(x: 0, y: 30, width: 20, height: 20))
  }

  @Test(.needsPango, arguments: ["🚀", "🚀 🚀 go"]) func aFontOfPicturesCanBeTheFile(text: String) throws {
    let file = try label(text, "fontFile: '/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf'")
    let fallback = try label("🚀", "font: 'DejaVu Sans'")
    let rocket = try file.cropped(to: PixelRect(x: 0, y: 0, width: 50, height: 60))
    #expect(abs(rocket.coverage / fallback.coverage - 1) < 0.03)
    #expect(rocket.colors.count > 100)
  }
}
