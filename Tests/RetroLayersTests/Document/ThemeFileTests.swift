import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct ThemeFileTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test func aThemeMayBeADocumentWhosePathsStayRelativeToIt() throws {
    try FileManager.default.createDirectory(atPath: scratch["skin"], withIntermediateDirectories: false)
    try FileManager.default.copyItem(atPath: fixture("art/fill.png"), toPath: scratch["skin/fill.png"])
    let layers = "{ kind: 'image', path: 'fill.png' }, { kind: 'color', name: 'dot', inset: 8 }"
    try scratch.write("{ version: 1, size: [40, 20], layers: [\(layers)] }", to: "skin/base.json")
    let text = "{ version: 1, theme: 'skin/base.json', color: 'red', overrides: { dot: { inset: 5 } } }"
    let scene = try Scene(contentsOfFile: scratch.write(text, to: "mine.json"))
    let red = try scene.bitmap(value: 0).extent { $0.channels == [255, 0, 0, 255] }
    #expect(red == PixelRect(x: 5, y: 5, width: 30, height: 10))
    #expect(Set(scene.usedFiles) == [scratch["skin/base.json"], scratch["skin/fill.png"]])
    try expectAlike(Scene(json: scene.json()).bitmap(value: 0), scene.bitmap(value: 0))
  }

  @Test func aCycleIsRefusedWithItsFiles() throws {
    try scratch.write("{ version: 1, theme: 'b.json' }", to: "a.json")
    try scratch.write("{ version: 1, theme: './a.json' }", to: "b.json")
    expectError("cycle", "a.json' → '", "b.json' → '") { try Scene(contentsOfFile: scratch["a.json"]) }
  }

  @Test func themesGoEightFilesDeep() throws {
    try scratch.write("{ version: 1, size: [7, 7] }", to: "0.json")
    for depth in 1...9 { try scratch.write("{ version: 1, theme: '\(depth - 1).json' }", to: "\(depth).json") }
    #expect(try Scene(contentsOfFile: scratch["8.json"]).size.width == 7)
    expectError("limit of 8 files") { try Scene(contentsOfFile: scratch["9.json"]) }
    expectError("limit of 8 files") { try Scene(json: "{ version: 1, theme: '8.json' }", folder: scratch.path) }
  }

  @Test func aMistakeInAThemeNamesItsFileAndABuiltInNameStaysBuiltIn() throws {
    try scratch.write("{ version: 1,\n colour: 'red' }", to: "base.json")
    expectError("base.json: line 2") { try Scene(json: "{ version: 1, theme: 'base.json' }", folder: scratch.path) }
    try scratch.write("not a scene", to: "ring")
    #expect(try Scene(json: "{ version: 1, theme: 'ring' }", folder: scratch.path).size.width == 64)
  }
}
