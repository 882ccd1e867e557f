import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct PathDataTests {
  private func picture(of data: String, keys: String = "") throws -> Bitmap {
    let layer = "{ kind: 'path', d: '\(data)', viewBox: [0, 0, 24, 24], color: 'black', \(keys) }"
    return try Scene(width: 96, height: 96, layers: layer).bitmap(value: 1)
  }

  @Test(arguments: [
    ("m2 2 10 0 0 10z", "M2 2L12 2L12 12Z"), ("M2,2H12V12h-5v-2z", "M2 2L12 2L12 12L7 12L7 10Z"),
    ("M.5.5l1e1-0+1E-0.1e2z", "M0.5 0.5L10.5 0.5L11.5 10.5Z"), (" M 2. , 2\\r\\n\\tL9 2,9 9, Z ", "M2 2L9 2L9 9Z"),
    ("M2 2h5v5zl9 9H2zm12 0h3v3z", "M2 2L7 2L7 7ZM2 2L11 11L2 11ZM14 2L17 2L17 5Z"),
    ("M2 12c2-9 8-9 10 0s8 9 10 0", "M2 12C4 3 10 3 12 12C14 21 20 21 22 12"),
    ("M0 12q6-9 12 0t12 0", "M0 12C4 6 8 6 12 12C16 18 20 18 24 12"),
    ("M0 12Q6 3 12 12S20 21 22 12", "M0 12Q6 3 12 12C12 12 20 21 22 12"),
    ("M2 12a5 5 0 0110 0 5 5 0 1010 0", "M2 12A5 5 0 0 1 12 12A5 5 0 1 0 22 12"),
    ("M2 12A1-1 0 0 1 22 12", "M2 12A10 10 0 0 1 22 12"), ("M2 2A0 5 0 0 1 12 2a4 4 0 0 1 0 0V9", "M2 2H12V9"),
  ])
  func shortFormsDrawWhatTheirPlainFormsDo(short: String, plain: String) throws {
    try expectAlike(picture(of: short), picture(of: plain), within: 2)
    #expect(try picture(of: plain).coverage > 100)
  }

  @Test(arguments: [
    ("L1 1", "character 1", "starts a path"), ("M1 1L2", "character 7", "found the end"),
    ("M1 1X2", "character 5", "found 'X'"), ("M1,,1", "character 4", "found ','"),
    ("M0 0a1 1 0 2 0 1 1", "character 12", "flag"), ("M0 0z1 1", "character 6", "command"),
    ("M0 1e", "character 6", "exponent"), ("M0 1e999", "character 4", "limit"), ("M0 NaN", "character 4", "number"),
    ("M0 0h9e8 9e8", "character 10", "limit"), ("M0 0 é", "character 6", "'é'"),
  ])
  func badDataIsRefusedWithItsPosition(data: String, place: String, cause: String) {
    expectError(place + " ", cause) { try PathData(parsing: data) }
  }

  @Test func aPathHasALimitOfSegments() throws {
    expectError("100000 segments") { try PathData(parsing: "M0 0" + String(repeating: "h1", count: 100_000)) }
  }

  @Test func mangledDataDrawsOrIsRefused() throws {
    var random = SeededRandom(seed: 22)
    let words = ["1e9", "-1e9", "1e-300", "0", "0", "1", "1", "7", "-3.5", "1e-11", "24"]
    let commands = [("L", 2), ("m", 2), ("h", 1), ("C", 6), ("s", 4), ("t", 2), ("A", 7), ("a", 7), ("z", 0)]
    var drawn = 0
    for _ in 0..<300 {
      var data = "M0 0"
      for (letter, count) in (0..<3).map({ _ in random.pick(commands) }) {
        let isFlag = { (place: Int) in count == 7 && (3...4).contains(place) }
        data += letter + (0..<count).map { random.pick(isFlag($0) ? ["0", "1"] : words) }.joined(separator: " ")
      }
      let layer = "{ kind: 'path', d: '\(data)', strokeWidth: 2, traces: true }"
      do {
        _ = try Scene(width: 16, height: 16, layers: layer).bitmap(value: 0.6)
        drawn += 1
      } catch let error as RetroBarError {
        #expect(error.description.contains("limit"), "\(data)")
      }
    }
    #expect(drawn > 200)
  }

  @Test(.needs("rsvg-convert"), arguments: 0..<12) func generatedPathsLookAsTheyDoInLibrsvg(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    func numbers(_ count: Int, _ low: Double, _ high: Double) -> String {
      (0..<count).map { _ in "\((random.number(low, high) * 100).rounded() / 100)" }.joined(separator: " ")
    }
    var data = "M12 12"
    for (letter, count) in [("l", 2), ("a", 2), ("c", 6), ("s", 4), ("q", 4), ("t", 2), ("h", 1), ("v", 1), ("a", 2)] {
      let arc = "\(numbers(2, 1, 6)) \(numbers(1, -180, 180)) \(random.integer(0...1)) \(random.integer(0...1)) "
      let isRelative = random.chance(0.5)
      data += isRelative ? letter : letter.uppercased()
      data += (letter == "a" ? arc : "") + (isRelative ? numbers(count, -5, 5) : numbers(count, 2, 22))
    }
    let isEvenOdd = seed % 2 == 0
    let scratch = try Scratch()
    let svg = """
      <svg xmlns="http://www.w3.org/2000/svg" width="96" height="96" viewBox="0 0 24 24">
      <path d="\(data)" fill-rule="\(isEvenOdd ? "evenodd" : "nonzero")"/></svg>
      """
    try scratch.write(svg, to: "a.svg")
    try scratch.shell("rsvg-convert a.svg -o a.png")
    // Cairo flattens curves to a tenth of a pixel, and the two cut an arc into curves differently.
    try expectAlike(picture(of: data, keys: "evenOdd: \(isEvenOdd)"), scratch.bitmap("a.png"), within: 56, "\(data)")
  }
}
