import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct DocumentTests {
  private static let document = """
    // A comment, and a comma at the end.
    {
      "version": 1, "theme": "xp", "size": [60, 16], "color": "orange", "direction": "left",
      "timeline": [{ "at": 0, "value": "50%", "curve": "easeIn" }],
      "overrides": { "shade": { "blur": 2 } },
      "extraLayers": [{ "kind": "innerShadow" }],
    }

    """

  @Test(arguments: [
    Data([0xEF, 0xBB, 0xBF] + document.utf8), document.data(using: .utf16),
    Data([0xFE, 0xFF]) + (document.data(using: .utf16BigEndian) ?? Data()), document.data(using: .utf16LittleEndian),
    Data(document.replacing("\n", with: "\r\n").utf8), Data(document.replacing("  ", with: "\t").utf8),
    Data(document.uppercased().utf8), Data(document.replacing("\"xp\"", with: "\" xp \"").utf8),
  ])
  func aFileAsPeopleSaveItGivesTheCleanResult(saved: Data?) throws {
    let scratch = try Scratch()
    let scene = try Scene(contentsOfFile: scratch.write(#require(saved), to: "полоса 進捗.json"))
    #expect(try scene.json() == Scene(json: Self.document).json())
  }

  @Test(arguments: [
    ("{ version: 1, colour: 'red' }", "colour: unknown key 'colour'; did you mean 'color'?"),
    ("{ version: 1, theme: 'agua' }", "theme: unknown theme 'agua'; did you mean 'aqua'?"),
    (
      "{ version: 1, layers: [{ kind: 'gradeint' }] }",
      "layers[0].kind: unknown kind 'gradeint'; did you mean 'gradient'?"
    ),
    (
      "{ version: 1, layers: [{ kind: 'group', mask: { kind: 'tile', gapp: 1 } }] }", "layers[0].mask.gapp: unknown key"
    ),
    ("{ version: 1, overrides: { glair: {} } }", "overrides.glair: unknown layer 'glair'; did you mean 'glare'?"),
    ("{ version: 1, layers: [{ kind: 'color', visible: false }] }", "write \"never\""),
    ("{ version: 1, color: 'color-mix(in srgb, red, blue)' }", "unknown function 'color-mix'; use one of: rgb"),
    ("{ version: 1, size: [1, '2'] }", "size[1]: expected a number, found the text '2'"),
    ("{ version: 1, scale: NaN }", "scale: "), ("{ version: 1, value: '0,5' }", "with a point"),
    ("{ version: 1, color: 'red', Color: 'blue' }", "are the same key"),
    ("{ version: 2, newKey: 1 }", "newer release"), ("{}", "'version' is missing"), ("[]", "expected an object"),
    ("{ version: 1, layers: [{ kind: 'tile', period: 0 }] }", "layers[0].period: the number must be from 0.001"),
    ("{ version: 1, layers: [{ kind: 'image', path: 'none.png' }] }", "none.png"),
    ("{ version: 1,\n\n color: }", "line 3, column 9: the document is not valid JSON"), ("", "is empty"),
  ])
  func aMistakeIsNamedWithItsFileAndPath(text: String, message: String) throws {
    let scratch = try Scratch()
    expectError("mine.json: ", message) { try Scene(contentsOfFile: scratch.write(text, to: "mine.json")) }
  }

  @Test(
    arguments: Scene.themeNames.map { "themes/\($0)" }
      + ["scene-keys", "marquee", "layer-keys"].map { "version-1/shapes/\($0)" })
  func thePrintedDocumentRendersTheSameBytes(name: String) throws {
    var scene = try Scene(contentsOfFile: fixture(name + ".json"))
    scene.trackColor = Color(red: 1 / 3, green: 0.123456789, blue: 0.9, alpha: 0.77)
    let copy = try Scene(json: scene.json())
    #expect(try copy.json() == scene.json())
    try expectAlike(
      copy.bitmap(value: copy.stillMoment().value, time: 0.7), scene.bitmap(value: scene.stillMoment().value, time: 0.7)
    )
  }

  @Test func overridesReachEveryDepthAndThoseOfLaterNamesReachNewLayers() throws {
    let layers = "{ kind: 'group', name: 'm', layers: [{ kind: 'color', name: 'a' }, { kind: 'color', name: 'z' }] }"
    let plain = try Scene(keys: "overrides: { ' A': { opacity: 0.5 }, m: { name: 'n' } }", layers: layers)
    #expect(plain.layers[0].name == "n")
    #expect(plain.layers[0].sublayers.map(\.opacity) == [0.5, 1])
    let replacement = "m: { layers: [{ kind: 'group', name: 'a' }, { kind: 'group', name: 'z' }] }"
    let replaced = try Scene(
      keys: "overrides: { z: { opacity: 0.25 }, a: { opacity: 0.5 }, \(replacement) }", layers: layers)
    #expect(replaced.layers[0].sublayers.map(\.opacity) == [1, 0.25])
    #expect(replaced.warnings().map { $0.contains("overrides.a: this is ignored") } == [true])
  }

  @Test func everyOneOfManyOverridesFindsItsLayer() throws {
    let layers = (0..<1000).map { "{ kind: 'group', name: 'l\($0)' }" }.joined(separator: ",")
    let overrides = (0..<300).map { "l\(3 * $0): { opacity: 0 }" }.joined(separator: ",")
    let scene = try Scene(keys: "overrides: { \(overrides) }", layers: layers)
    #expect(scene.layers.indices.filter { scene.layers[$0].opacity == 0 } == (0..<300).map { 3 * $0 })
  }

  @Test func documentsAreReadUpToTheirLimits() throws {
    func flat(_ count: Int) -> String { String(repeating: "{ kind: 'group' },", count: count) }
    func nested(_ depth: Int) -> String {
      String(repeating: "{ kind: 'group', layers: [", count: depth) + String(repeating: "] }", count: depth)
    }
    func padded(to size: Int) -> String { "{version:1}" + String(repeating: " ", count: size - 11) }
    #expect(try Scene(layers: flat(1000)).layers.count == 1000)
    #expect(try Scene(layers: nested(32)).resolvedLayers(value: 0).count == 32)
    #expect(try Scene(json: padded(to: 4 << 20)).size == Scene.classic.size)
    expectError("limit of 1000") { try Scene(layers: flat(1001)) }
    expectError("limit of 1000 layers") { try Scene(layers: "{ kind: 'group', layers: [\(flat(1000))] }") }
    expectError("limit of 32 deep") { try Scene(layers: nested(33)) }
    expectError("limit of 4 MiB") { try Scene(json: padded(to: 4 << 20 + 1)) }
    expectError("not valid JSON") { try Scene(layers: nested(100_000)) }
  }
}
