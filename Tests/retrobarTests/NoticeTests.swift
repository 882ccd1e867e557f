import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

/// What the tool says when an export works, but perhaps not as meant.
struct NoticeTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: [
    ("render --size 24x2 -o a.png", "--border-width"), ("sheet --values 2 -o hp#1.png", "as a URL"),
    ("render --dither -o a.png", "add --palette"),
    (
      "sheet odd.json --phases 30 -o a.png",
      "periods of 0.7 and 4.5 s meet only after 31.5 s, so this loop has 0.952 frames a second and jumps; change 0.7 to 0.75"
    ),
    ("animate word.json --values 2 -o a.apng", "shows '{hp}' as it is"), ("frames word.json --values 2 -o -", "'{hp}'"),
    ("preview word.json -o a.html", "'{hp}'"), ("render idle.json --set mana=1 -o a.png", "reads the value 'mana'"),
  ])
  func aSlipGetsOneLine(command: String, notice: String) throws {
    try scratch.write("{ version: 1, extraLayers: [{ kind: 'tile', period: 0.7 }] }", to: "odd.json")
    try scratch.write("{ version: 1, layers: [{ kind: 'label', font: '5x7', text: '{hp}' }] }", to: "word.json")
    try scratch.write("{ version: 1, values: { mana: 0 } }", to: "idle.json")
    let result = try scratch.retrobar(command)
    #expect(
      result.status == 0 && result.errors.contains(notice) && result.errors.count(where: \.isNewline) == 1,
      "\(result.errors)")
  }

  @Test(arguments: [
    ("sheet --values 9 --max-size 330 --size 320x100 -o a.png", "raise --max-size"),
    ("sheet xp aqua --columns 2 -o a.png", "leave out --columns"),
    ("sheet --max-size 330 --for css -o a.png", "or use --for json"),
  ])
  func theToolsUsersAreToldItsFlags(command: String, advice: String) throws {
    #expect(try scratch.retrobar(command).errors.contains(advice))
  }

  @Test func aPaletteFromTheCommandLineAnswersADocumentsDither() throws {
    try scratch.write("{ version: 1, dither: true }", to: "a.json")
    #expect(try scratch.retrobar("render a.json -o a.png").errors.contains("line 1, column 15: dither: "))
    #expect(try scratch.retrobar("render a.json --palette ega -o a.png").errors == "")
  }

  @Test func sparrowWarnsOfANameThatStartsAnother() throws {
    for name in ["hp", "hp_trail", "hp2"] { try scratch.write("{ version: 1 }", to: "\(name).json") }
    let clash = try scratch.retrobar("sheet hp.json hp_trail.json --values 2 --for sparrow -o a.png")
    #expect(clash.errors.contains("'hp_' also takes those of 'hp_trail'"))
    #expect(try scratch.retrobar("sheet hp.json hp2.json --values 2 --for sparrow -o a.png").errors == "")
    #expect(try scratch.retrobar("sheet hp.json hp_trail.json --values 2 -o b.png").errors == "")
  }

  @Test(arguments: Scene.themeNames) func noThemeWarnsAtItsDefaultSize(theme: String) throws {
    let result = try scratch.shell(
      "retrobar render \(theme) -o a.png; retrobar sheet \(theme) --values 3 -o b.png; retrobar sheet \(theme) --indeterminate --phases 8 -o c.png"
    )
    #expect(result.status == 0 && result.errors == "")
  }

  @Test(arguments: [
    ("sheet --values 2 --scale 1,2 -o a.png", "sheet --values 2 -o a.png", "'a@2x.png'"),
    ("parts flat.json --nine-patch -o p", "parts flat.json -o p", "3 stale files"),
    ("sheet --values 2 --for sparrow -o a.png", "sheet --values 3 -o a.png", "'a.xml'"),
  ])
  func whatAnEarlierExportLeftIsReported(first: String, second: String, notice: String) throws {
    try scratch.write("{ version: 1, layers: [{ kind: 'color', within: 'fill' }] }", to: "flat.json")
    #expect(try scratch.retrobar(first).errors == "" && scratch.retrobar(second).errors.contains(notice))
  }
}
