import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

/// Where keys and values stand in a document, and the messages that say so.
struct PositionTests {
  private static let document = """
    /* "version": { */ { version: 1, // größe: [
      'siz\\u0065': [60, +0x10],
      "layers": [{ kind: 'label', "text": "體力 \\" ] 😀", opacity: .5 }, ],
    }
    """

  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32BigEndian], ["", "\u{FEFF}"])
  func rangesCountTheBytesOfUTF8(encoding: String.Encoding, mark: String) throws {
    func encoded(_ text: String) -> [UInt8] { Array(text.utf8) }
    let file = try #require((mark + Self.document.replacing("\n", with: "\r\n")).data(using: encoding))
    let bytes = Array(file).transcodedToUTF8.bytes
    let outline = try JSONOutline(bytes)
    let size = try #require(outline.entry(at: JSONPath([.key("size")])))
    #expect(try Array(bytes[#require(size.key)]) == encoded("'siz\\u0065'"))
    #expect(Array(bytes[size.value]) == encoded("[60, +0x10]"))
    let layer = JSONPath([.key("layers"), .index(0)])
    let text = try #require(outline.entry(at: layer.appending(.key("text"))))
    #expect(Array(bytes[text.value]) == encoded(#""體力 \" ] 😀""#))
    let opacity = try #require(outline.entry(at: layer.appending(.key("opacity"))))
    #expect(Array(bytes[opacity.value]) == encoded(".5"))
    #expect("\(outline.text.position(at: opacity.start))" == "line 3, column 52")
    #expect(outline.entry(at: JSONPath([.key("layers"), .index(1)])) == nil)
  }

  @Test(arguments: [
    ("{\n  \"version\": 1\n  \"color\": \"red\"\n}", "line 2, column 15", "a comma or '}' here"),
    ("{ version: 1,\r color: \"red,\r zoom: \"2\" }", "line 2, column 9", "quote is not closed"),
    ("{ version: 1,\r\n layers: [{ kind: 'color' } }", "line 2, column 28", "a comma or ']'"),
    ("\n{ version: 1", "line 2, column 1", "never closed"), ("{ version: 1 } }", "line 1, column 16", "the end of"),
    ("{ version: 1, “color”: 'red' }", "line 1, column 15", "straight quotes"),
    ("{ version: 1, dither: True }", "line 1, column 23", "found 'True'"),
    ("{\n\u{A0}version: 1 }", "line 2, column 1", "U+00A0"), ("{ version = 1 }", "line 1, column 10", "a colon"),
    ("{ version: 1 /* }", "line 1, column 14", "comment is never closed"),
    (
      "{ version: 1,\n\tlayers: [\n\t\t{ kind: 'tile', gapp: 1 }] }", "line 3, column 19", "layers[0].gapp: unknown key"
    ),
    ("{ version: 1,\n size: [1,\n  'x'] }", "line 3, column 3", "size[1]: expected a number"),
    ("{ version: 1, layers: [\n{ kind: 'color', value: 'hp' }] }", "line 2, column 18", "'hp'"),
    ("{ version: 1, layers: [\n{ kind: 'color', within: 'trak' }] }", "line 2, column 18", "did you mean 'track'"),
    (
      "{ version: 1, layers: [{ kind: 'color', pins: [\n{ anchor: 'left', to: 'x' }] }] }", "line 2, column 19",
      "layer 'x'"
    ),
  ])
  func aMistakeHasItsLineAndColumn(text: String, place: String, cause: String) {
    expectError(place + ": ", cause) { try Scene(json: text) }
  }

  /// Each document is damaged in one place. The decoder checks strings and numbers only when they are read.
  @Test func whatTheDecoderTakesHasAnOutlineAndWhatItRefusesHasALine() {
    var random = SeededRandom(seed: 3)
    let marks = Array("{}[],:'\"/*\\ \t0-.x$".utf8)
    for _ in 0..<1500 {
      var bytes = Array(Self.document.utf8)
      let place = random.pick(bytes.indices.filter { bytes[$0] < 128 })
      bytes.replaceSubrange(place...place, with: random.pick([[], [random.pick(marks)]]))
      let text = String(decoding: bytes, as: UTF8.self)
      do {
        _ = try Scene(json: text)
        #expect(throws: Never.self, "\(text)") { try JSONOutline(bytes) }
      } catch {
        let message = "\(error)"
        let isOfTheWhole = ["'version' is missing", "escapes", "expected an object"].contains(where: message.contains)
        #expect(message.hasPrefix("line ") || isOfTheWhole, "\(text)\n\(message)")
      }
    }
  }

  @Test func aRepeatedKeyIsIgnoredWithBothItsLines() throws {
    let scene = try Scene(
      json: "{ version: 1, layers: [{ kind: 'color',\n color: 'red',\n \"colo\\u0072\": 'blue' }] }")
    #expect(try scene.bitmap(value: 0)[1, 1].channels == [255, 0, 0, 255])
    #expect(
      scene.warnings() == [
        "line 3, column 2: layers[0].color: this is ignored, because the key is also at line 2, column 2; keep one of them"
      ])
    let many = try Scene(json: "{ \(String(repeating: "version: 1,", count: 500)) }")
    #expect(many.warnings().count == 20)
  }

  @Test(
    .needsFont,
    arguments: [
      ("kind: 'image', path: '\(fixture("layout/sunset.png"))', slice: 2", "fit", "aspectFit"),
      ("kind: 'image', path: '\(fixture("layout/sunset.png"))', repeats: true", "fit", "aspectFill"),
      ("kind: 'label', fontFile: '/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf'", "font", "serif"),
    ])
  func aKeyThatAnotherOverrulesGetsAWarning(keys: String, ignored: String, value: String) throws {
    let warnings = try Scene(layers: "{ \(keys), \(ignored): '\(value)' }").warnings()
    #expect(warnings.map { $0.contains("layers[0].\(ignored): this is ignored") } == [true])
    #expect(try Scene(json: Scene(layers: "{ \(keys) }").json()).warnings() == [])
  }

  @Test func aLiveBarsWarningsNeitherPileUpNorOutliveTheirCause() throws {
    let bar = RetroProgressBar(scene: .classic)
    for _ in 0..<3 { try bar.update(json: "{ dither: true }") }
    #expect(bar.scene.warnings().map { $0.contains("dither: this mixes") } == [true])
    try bar.update(json: "{ palette: 'ega' }")
    #expect(bar.scene.warnings() == [])
  }
}
