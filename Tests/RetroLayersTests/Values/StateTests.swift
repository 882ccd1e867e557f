import RetroProgressBar
import Testing

@testable import TestSupport

/// States, sums and `from`.
struct StateTests {
  private let values =
    "values: { status: { states: ['normal', 'poisoned', 'frozen'] }, shield: 0.25, total: { sum: ['bar', 'shield'] } }"

  @Test func aStateThatIsLeftOutLooksLikeTheFirst() throws {
    let scene = try Scene(
      keys: values, layers: "{ kind: 'color', color: { byState: { Poisoned: 'lime', normal: 'red' }, of: 'status' } }")
    let printed = try Scene(json: scene.starting(inState: "poisoned", of: "status").json())
    let pixels = try ["normal", "poisoned", "frozen"].map {
      try scene.starting(inState: $0, of: "status").bitmap(value: 0)[5, 5].channels
    }
    #expect(pixels == [[255, 0, 0, 255], [0, 255, 0, 255], [255, 0, 0, 255]])
    #expect(try printed.bitmap(value: 0)[5, 5].channels == pixels[1])
  }

  @Test(arguments: [
    (
      "color: { byState: { normal: 'red', burnt: 'red' }, of: 'status' }",
      "unknown state 'burnt' of 'status'; its states are normal, poisoned, frozen"
    ),
    ("color: { byState: { frozen: 'red' }, of: 'status' }", "the first state, 'normal'"),
    ("color: { byState: { normal: 'red' }, of: 'shield' }", "'shield' has no states"),
    ("color: { byState: { normal: 'red' } }", "'of' is missing"),
    ("timeline: [{ at: 0, of: 'status', value: 'burnt' }]", "unknown state 'burnt'"),
    ("timeline: [{ at: 0, of: 'status', value: 1 }]", "takes a state"),
    ("timeline: [{ at: 0, of: 'total', value: 1 }]", "cannot be set"),
  ])
  func aMistakeInAKeyHasItsLine(keys: String, words: String) {
    expectError("line 2", words) { try Scene(json: "{ version: 1, \(values),\n\(keys) }") }
  }

  @Test(arguments: [
    ("a: { sum: ['bar', 'a'] }", "sum of itself"), ("a: { sum: ['b'] }, b: { sum: ['a'] }", "sum of itself"),
    ("a: { sum: ['nobody'] }", "unknown value 'nobody'"), ("a: { lasts: 0 }", "not 0"),
    ("a: { on: 'falls' }", "'lasts' is missing"),
    ("a: { states: ['x', 'X'] }", "a name of its own"), ("a: { states: ['1st'] }", "start with a letter"),
    ("a: { states: [\((0...64).map { "'s\($0)'" }.joined(separator: ","))] }", "limit of 64"),
  ])
  func aMistakeInAValueHasItsLine(value: String, words: String) {
    expectError("line 2", words) { try Scene(json: "{ version: 1, values: {\n\(value) } }") }
  }

  @Test func sumsOfSumsTakeNoTime() throws {
    let sums = (1...31).map { "s\($0): { sum: ['s\($0 - 1)', 's\($0 - 1)'] }" }.joined(separator: ", ")
    let scene = try Scene(keys: "values: { s0: 0, \(sums) }", layers: "{ kind: 'color', within: 'fill', value: 's31' }")
    #expect(try scene.bitmap(at: Moment(value: 0, values: ["s0": 0x1p-33])).extent().width == 25)
    expectError("cannot be set") { try scene.bitmap(at: Moment(value: 0, values: ["s1": 1])) }
  }

  @Test(arguments: [
    ("from: 0.5", 0.8, 50..<80), ("from: 0.5", 0.2, 20..<50), ("from: 0.5", 0.5, 0..<0),
    ("value: 'total', from: 'bar'", 0.5, 49..<75), ("value: 'total', from: 'bar'", 0.9, 89..<100),
    ("value: 'total', from: 'bar'", 1, 0..<0), ("value: 'total', from: 'bar'", 0, 0..<25),
  ])
  func aFillLiesBetweenItsTwoValues(keys: String, value: Double, columns: Range<Int>) throws {
    var scene = try Scene(keys: values, layers: "{ kind: 'color', within: 'fill', \(keys) }")
    let warm = Compositor()
    _ = try warm.bitmap(of: scene, value: 0.33)
    let extent = try warm.bitmap(of: scene, value: value).extent()
    #expect(extent.x..<extent.maxX == columns)
    scene.direction = .left
    #expect(try scene.bitmap(value: value).extent().x == (columns.isEmpty ? 0 : 100 - columns.upperBound))
  }

  @Test(arguments: ["kind: 'color', within: 'fill'", "kind: 'arc', thickness: null"], [0.303, 0.505, 0.6177])
  func noHairlineShowsBetweenTwoFills(kind: String, value: Double) throws {
    let pair = try Scene(
      width: 40, height: 40, keys: values, layers: "{ \(kind), value: 'total', from: 'bar' }, { \(kind) }")
    let whole = try Scene(width: 40, height: 40, keys: values, layers: "{ \(kind), value: 'total' }").bitmap(
      value: value)
    let joined = try pair.bitmap(value: value)
    // Near a pie's centre, a pixel along its arc is less than a pixel across.
    let inner = whole.places.filter { whole[$0, $1].alpha == 255 && abs($0 - 20) + abs($1 - 20) > 14 }
    #expect(!inner.isEmpty && inner.allSatisfy { joined[$0, $1].alpha >= 250 })
  }

  @Test func arcsBlocksAndCopiesSpanLikewise() throws {
    let pie = try Scene(width: 40, height: 40, layers: "{ kind: 'arc', thickness: null, from: 0.5 }").bitmap(
      value: 0.25)
    #expect(pie.extent() == PixelRect(x: 20, y: 20, width: 20, height: 20))
    let blocks = try Scene(layers: "{ kind: 'tile', count: 10, advancesInBlocks: true, from: 0.5 }").bitmap(value: 0.75)
    #expect(blocks.extent() == PixelRect(x: 50, y: 0, width: 20, height: 20))
    let row = "frame: [0, 0, 25, 20], copies: { count: 4, stride: [1, 0], shares: true }, from: 0.3"
    let copies = try Scene(layers: "{ kind: 'group', \(row), layers: [{ kind: 'color', within: 'fill' }] }").bitmap(
      value: 0.6)
    #expect(copies.extent() == PixelRect(x: 30, y: 0, width: 30, height: 20))
  }

  @Test(arguments: [
    (840.0, "down", "840"), (15_500, "down", "15.5K"), (15_599, "down", "15.5K"), (15_501, "up", "15.6K"),
    (999_999, "down", "999K"), (999_500, "nearest", "1M"), (2_000_000, "down", "2M"), (1_050, "down", "1.05K"),
    (999.2, "up", "1K"), (0.2, "up", "1"), (-1_250_000_000, "down", "-1.25B"), (1e12, "down", "1T"),
  ])
  func aShortNumberHasThreeDigits(number: Double, rounds: String, text: String) throws {
    let (range, value) = number > 0 ? ("[0, \(number)]", 1.0) : ("[\(number), 0]", 0)
    let label =
      "{ kind: 'label', font: '5x7', text: '{value:short} {\(number > 0 ? "max" : "min"):short}', rounds: '\(rounds)', decimalMark: ';' }"
    let scene = try Scene(keys: "range: \(range)", layers: label)
    let shown = try SceneEvaluator(scene).textsOfEachLayer(at: Moment(value: value))[0][0].split(separator: " ")
    #expect(shown[0] == text.replacing(".", with: ";") && shown[1] == shown[0])
  }
}
