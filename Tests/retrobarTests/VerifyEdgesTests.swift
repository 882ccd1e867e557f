import RetroProgressBar
import Testing

@testable import TestSupport

struct VerifyEdgesTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try write(lowColor: "red")
  }

  private func write(lowColor: String) throws {
    let color = "{ byValue: [[0, '\(lowColor)'], [0.3, 'lime']], curve: 'hold' }"
    try scratch.write("{ version: 1, size: [60, 12], color: \(color) }", to: "hp.json")
  }

  @Test func aChangeThatTheStillMissesIsFoundFromThenOn() throws {
    try scratch.retrobar("verify . --record missing")
    #expect(try scratch.retrobar("verify . --record never").output == "1 of 1 match\n")
    #expect(try scratch.retrobar("verify . --edges --record never").status == 1)
    try scratch.retrobar("verify . --edges --record missing")
    #expect(try scratch.retrobar("verify . --record never").output == "2 of 2 match\n")
    try write(lowColor: "gold")
    let output = try scratch.retrobar("verify . --record never").output
    #expect(output.hasPrefix("hp.edges.png: "))
    #expect(output.hasSuffix("1 of 2 match\n"))
  }

  @Test func anotherScenesGoldenIsLeftToIt() throws {
    try scratch.write("{ version: 1 }", to: "hp.edges.json")
    try scratch.retrobar("verify . --record missing")
    #expect(try scratch.retrobar("verify . --record never").output == "2 of 2 match\n")
    #expect(try scratch.retrobar("verify . --edges --record all").errors.contains("belongs to another scene"))
    #expect(try scratch.bitmap("hp.edges.png").height == 20)
  }
}
