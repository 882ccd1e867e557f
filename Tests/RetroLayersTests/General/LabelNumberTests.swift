import RetroProgressBar
import Testing

@testable import TestSupport

struct LabelNumberTests {
  private func shown(_ keys: String, range: String, value: Double) throws -> String? {
    let scene = try Scene(keys: "range: \(range)", layers: "{ kind: 'label', font: '5x7', \(keys) }")
    return try Scene(json: scene.json()).composition(at: Moment(value: value, time: 0)).drawing.textRuns.first?
      .visibleString
  }

  @Test(arguments: [(0.008, "1/50"), (1e-9, "1/50"), (0, "0/50"), (Double(Float(0.1)), "5/50"), (0.101, "6/50")])
  func aLivingPlayerNeverReadsZero(value: Double, text: String) throws {
    #expect(try shown("text: '{value}/{max}', rounds: 'up'", range: "[0, 50]", value: value) == text)
  }

  private static let formats: [(keys: String, range: String, value: Double, text: String)] = [
    ("text: '{value}', grouping: ' '", "[0, 3000000]", 0.4, "1 200 000"),
    ("text: '{value:2} {max}', grouping: ','", "[-2000, 1000.5]", 0, "-2,000.00 1,000.5"),
    ("text: '{value:2} {max}', grouping: '.'", "[0, 2469.12]", 0.5, "1.234,56 2.469,12"),
    ("text: '{percent} {percent:1}', rounds: 'nearest'", "[0, 1]", 0.12678, "13 12.7"),
    ("text: '{value}/{max}', digits: 3", "[-10, 90]", 0.02, "-008/090"),
    ("text: '{value}', digits: 3, padding: ' '", "[-10, 90]", 0.02, "  -8"),
    ("text: '{value}', digits: 5, grouping: ',', padding: ' '", "[0, 1000]", 0.5, "   500"),
    ("text: '{value:clock}', digits: 2", "[0, 130]", 0.5, "01:05"),
    ("text: '{value}', digits: { byValue: [[0, 1], [1, 5]] }", "[0, 10]", 0.5, "005"),
    ("text: '{value}', rounds: { byValue: [[0, 'up'], [0.5, 'down']] }", "[0, 10]", 0.99, "9"),
  ]

  @Test(arguments: formats) func numbersAreWrittenAsAsked(keys: String, range: String, value: Double, text: String)
    throws
  {
    #expect(try shown(keys, range: range, value: value) == text)
  }

  @Test(.needsFont, arguments: ["DejaVu Sans", "5x7"], ["digits: 3", "digits: 4, grouping: ','"])
  func wordsStandStillAsDigitsCome(font: String, keys: String) throws {
    let label = "text: 'Loading {percent}%', font: '\(font)', fontSize: 11, tabular: true, padding: ' ', \(keys)"
    let scene = try Scene(width: 120, layers: "{ kind: 'label', \(label) }")
    let frames = try [0.09, 0.88, 1].map { try scene.bitmap(value: $0) }
    let word = PixelRect(x: 0, y: 0, width: frames[0].extent().x + 42, height: 20)
    #expect(try Set(frames.map { try $0.cropped(to: word) }).count == 1)
    let unpadded = try Scene(width: 120, layers: "{ kind: 'label', text: 'Loading 9%', font: '\(font)', fontSize: 11 }")
    #expect(try abs(frames[0].coverage - unpadded.bitmap(value: 0).coverage) < 2)
  }

  @Test(arguments: [("{percent:02}", true), ("{percent:2}", false), ("{percent:0}", false)])
  func aWidthInAPlaceholderPointsToDigits(text: String, warns: Bool) throws {
    let warnings = try Scene(layers: "{ kind: 'label', font: '5x7', text: '\(text)' }").warnings()
    #expect(warnings.contains { $0.contains("\"digits\": 2") } == warns)
  }

  @Test func paddingIsZerosOrBlanks() {
    expectError("padding", "\"0\" or \" \"") { try Scene(layers: "{ kind: 'label', padding: '_' }") }
  }

  @Test func aGlyphThatThePixelFontLacksIsRefusedOnReading() {
    expectError("U+2713") { try Scene(layers: "{ kind: 'label', font: '5x7', text: 'Done ✓' }") }
    expectError("U+2713") {
      try Scene(layers: "{ kind: 'label', font: '5x7', text: { byValue: [[0, 'Loading'], [1, 'Done ✓']] } }")
    }
    expectError("U+2019") { try Scene(layers: "{ kind: 'label', font: '5x7', grouping: '’' }") }
  }
}
