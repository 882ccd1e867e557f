import Foundation
import Testing

@testable import RetroExport
@testable import TestSupport

struct RigFileTests {
  private let scratch: Scratch
  private let sample: Scene

  init() throws {
    scratch = try Scratch()
    sample = try Scene(contentsOfFile: fixture("rigs/sample.json"))
  }

  @Test func anyNumberOfJobsGivesTheSameBytes() throws {
    let files = try [1, 4].map { jobs in
      var exporter = Exporter()
      exporter.jobs = jobs
      try exporter.writeRig(
        of: [RigEntry("a", scene: sample), RigEntry("b", scene: .small("xp"))], to: scratch["rig.png"])
      return try scratch.names().map(scratch.bytes)
    }
    #expect(files[0].count == 2)
    #expect(files[0] == files[1])
  }

  @Test func scenesThatLookAlikeShareTheirPieces() throws {
    let one = try Exporter(sample).writeRig(to: scratch["one.png"])
    let two = try Exporter().writeRig(of: ["a", "b"].map { RigEntry($0, scene: sample) }, to: scratch["two.png"])
    #expect(one.pixelCount == two.pixelCount)
  }

  @Test func theValuesAreAsInTheScene() throws {
    try Exporter(sample).writeRig(named: "hp", to: scratch["rig.png"])
    let values = try scratch.json("rig.json").bars.hp["values"]
    #expect(values.buffer.number == 0.8)
    #expect(values.trail.curve.items.map(\.number) == [0, 1])
    #expect(values.trail.lags.string == "falls")
    #expect(values.ghost.of.string == "buffer")
    #expect(values.echo.start.number == 0.5)
    #expect(values.echo.curve[64].number == 0.5)
  }

  @Test func smallPagesArePowersOfTwoAndStillPlay() throws {
    let rig = try PlayedRig(sample) {
      $0.maximumSize = 32
      $0.isPowerOfTwo = true
    }
    #expect(rig.pages.count > 1)
    #expect(rig.pages.allSatisfy { $0.width.nonzeroBitCount == 1 && $0.height.nonzeroBitCount == 1 })
    #expect(rig.summary.pixelCount == rig.pages.reduce(0) { $0 + $1.width * $1.height })
    #expect(try rig.breaches() == [])
  }

  @Test func aStretchedLineHasItselfOnBothSides() throws {
    let layers = "{ kind: 'gradient', within: 'fill', colors: [{ base: 'progress' }, 'white'] }"
    let rig = try PlayedRig(Scene(keys: "color: { byValue: [[0, 'red'], [1, 'blue']] }", layers: layers))
    let quad = try #require(try rig.quads(.init(value: 0.5)).first { $0[3] == 1 && $0[7] > 1 }).map { Int($0) }
    for y in quad[2]..<quad[2] + quad[4] {
      #expect(Set((-1...1).map { rig.pages[quad[0]][quad[1] + $0, y] }).count == 1)
    }
  }

  @Test func flatColoursAreNotStoredAtEveryLength() throws {
    let layers = "{ kind: 'color', value: { byValue: [[0, 1], [0.5, 0]] }, within: 'fill', color: 'red' }"
    let rig = try PlayedRig(Scene(width: 800, height: 4, layers: layers))
    // A row of each length, with its border, would be 800 × 400 × 3 pixels.
    #expect(rig.summary.pixelCount < 100_000)
    #expect(try rig.breaches() == [])
  }

  @Test func aSceneThatShowsNothingIsStillARig() throws {
    #expect(try PlayedRig(Scene(layers: "")).quads(.init()) == [])
  }

  private func band(keys: String) throws -> Scene {
    let band =
      "{ kind: 'color', within: 'fill', value: 'buffer', color: 'red', pins: [{ anchor: 'left', to: 'tip', toAnchor: 'right' }, { anchor: 'right' }] }"
    let tip = "{ kind: 'group', name: 'tip', within: 'fill' }"
    return try Scene(width: 20, height: 4, keys: "values: { buffer: 0.5 }, \(keys)", layers: "\(tip), \(band)")
  }

  @Test func aLayerBetweenTwoValuesIsOneQuad() throws {
    let rig = try PlayedRig(band(keys: "snapToPixels: true"))
    #expect(try rig.quads(.init(value: 0.25, named: ["buffer": 0.75])).map { Array($0[5...8]) } == [[5, 0, 10, 4]])
    #expect(try rig.breaches() == [])
  }

  @Test func whatIsPastALimitIsRefusedAndLeavesNoFile() throws {
    let arc = "{ kind: 'arc', start: { byValue: [[0, 0], [1, 360]], of: 'x' }, trackColor: 'red' }"
    let wide = try Scene(width: 90, height: 90, keys: "values: { x: 0 }", layers: arc)
    let slow = try Scene(
      layers: "{ kind: 'arc', name: 'shine', value: 0.5, start: { byTime: [[0, 0], [1001.5, 360]] } }")
    var vast = Scene.classic
    vast.size = Size(width: 8000, height: 8000)
    expectError("layer #1 (arc)", "limit of 100000") { try Exporter(wide).writeRig(to: scratch["rig.png"]) }
    expectError("layer 'shine'", "30045 phases") { try Exporter(slow).writeRig(to: scratch["rig.png"]) }
    expectError("limit", "lower the size") { try Exporter(vast).writeRig(to: scratch["rig.png"]) }
    #expect(try scratch.names() == [])
  }

