import Testing

@testable import TestSupport

struct RigCommandTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.write("{ version: 1, theme: 'rpg', size: [60, 16], range: [0, 9] }", to: "hp.json")
  }

  @Test(arguments: [
    ("json", ["hud.json"]), ("js", ["hud.json", "retrobar-rig.d.ts", "retrobar-rig.js"]),
    ("Phaser", ["hud.json", "retrobar-rig.d.ts", "retrobar-rig.js"]),
    ("love", ["hud.lua", "retrobar_rig.lua"]), ("godot", ["hud.gd", "retrobar_rig.gd"]),
  ])
  func eachFormatWritesItsFiles(format: String, files: [String]) throws {
    try scratch.retrobar("rig hp.json --fps 2 -o hud.png --for \(format)")
    #expect(try scratch.names() == (["hp.json", "hud.png"] + files).sorted())
  }

  @Test func itNamesTheBarsAndSaysWhatItMade() throws {
    let run = try scratch.retrobar("rig hp.json WIN95 --size 60x16 --fps 2 -o hud.png")
    let page = try scratch.bitmap("hud.png")
    #expect(try Set(scratch.json("hud.json").bars.members.keys) == ["hp", "win95"])
    #expect(run.output.hasPrefix("hud.png: 1 page, \(page.width * page.height) pixels"))
    #expect(run.output.contains("the worst difference from render is a mean of 0 levels"))
    #expect(run.errors == "")
  }

  @Test(arguments: [
    ("hp.json -o hp.png", "hp.json"), ("hp.json hp.json -o hud.png", "named 'hp'"), ("-o hud.json", ".png"),
    ("--fps 0 -o hud.png", "--fps must be"), ("--for unity -o hud.png", "unknown format"),
    ("hp.json --max-size 8 -o hud.png", "--max-size"), ("hp.json --glyphs س -o hud.png", "from left to right"),
    ("--for love -o retrobar_rig.png", "name of the player"),
  ])
  func whatCannotBeDoneIsRefused(words: String, message: String) throws {
    let run = try scratch.retrobar("rig \(words)")
    #expect(run.status == 2)
    #expect(run.errors.contains(message))
    #expect(try scratch.names() == ["hp.json"])
  }
}
