import Foundation
import Testing

@testable import RetroExport
@testable import TestSupport

struct SeveralScenesTests {
  private let scratch: Scratch
  private let entries: [SheetEntry]

  init() throws {
    scratch = try Scratch()
    let busy = try Scene(json: "{ version: 1, theme: 'xp', size: [90, 14], indeterminate: true }")
    entries = try [
      SheetEntry("hp", scene: .small("rpg", width: 120, height: 24), frames: .values(5)),
      SheetEntry("ring", scene: Scene(theme: "ring"), frames: .values(4).played(atFramesPerSecond: 10)),
      SheetEntry("busy", scene: busy, frames: .phases(8, of: busy, value: 0)),
    ]
  }

  private func write(_ format: SheetFormat, _ change: (inout SheetOptions) -> Void = { _ in }) throws {
    var options = SheetOptions(format: format)
    change(&options)
    try Exporter().writeSheet(of: entries, to: scratch["hud.png"], options: options)
  }

  @Test(arguments: [4096, 256]) func everyFrameIsInItsCellOnEveryPageAtEveryScale(side: Int) throws {
    try write(.json) { ($0.maximumSize, $0.scales) = (side, [1, 2]) }
    for (tag, scale) in [("", 1.0), ("@2x", 2)] {
      let first = try scratch.json("hud\(tag).json")
      let pages = try [first] + first.meta.related_multi_packs.items.map { try scratch.json($0.string ?? "") }
      #expect((pages.count > 1) == (side == 256 && scale == 2) && first.meta.frameRates.busy.number == 4)
      for var entry in entries {
        entry.scene.scale = scale
        #expect(
          first.animations[entry.name].items.compactMap(\.string) == entry.frames.indices.map { "\(entry.name)_\($0)" })
        for (number, frame) in entry.frames.enumerated() {
          let page = try #require(pages.first { $0.frames.members["\(entry.name)_\(number)"] != nil })
          let cell = try scratch.bitmap(page.meta.image.string ?? "").cropped(
            to: page.frames["\(entry.name)_\(number)"].frame.rect)
          try expectAlike(cell, entry.scene.bitmap(value: frame.value, time: frame.time))
        }
      }
    }
  }

  @Test func eachAnimationKeepsItsSpeedAndItsSize() throws {
    for format in [SheetFormat.aseprite, .godot, .css, .libgdx, .sparrow] { try write(format) }
    let aseprite = try scratch.json("hud.json")
    #expect(
      aseprite.meta.frameTags.items.map { aseprite.frames[String($0.from.integer)].duration.integer } == [33, 100, 250])
    #expect(
      try scratch.text("hud.tres").contains("\"loop\": true,\n\"name\": &\"busy\",\n\"speed\": 4.0")
        && scratch.text("hud.tres").contains("\"ring\",\n\"speed\": 10.0"))
    #expect(
      try scratch.text("hud.css").contains("play-busy 2s steps(1) infinite")
        || scratch.text("hud.css").contains("play-busy 2s steps(8"))
    #expect(try scratch.text("hud.css").contains(".ring {\n  display: inline-block;\n  width: 64px"))
    #expect(
      try scratch.text("hud.atlas").ranges(of: "\nring\n").count == 4
        && scratch.text("hud.xml").ranges(of: "<SubTexture").count == 17)
  }

  @Test(arguments: 0..<40) func aFewDozenFramesFillThreeQuartersOfTheirPage(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let sizes = (0..<random.integer(3...6)).map { _ in
      let long = random.integer(100...400)
      let short = random.integer(14...40)
      let side = random.integer(32...110)
      return random.pick([(long, short), (long, short), (side, side), (short, long / 2)])
    }
    let count = 42 / sizes.count
    let packer = try ShelfPacker([], options: SheetOptions())
    let pages = try packer.pages(holding: sizes.enumerated().map { ($1, $0 * count..<($0 + 1) * count) })
    let page = PixelRect(x: 0, y: 0, width: pages[0].width, height: pages[0].height)
    let cells = pages[0].cells.map { $0.rect.grown(by: 1) }
    #expect(cells.count == count * sizes.count && cells.allSatisfy(page.contains))
    #expect(
      cells.indices.allSatisfy { index in
        cells[..<index].allSatisfy { $0.grown(by: 2).intersection(cells[index]).isEmpty }
      })
    #expect(4 * cells.reduce(0) { $0 + $1.area } >= 3 * page.area)
  }

  @Test func scenesShareEqualCellsButNotThoseOfAnotherSize() throws {
    let blanks = try [("a", 8, 4), ("b", 8, 4), ("c", 4, 8)].map {
      try SheetEntry($0, scene: Scene(width: $1, height: $2, layers: ""), frames: .values(2))
    }
    try Exporter().writeSheet(of: blanks, to: scratch["hud.png"])
    #expect(try Set(scratch.json("hud.json").frames.members.values.map(\.frame.rect)).count == 2)
  }

  @Test func whatCannotBePackedIsRefusedAndTheOldFilesStay() throws {
    try write(.json)
    let before = try scratch.bytes("hud.png")
    expectError("filmstrip holds one scene") { try write(.filmstrip) }
    expectError("sparrow format has one page") { try write(.sparrow) { $0.maximumSize = 128 } }
    expectError("'hp' needs 122 pixels") { try write(.json) { $0.maximumSize = 100 } }
    expectError("named 'hp'") { try Exporter().writeSheet(of: entries + entries, to: scratch["hud.png"]) }
    expectError("limit of 1000") {
      try Exporter().writeSheet(of: Array(repeating: entries[0], count: 1001), to: scratch["hud.png"])
    }
    #expect(try scratch.bytes("hud.png") == before && scratch.names() == ["hud.json", "hud.png"])
  }
}