  /// A named label is always a plane of its own, so it cannot share a fade with what is under it.
  @Test func aShortfallIsRefusedUnlessItIsAllowed() throws {
    let label = "{ kind: 'label', name: 'hp', text: '88', font: '5x7', fontSize: 16, color: 'white' }"
    let scene = try Scene(width: 30, layers: "{ kind: 'color', color: 'black', opacity: 0.5, layers: [\(label)] }")
    expectError("layer 'hp' does not come out as it renders", "allowsInexact") { _ = try PlayedRig(scene) }
    let rig = try PlayedRig(scene) { $0.allowsInexact = true }
    let mean = try rig.misses(.init()).reduce(0, +) / 600
    #expect(rig.notices.first?.hasPrefix("layer 'hp' does not come out as it renders") == true)
    #expect(abs(rig.summary.meanDifference - Double(mean)) < 0.3)
  }

  @Test func aCounterOfMillionsIsRefusedWithAdvice() throws {
    let scene = try Scene(
      width: 44, height: 8, keys: "range: [0, 3e6]",
      layers: "{ kind: 'label', text: '{value}', font: '5x7', fontSize: 8 }")
    expectError("limit of 100001 texts", "{value:short}") { _ = try PlayedRig(scene) }
  }

  @Test func severalScalesGetASuffixAndShareOnePlayer() throws {
    var options = RigOptions(format: .javaScript)
    options.scales = [1, 2]
    for _ in 0..<2 { try Exporter(sample).writeRig(to: scratch["hud.png"], options: options) }
    #expect(
      try scratch.names() == [
        "hud.json", "hud.png", "hud@2x.json", "hud@2x.png", "retrobar-element.d.ts", "retrobar-element.js",
        "retrobar-rig.d.ts", "retrobar-rig.js",
      ])
    #expect(try scratch.json("hud@2x.json").bars.bar["size"].items.map(\.number) == [96, 28])
    #expect(try scratch.json("hud@2x.json").pages[0].string == "hud@2x.png")
  }

  @Test func theMarqueeCanBeLeftOut() throws {
    let rig = try PlayedRig(.small("aqua")) { $0.includesMarquee = false }
    #expect(rig.bar["marquee"] as? Bool == false)
    #expect(try rig.summary.pixelCount < PlayedRig(.small("aqua")).summary.pixelCount)
    expectError("starts as a marquee") { _ = try PlayedRig(Scene(theme: "spinner")) { $0.includesMarquee = false } }
  }

  @Test(.needs("luajit")) func luaLoadsMoreTablesThanAFunctionCanHold() throws {
    let steps = JSON.array((0..<8000).map { step in .array((0..<10).map { [.integer(step), .integer($0)] }) })
    try scratch.write(Notation.lua.file(of: ["steps": steps]), to: "rig.lua")
    #expect(
      try scratch.run(["luajit", "-e", "print(unpack(dofile('rig.lua').steps[8000][10]))"]).output == "7999\t9\n")
  }

  /// The same table tests the three players, in `.ci/check-rigs`. With `RETROBAR_RECORD=all` it is written anew.
  @Test func theTableOfStepsIsWhatTheLiveBarDoes() throws {
    let stored = try String(contentsOfFile: fixture("rigs/steps.txt"), encoding: .utf8)
    var bar = RetroProgressBar(scene: sample)
    let lines = try stored.split(separator: "\n").map { line in
      let words = line.split(separator: "\t").map(String.init).filter { !$0.hasPrefix("= ") }
      let numbers = words.compactMap { Double($0) }
      switch words[0] {
      case "bar": bar = RetroProgressBar(scene: sample)
      case "advance": try bar.advance(by: numbers[0])
      case "follow": try bar.follow(numbers[0])
      case "set" where words.count == 4:
        try bar.setValueWithAnimation(numbers[0], duration: numbers[1], animationType: TimingCurve(parsing: words[3]))
      case "set":
        try bar.setValue(
          numbers[0], named: words[4], duration: numbers[1], animationType: TimingCurve(parsing: words[3]))
      case "get":
        let value = try words.count > 1 ? bar.value(named: words[1]) : bar.value
        return (words + ["= \(((value * 1e5).rounded() / 1e5).plain)"]).joined(separator: "\t")
      default: break
      }
      return String(line)
    }
    if ProcessInfo.processInfo.environment["RETROBAR_RECORD"] == "all" {
      try (lines.joined(separator: "\n") + "\n").write(
        toFile: fixture("rigs/steps.txt"), atomically: true, encoding: .utf8)
    }
    #expect(zip(lines, stored.split(separator: "\n")).first { $0 != $1 }?.0 == nil)
  }

  @Test func aCancelledExportStopsWithinItsFirstStep() throws {
    var exporter = Exporter(try Scene(theme: "ring"))
    exporter.checkCancellation = { throw CancellationError() }
    exporter.onProgress = { done, _ in Issue.record("it finished step \(done)") }
    #expect(throws: CancellationError.self) { try exporter.writeRig(to: scratch["rig.png"]) }
    #expect(try FileManager.default.contentsOfDirectory(atPath: scratch.path) == [])
  }
}
