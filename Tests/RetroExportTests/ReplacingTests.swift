import Foundation
import RetroExport
import Testing

@testable import TestSupport

/// A file that the user did not name is replaced only if it is the export's own earlier output.
struct ReplacingTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// Runs an export such as "rig godot". The smaller the page, the more pages there are.
  private func export(_ line: String, scene: Scene? = nil, page: Int = 4096, to name: String = "hud.png") throws {
    let words = line.split(separator: " ").map(String.init)
    var exporter = try Exporter(scene ?? Scene(width: 24, height: 6, layers: "{ kind: 'arc', thickness: 2 }"))
    exporter.compression = words.contains("best") ? .best : .default
    switch words[0] {
    case "rig":
      var options = try RigOptions(format: #require(RigFormat.all.first { $0.name == words[1] }))
      options.maximumSize = min(page, 4096)
      try exporter.writeRig(to: scratch[name], options: options)
    case "sheet":
      var options = try SheetOptions(format: #require(SheetFormat.all.first { $0.name == words[1] }))
      options.maximumSize = page
      options.scales = words.contains("scales") ? [1, 2] : []
      try exporter.writeSheet(
        words.contains("loop") ? .phases(3, of: exporter.scene, value: 1) : .values(9), to: scratch[name],
        options: options)
    case "parts": try exporter.writeParts(to: scratch.path, includingNinePatches: true)
    default: try exporter.writeFrames(.values(2), to: scratch.path)
    }
  }

  private func contents() throws -> [String: [UInt8]] {
    try Dictionary(uniqueKeysWithValues: scratch.names().map { ($0, try scratch.bytes($0)) })
  }

  private func expectRefusal(
    of line: String, page: Int = 4096, over name: String, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let before = try contents()
    expectError(name, "nothing was written", "move or delete", sourceLocation: sourceLocation) {
      try export(line, page: page)
    }
    #expect(try contents() == before, sourceLocation: sourceLocation)
  }

  @Test(arguments: [
    ("rig godot", "hud.gd", "extends Control\n"), ("rig love", "hud.lua", "return {1, 2}\n"),
    ("rig json", "hud.json", #"{"pages":["a"]}"#), ("rig js", "retrobar-rig.js", "export {};\n"),
    ("sheet json", "hud.json", #"{ "frames": {}, "meta": { "image": "hud.png", "frameRate": 1 } }"#),
    ("sheet aseprite", "hud.json", "[1]"), ("sheet css", "hud.css", ".hud {\n  width: 9px;\n}\n"),
    ("sheet godot", "hud.tres", "[gd_resource type=\"SpriteFrames\" format=3]\n"),
    ("sheet sparrow", "hud.xml", "<TextureAtlas imagePath=\"other.png\">\n</TextureAtlas>\n"),
    ("sheet libgdx", "hud.atlas", "hud.png\nsize:8,8\nicon\nbounds:0,0,8,8\n"),
    ("sheet json scales", "hud@2x.png", "art"), ("parts", "fill.png", "art"), ("parts", "over.json", "{}"),
    ("frames", "bar_001.png", "art"),
  ])
  func aUsersFileStopsTheExport(line: String, name: String, text: String) throws {
    try scratch.write(text, to: name)
    try expectRefusal(of: line, over: name)
  }

  @Test(arguments: [
    ("rig godot", "hud.gd", "func heal():\n\tpass\n"), ("rig godot", "retrobar_rig.gd", "# mine\n"),
    ("rig love", "hud.lua", "-- mine\n"), ("rig love", "retrobar_rig.lua", "-- mine\n"),
    ("rig js", "retrobar-rig.js", "// mine\n"), ("sheet css", "hud.css", "body { margin: 0; }\n"),
    ("sheet godot", "hud.tres", "resource_name = \"mine\"\n"), ("sheet sparrow", "hud.xml", "<!-- mine -->\n"),
  ])
  func soDoesWhatAUserAdded(line: String, name: String, addition: String) throws {
    try export(line)
    let text = try scratch.text(name)
    for edited in [text + addition, addition + text] {
      try scratch.write(edited, to: name)
      try expectRefusal(of: line, over: name)
    }
    // Version control on Windows changes line ends, which is no edit.
    try scratch.write("\u{FEFF}" + text.replacingOccurrences(of: "\n", with: "\r\n"), to: name)
    try export(line)
    #expect(try scratch.text(name) == text)
  }

  @Test(
    arguments: RigFormat.all.map { "rig " + $0.name } + SheetFormat.all.map { "sheet \($0.name) scales" } + [
      "parts", "frames",
    ])
  func anExportReplacesItsOwnOutputWhateverTheScene(line: String) throws {
    try export(line)
    let first = try contents()
    try export(line + " best", scene: Scene(width: 30, layers: "{ kind: 'color', within: 'fill' }"))
    try export(line, scene: Scene(width: 30, keys: "palette: 'ega'", layers: "{ kind: 'color', within: 'fill' }"))
    if line.hasPrefix("sheet") { try export(line + " loop", scene: .small()) }
    #expect(try contents() != first)
    try export(line)
    #expect(try contents() == first)
  }

  @Test(arguments: ["rig love", "sheet json", "sheet godot"]) func pagesComeAndGo(line: String) throws {
    for page in [28, 4096, 28] { try export(line, page: page) }
    #expect(try scratch.names().contains("hud-1.png"))
  }

  @Test(arguments: ["rig json", "sheet json", "sheet libgdx"])
  func anotherExportIsNoPageOfThisOne(line: String) throws {
    try export(line)
    try export(line, to: "hud-1.png")
    try expectRefusal(of: line, page: 28, over: "hud-1.png")
  }

  @Test(arguments: [("parts", "fill.png"), ("sheet css scales", "hud@2x.png")])
  func norIsAStill(line: String, name: String) throws {
    try Exporter(.small()).writeStill(value: 1, to: scratch[name])
    try expectRefusal(of: line, over: name)
  }

  @Test(.needs("ffmpeg"), arguments: [("parts", "fill.png"), ("frames", "bar_001.png")])
  func aPictureThatAnotherProgramSavedIsKept(line: String, name: String) throws {
    try export(line)
    try scratch.shell("ffmpeg -i \(name) -vf negate next.png; mv next.png \(name)")
    try expectRefusal(of: line, over: name)
  }

  @Test(arguments: [("js", "retrobar-rig.js"), ("love", "retrobar_rig.lua"), ("godot", "retrobar_rig.gd")])
  func aReleasedPlayerIsReplacedUnlessItWasEdited(format: String, name: String) throws {
    let released = try String(contentsOfFile: fixture("rigs/players-1.2.0/" + name), encoding: .utf8)
    try scratch.write(released.replacingOccurrences(of: "0.42", with: "0.43"), to: name)
    try expectRefusal(of: "rig " + format, over: name)
    try scratch.write(released, to: name)
    try export("rig " + format)
    #expect(try scratch.text(name) != released)
  }

  @Test(arguments: [("json", "stored.rig", "json"), ("love", "stored.lua", "lua"), ("godot", "stored.gd", "gd")])
  func aReleasedRigIsReplaced(format: String, tables: String, suffix: String) throws {
    try scratch.run(["cp", fixture("rigs/stored.png"), fixture("rigs/stored-1.png"), "."])
    try scratch.run(["cp", fixture("rigs/" + tables), "stored." + suffix])
    let before = try contents()
    try export("rig " + format, page: 28, to: "stored.png")
    #expect(try before.count == 3 && before.allSatisfy { try scratch.bytes($0.key) != $0.value })
  }

  @Test func whatTheUserNamedIsReplaced() throws {
    for name in ["hud.png", "a0.png"] { try scratch.write("old", to: name) }
    try export("rig json")
    try Exporter(.small()).writeFrames(.values(2), to: scratch["a%d.png"])
    #expect(try scratch.bitmap("hud.png").width > 0 && scratch.bitmap("a0.png").width == 60)
  }
}
