import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct ValueOptionTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    let layers = ["buffer", "trail"].enumerated().map {
      "{ kind: 'color', color: 'black', value: '\($1)', within: 'fill', inset: [\($0), 0, \(2 - $0), 0] }"
    }
    let values = "values: { buffer: 0.1, trail: { delay: 0.5, duration: 0.5 } }"
    try scratch.write(
      "{ version: 1, size: [120, 3], \(values), layers: [\(layers.joined(separator: ",")), { kind: 'color', within: 'fill', inset: [2, 0, 0, 0] }] }",
      to: "a.json")
  }

  /// The buffer's, the trail's and the main value's pixels in each frame.
  private func lengths(_ options: String) throws -> [[Int]] {
    let bytes = try scratch.retrobar("frames a.json \(options) -o -").bytes
    return stride(from: 0, to: bytes.count, by: 1440).map { start in
      (0..<3).map { row in (0..<120).count { bytes[start + 480 * row + 4 * $0 + 3] > 127 } }
    }
  }

  @Test func swiftCanAskForTheFrameThatRenderDraws() throws {
    var scene = try Scene(contentsOfFile: scratch["a.json"])
    #expect(try scene.stillMoment() == Moment(value: 0.6))
    scene.value = 1
    scene.steps = [Timeline.Step(at: 0, to: 0.5, duration: 0)]
    scene.time = 0.75
    #expect(try scene.stillMoment() == Moment(value: 0.5, time: 0.75, values: ["trail": 0.75]))
    try scratch.write(scene.json(), to: "hit.json")
    try scratch.retrobar("render hit.json -o hit.png")
    try expectAlike(scratch.bitmap("hit.png"), scene.bitmap(at: scene.stillMoment()))
  }

  @Test func anExportPlaysNamedStepsAndLastsUntilTheTrailRests() throws {
    let options = "--value 1 --step 0:40/120:0 --step 0:buffer=60%:1:linear --fps 4"
    let frames = [[12, 120, 40], [27, 120, 40], [42, 120, 40], [57, 80, 40], [72, 40, 40]]
    #expect(
      try lengths(options) == frames && lengths(options + " -j 1") == frames
        && lengths(options + " --range 3..4") == frames.suffix(2))
    #expect(try lengths("--value 1 --step 0:0:0 --fps 2").count == 3)
  }

  @Test func aStillTakesAFractionAndASettingAndGoesToStandardOutput() throws {
    let bitmap = try Bitmap(png: scratch.retrobar("render a.json --value 37/120 --set Buffer=3/4 -o -").bytes)
    #expect(bitmap.coverage == 90 + 37 + 37)
    for (option, message) in [
      ("--set bufer=1", "did you mean 'buffer'"), ("--set buffer", "NAME=VALUE"), ("--value 1/0", "divides by 0"),
      ("--step 0:x=1", "unknown value 'x'"),
    ] {
      #expect(try scratch.retrobar("render a.json \(option) -o b.png").errors.contains(message))
    }
  }

  @Test func flagsKeepAKeyedColorAndSurviveTheScenePrinted() throws {
    try scratch.shell(
      "retrobar scene rpg --zoom 2 --palette pico-8 --dither --exact-fill > b.json; retrobar render b.json --value 1 -o b.png"
    )
    let bitmap = try scratch.bitmap("b.png")
    #expect(bitmap.width == 320 && bitmap[20, 36].green > bitmap[20, 36].red)
  }

  @Test func severalScenesAreNamedAfterTheirFilesAndHaveTheirOwnDefaults() throws {
    #expect(try scratch.retrobar("sheet a.json spinner --set buffer=1 -o hud.png").errors == "")
    let animations = try scratch.json("hud.json").animations
    #expect(
      animations.a[0].string == "a_000" && animations.a.items.count == 101 && animations.spinner.items.count == 29)
  }

  @Test(.needs("chromium")) func thePreviewPlaysTheTimelineWithItsTrail() throws {
    try scratch.shell("retrobar scene a.json --value 1 --step 0:0.25:0 > b.json; retrobar preview b.json -o page.html")
    let browser = try Browser(opening: scratch["page.html"])
    try browser.evaluate(
      "{ const s = document.getElementById('time'); s.value = 23; s.dispatchEvent(new Event('input')); }")
    let shown = try Bitmap(png: browser.evaluate("document.querySelector('.bar').src.split(',')[1]").base64Bytes)
    try scratch.shell(browser.evaluate("document.querySelector('.command code').textContent").string ?? "")
    try expectAlike(shown, scratch.bitmap("bar.png"))
    #expect((12 + 30 + 60...12 + 30 + 90).contains(shown.coverage) && browser.consoleErrors == [])
  }

  @Test(arguments: [
    ("classic xp --shimmer-sweep 1", "'xp': this scene has no shimmer"),
    ("classic xp --phases 2", "'xp': nothing in this scene moves"),
    ("hp.json hp_1.json --values 3 --for css", "would be named 'hp_1'"), ("hp", "did you mean 'hp.json'"),
    ("--color 0xff0000", "'#ff0000'"),
  ])
  func aMessageAboutASheetNamesItsCause(words: String, message: String) throws {
    #expect(
      try scratch.shell("cp a.json hp.json; cp a.json hp_1.json; retrobar sheet \(words) -o s.png").errors.contains(
        message))
  }

  @Test func theAtlasOfADroppedScaleIsStaleToo() throws {
    let result = try scratch.shell(
      "retrobar sheet --values 2 --scale 1,2,3 -o s.png; retrobar sheet --values 2 --scale 1,2 -o s.png")
    #expect(result.errors.contains("s@3x.json") && result.errors.contains("s@3x.png"))
  }

  @Test func statesAreSetAndSteppedByNameAndJobsChangeNoByte() throws {
    let options = "hero --value 1 --step 0.1:0.5:0 --step 0.2:status=Frozen --step 0.5:hit=1 --fps 20 -o -"
    let frames = try scratch.retrobar("frames \(options) --jobs 1").bytes
    #expect(try frames == scratch.retrobar("frames \(options) --jobs 3").bytes)
    try scratch.retrobar("render hero --value 0.5 --set status=frozen -o last.png")
    let last = try scratch.bitmap("last.png").bytes
    #expect(frames.suffix(last.count).elementsEqual(last))
    #expect(
      try scratch.shell("retrobar render hero --set status=burnt -o x.png").errors.contains("normal, poisoned, frozen"))
  }
}
