import Foundation
import RetroProgressBar
import Testing

@testable import RetroEditor
@testable import TestSupport

struct DocumentTextTests {
  private func path(_ text: String) -> DocumentText.Path {
    text.split(separator: ".").map { Int($0).map { .index($0) } ?? .key(String($0)) }
  }

  private func json(_ text: String) throws -> JSON {
    let outline = try JSONOutline(Array(text.utf8))
    return outline.value(of: outline.root)
  }

  private func edited(_ text: String, _ change: (inout DocumentText) throws -> Void) throws -> String {
    var document = try DocumentText(Array(text.utf8))
    try change(&document)
    return String(decoding: document.bytes, as: UTF8.self)
  }

  @Test(arguments: [
    ("{ ANGLE /* a */ : 0x10, // b\n c: .5 }", "angle", "45", "{ ANGLE /* a */ : 45, // b\n c: .5 }"),
    ("{ a: [.5, /* x */ 1e1, 3,] }", "a", "[0.5, 10, 4]", "{ a: [.5, /* x */ 1e1, 4,] }"),
    ("{ a: ['red', /* x */ 'blue'] }", "a", "['red', 'tan', 'blue']", "{ a: ['red', 'tan', /* x */ 'blue'] }"),
    ("{ a: { B: 1.0, c: 2 } }", "a", "{ b: 1, d: 3 }", "{ a: { B: 1.0, d: 3 } }"),
    ("{ a: 'x' }", "a", #""it's""#, #"{ a: "it's" }"#),
    (#"{ "a": 1 }"#, "b.c", "2", #"{ "a": 1, "b": { "c": 2 } }"#),
    ("{\r\n\ta: 1 // one\r\n}", "b", "2", "{\r\n\ta: 1, // one\r\n\tb: 2\r\n}"),
    ("{\n  a: 1, // one\n}", "b", "2", "{\n  a: 1, // one\n  b: 2,\n}"),
    ("{ a: 1 // one\n}", "b", "2", "{ a: 1, b: 2 // one\n}"),
    ("{ a: {} }", "a.my key", "true", #"{ a: { "my key": true } }"#),
  ])
  func settingChangesOnlyItsOwnBytes(text: String, place: String, value: String, expected: String) throws {
    #expect(try edited(text) { try $0.set(path(place), to: json(value)) } == expected)
  }

  @Test(arguments: [
    ("{ a: 1, b: 2, c: 3 }", "b", "{ a: 1, c: 3 }"),
    ("{ a: 1, b: 2 }", "B", "{ a: 1 }"),
    ("{ a: 1, b: 2, }", "b", "{ a: 1, }"),
    ("{ b: 1, a: 1, b: 2 }", "b", "{ a: 1 }"),
    ("{\n  a: 1,\n  b: 2,\n  c: 3\n}", "b", "{\n  a: 1,\n  c: 3\n}"),
    ("{\r\n  a: 1, // one\r\n  b: 2\r\n}", "b", "{\r\n  a: 1 // one\r\n}"),
    ("{ a: 1, // one\n b: 2 }", "b", "{ a: 1 // one\n }"),
    ("{ a: [\n  1\n] }", "a.0", "{ a: [] }"),
    ("{ a: 1 }", "b.c", "{ a: 1 }"),
  ])
  func removingLeavesCommentsAndValidJSON(text: String, place: String, expected: String) throws {
    #expect(try edited(text) { try $0.remove(path(place)) } == expected)
  }

  @Test func aLayerMovesWithItsSpellingAndItsComments() throws {
    let text = "{ l: [\n  { a: 1 }, // first\n  // About b.\n  { B : .5 /* in */ } // second\n] }"
    let expected = "{ l: [\n  // About b.\n  { B : .5 /* in */ }, // second\n  { a: 1 } // first\n] }"
    #expect(try edited(text) { try $0.move(path("l.1"), to: path("l.0")) } == expected)
  }

  @Test func aNewListOfLayersHasALineForEach() throws {
    let text = try edited("{\n  a: 1\n}") { document in
      try document.insert(json("{ k: 1 }"), at: path("l.0"))
      try document.insert(json("{ k: 2 }"), at: path("l.1"))
    }
    #expect(text == "{\n  a: 1,\n  l: [\n    { k: 1 },\n    { k: 2 }\n  ]\n}")
  }

  @Test func theByteOrderMarkAndTheLineEndsStay() throws {
    func bytes(_ text: String) -> [UInt8] { Array(("\u{FEFF}" + text).utf8) }
    var document = try DocumentText(bytes("{\r\n  a: 'é' // 🙂\r\n}"))
    try document.set(path("b"), to: "🎮")
    #expect(document.bytes == bytes("{\r\n  a: 'é', // 🙂\r\n  b: '🎮'\r\n}"))
    let retyped = SourceText(document.bytes).retyped(as: "{\n  a: 'é', // 🙃\n\n  b: '🎮'\n}")
    #expect(retyped == bytes("{\r\n  a: 'é', // 🙃\r\n\r\n  b: '🎮'\r\n}"))
  }

  @Test func typingSparesMixedLineEndsAndBytesThatAreNotUTF8() {
    let head = Array("{ // caf".utf8) + [0xE9] + Array("\r\n a: 1,\n b: ".utf8)
    let retyped = SourceText(head + Array("2\r}".utf8)).retyped(as: "{ // caf\u{FFFD}\n a: 1,\n b: 35\n}")
    #expect(retyped == head + Array("35\r}".utf8))
  }

  /// Both sides are saved as Windows-1252, and the text box shows U+FFFD for each accented letter.
  @Test(arguments: [
    ("{ a: 1, // café\n b: 2 }", "{ a: 3, // café\n b: 4 }"),
    ("{ // café\r\n // crème\n // naïve\r\n}", "{\t// café\r\n\t// crème\n\t// naïve\r\n }"),
    ("{ a: 1, // café\n b: 2, // crème\n c: 3 }", "{ b: 2, // crème\n a: 1, // café\n c: 4 }"),
    ("{ a: 1, // café\n b: 2, // crème\n c: 3 }", "{ b: 5, // crème\n c: 4 }"),
    ("{ a: 1 /* é à ü */ }", "{ a: 2 /* é à ü */, b: 3 }"),
  ])
  func aChangeThatSpansSuchBytesKeepsThem(old: String, new: String) throws {
    func saved(_ text: String) -> [UInt8] { text.unicodeScalars.map { UInt8($0.value) } }
    let typed = String(decoding: saved(new).filter { $0 != 13 }, as: UTF8.self)
    #expect(SourceText(saved(old)).retyped(as: typed) == saved(new))
  }

  /// Foundation's decoder and a plain array are the judges.
  @Test(arguments: 0..<60) func randomEditsMeanWhatTheySayAndLoseNoComment(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    func blank() -> String {
      random.pick(["", " ", "\n  ", "\r\n", " /* c */ ", " // c, ]\n", "\n// c\n  ", "/* c\n*/"])
    }
    var numbers = Array(0..<random.pick([0, 1, 2, 5]))
    let items = numbers.map { blank() + "{ n: \($0) }" + blank() }.joined(separator: ",")
    let text = "{ l: [\(items)\(numbers.isEmpty ? "" : random.pick(["", ","]))\(blank())] }"
    var document = try DocumentText(Array(text.utf8))
    for step in 10..<30 {
      let place = random.pick(Array(0...numbers.count))
      if place == numbers.count || random.pick([true, false, false]) {
        try document.insert(["n": .integer(step)], at: path("l.\(place)"))
        numbers.insert(step, at: place)
      } else if random.pick([true, false]) {
        try document.remove(path("l.\(place)"))
        numbers.remove(at: place)
      } else {
        let destination = random.pick(Array(numbers.indices))
        try document.move(path("l.\(place)"), to: path("l.\(destination)"))
        numbers.insert(numbers.remove(at: place), at: destination)
      }
      let result = String(decoding: document.bytes, as: UTF8.self)
      try #require(try JSONValue(parsing: result).l.items.map(\.n.integer) == numbers, "\(text) became \(result)")
      try #require(result.count { $0 == "c" } == text.count { $0 == "c" }, "\(text) became \(result)")
    }
  }

  @Test func aGestureIsOneStepAndEveryStepCanBeRedone() {
    var history = History([1, 2, 3])
    history.record([1, 9, 3], gesture: "drag")
    history.record([1, 8, 8, 3], gesture: "drag")
    history.record([])
    history.undo()
    #expect(history.bytes == [1, 8, 8, 3])
    history.undo()
    #expect(history.bytes == [1, 2, 3])
    #expect(!history.canUndo)
    history.redo()
    history.redo()
    #expect(history.bytes == [])
  }
}
