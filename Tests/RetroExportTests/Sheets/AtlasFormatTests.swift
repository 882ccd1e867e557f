import Foundation
import RetroExport
import Testing

@testable import TestSupport

struct AtlasFormatTests {
  static let oddName = "-a \"b\" 'c' <d> & 5% \\é"
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// Writes a column of 60 × 16 cells, which start at y = 1, 21, 41 and so on.
  private func write(_ format: SheetFormat, _ frames: FrameSequence, named name: String = "bar") throws {
    var options = SheetOptions(format: format)
    options.columns = 1
    try Exporter(.small()).writeSheet(frames, to: scratch[name + ".png"], options: options)
  }

  @Test func jsonKeepsAnOddNameAsText() throws {
    try write(.json, .values(2), named: Self.oddName)
    let atlas = try scratch.json(Self.oddName + ".json")
    #expect(atlas.meta.image.string == Self.oddName + ".png")
    #expect(atlas.animations[Self.oddName][1].string == Self.oddName + "_1")
  }

  @Test func asepriteNumbersItsFramesAndTagsEachValue() throws {
    try write(.aseprite, .values(2, phases: 3, of: .classic).played(atFramesPerSecond: 30), named: Self.oddName)
    let atlas = try scratch.json(Self.oddName + ".json")
    #expect((0..<6).map { atlas.frames["\($0)"].duration.integer } == [33, 34, 33, 33, 34, 33])
    let tag = atlas.meta.frameTags[1]
    #expect(tag.name.string == Self.oddName + "_1" && [tag.from.integer, tag.to.integer] == [3, 5])
    #expect(atlas.meta.scale.string == "1")
  }

  @Test func godotGetsSpriteFrames() throws {
    try write(.godot, .values(2), named: Self.oddName)
    let text = try scratch.text(Self.oddName + ".tres")
    let literal = #"-a \"b\" 'c' <d> & 5% \\é"#
    #expect(text.hasPrefix("[gd_resource type=\"SpriteFrames\" load_steps=4 format=3]\n"))
    for part in [
      "path=\"\(literal).png\"", "region = Rect2(1, 21, 60, 16)", "\"name\": &\"\(literal)\"", "\"loop\": false",
      "\"speed\": 30.0",
    ] {
      #expect(text.contains(part))
    }
  }

  @Test func libGDXGetsTheLegacyLineOrder() throws {
    try write(.libgdx, .values(2), named: Self.oddName)
    let lines = try scratch.text(Self.oddName + ".atlas").components(separatedBy: "\n")
    #expect(lines[..<3] == ["", Self.oddName + ".png", "size: 62,38"])
    let region = ["rotate: false", "xy: 1, 21", "size: 60, 16", "orig: 60, 16", "offset: 0, 0", "index: 1"]
    #expect(Array(lines[13..<20]) == [Self.oddName] + region.map { "  " + $0 })
    expectError("colons") { try write(.libgdx, .values(2), named: "size: 1") }
  }

  @Test func aFilmstripHasEveryFrameAndNothingElse() throws {
    try write(.filmstrip, .phases(9, of: .classic, value: 0.5))
    let strip = try scratch.bitmap("bar.png")
    #expect(try [strip.width, strip.height] == [60, 9 * 16] && scratch.names() == ["bar.png"])
    try expectAlike(
      strip.cropped(to: PixelRect(x: 0, y: 16, width: 60, height: 16)), Scene.small().bitmap(value: 0.5, time: 0.5))
  }

  @Test(.needs("chromium")) func chromiumParsesSparrowWithItsNamesInOrder() throws {
    try write(.sparrow, .values(11), named: Self.oddName)
    let xml = try JSON.string(scratch.text(Self.oddName + ".xml")).line
    let found = try Browser(opening: scratch.write("", to: "page.html")).evaluate(
      """
      [...new DOMParser().parseFromString(\(xml), "text/xml").querySelectorAll("SubTexture")]
        .map(node => node.getAttribute("name") + " " + node.getAttribute("y")).sort()
      """)
    #expect(found.items.map(\.string) == (0...10).map { "\(Self.oddName)_\($0.padded(to: 2)) \(1 + 20 * $0)" })
  }

  @Test(.needs("chromium"), arguments: [nil, 2]) func chromiumPlaysTheCSSSheetToTheRightFrame(columns: Int?) throws {
    var options = SheetOptions(format: .css)
    var scene = try Scene.small()
    options.columns = columns
    scene.backgroundColor = .white
    let frames = try FrameSequence.playing(Timeline(steps: [Timeline.Step(at: 0, to: 1)]), framesPerSecond: 5)
    try Exporter(scene).writeSheet(frames, to: scratch[Self.oddName + ".png"], options: options)
    try Exporter(scene).writeSheet(.values(5), to: scratch["level.png"], options: options)
    let page = """
      <meta charset="utf-8"><link rel="stylesheet" href="level.css">
      <link rel="stylesheet" href="\(Self.oddName.percentEncoded).css">
      <body style="margin: 0; display: flex">
      <div class="level level_3"></div><div class="-a-&quot;b&quot;-'c'-&lt;d>-&amp;-5%-\\é"></div>
      """
    let browser = try Browser(opening: scratch.write(page, to: "page.html"))
    try expectAlike(browser.screenshot(width: 60, height: 16), scene.bitmap(value: 0.75))
    try browser.evaluate("document.querySelector('.level').remove()")
    for (milliseconds, number) in [(10, 0), (190, 0), (210, 1), (790, 3), (1100, 5), (9000, 5)] {
      try browser.evaluate("for (const a of document.getAnimations()) { a.pause(); a.currentTime = \(milliseconds); }")
      let expected = try scene.bitmap(value: frames[number].value, time: frames[number].time)
      try expectAlike(browser.screenshot(width: 60, height: 16), expected, "at \(milliseconds) ms")
    }
  }
}
