import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

private let scripts = [
  "hud.json", "retrobar-element.d.ts", "retrobar-element.js", "retrobar-rig.d.ts", "retrobar-rig.js",
]

struct RigCommandTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.write("{ version: 1, theme: 'rpg', size: [60, 16], range: [0, 9] }", to: "hp.json")
  }

  @Test(arguments: [
    ("json", ["hud.json"]), ("js", scripts),
    ("Phaser", scripts),
    ("love", ["hud.lua", "retrobar_rig.lua"]), ("godot", ["hud.gd", "retrobar_node.gd", "retrobar_rig.gd"]),
    ("swift", ["RetroBarRig.swift", "hud.swift"]),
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

  @Test func watchingExportsAgainWhenASceneOrItsArtIsSaved() throws {
    func waitForPage(red: UInt8) throws {
      try waitUntil("the page has a red of \(red)") { (try? scratch.bitmap("hud.png"))?[1, 1].red == red }
    }
    func saveArt(red: UInt8) throws {
      try Bitmap(width: 1, height: 1, bytes: [red, 0, 0, 255]).writePNG(to: scratch["art.png"])
    }
    try scratch.write("{ version: 1, size: [8, 4], layers: [{ kind: 'color', color: '#090000' }] }", to: "hp.json")
    let watcher = try Running([retrobarPath, "rig", "hp.json", "--watch", "-o", "hud.png"], in: scratch)
    try waitForPage(red: 9)
    try scratch.write("{ version: 1, size: [8, 4], layers: [{ kind: 'image', path: 'art.png' }] }", to: "hp.json")
    for red: UInt8 in [20, 200] {
      try saveArt(red: red)
      try waitForPage(red: red)
    }
    watcher.send(SIGINT)
    #expect(try watcher.finish().status == 0)
    #expect(try scratch.names() == ["art.png", "hp.json", "hud.json", "hud.png"])
  }
}
