import Foundation
import RetroExport
import Testing

@testable import TestSupport

struct PartsTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: Scene.plainThemes, [Direction.right, .up])
  func thePartsStackToTheFullBarAndToTheEmptyOne(theme: String, direction: Direction) throws {
    var random = SeededRandom(seed: 2)
    var scene = try random.bar(theme: theme, direction: direction)
    scene.layers.append(Layer(ColorLayer(.fixed(.black)), pins: [Pin(.centerX), Pin(.width, constant: 2)]))
    try Exporter(scene).writeParts(to: scratch.path)
    let parts = try ["under", "fill", "over"].map { try scratch.bitmap("\($0).png") }
    #expect(try parts[0].covered(by: parts[1]).covered(by: parts[2]).meanDifference(from: scene.bitmap(value: 1)) < 0.5)
    #expect(try parts[0].covered(by: parts[2]).meanDifference(from: scene.bitmap(value: 0)) < 0.5)
    #expect(parts[2].bytes.contains(255))
  }

  @Test(arguments: [
    ("size: [200, 40], margin: 12", [12, 12, 176, 16]),
    ("size: [200, 40], margin: [0, 20, 0, 10], borderWidth: 4, direction: 'left', scale: 2", [24, 4, 332, 72]),
    ("size: [20, 100], margin: [30, 0, 0, 0], direction: 'up', zoom: 2", [0, 60, 40, 140]),
  ])
  func theAtlasHasTheTracksRectangle(keys: String, expected: [Int]) throws {
    try Exporter(Scene(json: "{ version: 1, layers: [{ kind: 'color', within: 'fill' }], \(keys) }"))
      .writeParts(to: scratch.path)
    let track = try scratch.json("fill.json").meta.track
    #expect([track.x, track.y, track.w, track.h].map(\.integer) == expected)
    let painted = try scratch.bitmap("fill.png").extent()
    #expect([painted.x, painted.y, painted.width, painted.height] == expected)
  }

  private func write(_ scene: Scene) throws -> (parts: [Bitmap], notices: String) {
    var exporter = Exporter(scene)
    var notices = ""
    exporter.onNotice = { notices += $0 }
    try exporter.writeParts(to: scratch.path)
    return (try ["under", "fill", "over"].map { try scratch.bitmap("\($0).png") }, notices)
  }

  @Test func generatedTreesStackUpOrTheToolSaysWhyNot() throws {
    var exact = 0
    for (seed, scene) in try RandomScene.drawable(0..<120, without: ["indeterminate"]) where !scene.isIndeterminate {
      guard let (parts, notices) = try? write(scene) else { continue }
      try expectAlike(parts[0].covered(by: parts[2]), scene.bitmap(value: 0), within: 3.6, "seed \(seed)")
      guard !notices.contains("stacked, the parts differ") else { continue }
      try expectAlike(
        parts[0].covered(by: parts[1]).covered(by: parts[2]), scene.bitmap(value: 1), within: 4.6, "seed \(seed)")
      exact += 1
    }
    #expect(exact > 45)
  }

  @Test func theTrackStaysUnderWhereverItIsInTheTree() throws {
    let nested = try write(
      Scene(
        layers:
          "{ kind: 'color', color: 'gray', layers: [{ kind: 'color', color: 'red', within: 'fill' }] }, { kind: 'color', color: 'white', within: 'fill', inset: 4 }"
      ))
    #expect(nested.parts[0].colors.map(\.channels) == [[128, 128, 128, 255]] && nested.notices == "")
    let faded = try write(
      Scene(
        layers: "{ kind: 'group', opacity: 0.9, layers: [{ kind: 'background' }, { kind: 'color', within: 'fill' }] }"))
    #expect(faded.parts[0].coverage > 1799 && faded.notices.contains("translucent"))
  }

  @Test(arguments: [
    ("{ kind: 'label', font: '5x7', text: 'HP' }", "a label, which stretching will distort"),
    ("{ kind: 'label', font: '5x7' }", "at 100%"),
    (
      "{ kind: 'color', within: 'fill', color: { byValue: [[0, 'red'], [1, 'green']] } }",
      "the color of layer #2 (color) changes with the value"
    ),
    ("{ kind: 'shimmer' }", "layer #2 (shimmer) moves"),
    ("{ kind: 'color', within: 'fill', opacity: { byTime: [[0, 1], [1, 0]] } }", "layer #2 (color) moves"),
    ("{ kind: 'color', within: 'fill', value: 'buffer' }", "layer #2 (color) shows 'buffer'"),
  ])
  func whatThreePicturesCannotHoldIsSaid(layer: String, notice: String) throws {
    let scene = try Scene(keys: "values: { buffer: 0.5 }", layers: "{ kind: 'background' }, " + layer)
    let notices = try write(scene).notices
    #expect(notices.contains(notice) && notices.contains("100%") == notice.contains("100%"))
  }

  @Test(arguments: Scene.plainThemes) func aPlainThemeStacksExactly(theme: String) throws {
    #expect(try !write(Scene(theme: theme)).notices.contains("stacked"))
  }

  @Test func insetsFollowTheZoomAndTheMargin() throws {
    _ = try write(Scene(keys: "zoom: 3, margin: [1, 6, 2, 4], cornerRadius: 3", layers: "{ kind: 'background' }"))
    #expect(
      try scratch.json("fill.json").frames.bar_fill.scale9Borders.rect
        == PixelRect(left: 21, top: 12, right: 273, bottom: 45))
  }

  @Test func stretchingTheMiddleGivesTheLongerBar() throws {
    try Exporter(.small(width: 80)).writeParts(to: scratch.path)
    let frame = try scratch.json("fill.json").frames.bar_fill
    let left = frame.borders.left.integer
    let right = frame.borders.right.integer
    #expect(frame.scale9Borders.rect.x == left && frame.scale9Borders.rect.width == 80 - left - right)
    let short = try scratch.bitmap("under.png").covered(by: scratch.bitmap("fill.png"))
    let long = try Scene.small(width: 200).bitmap(value: 1)
    var stretched = long
    for (x, y) in long.places { stretched[x, y] = short[x < left ? x : x >= 200 - right ? x - 120 : 40, y] }
    expectAlike(stretched, long, within: 3)
  }

  @Test func pixiGetsItsInsetsInPointsAndPhaserInPixels() throws {
    var scene = Scene.classic
    scene.scale = 2
    try Exporter(scene).writeParts(to: scratch.path)
    let frame = try scratch.json("fill.json").frames.bar_fill
    #expect(frame.borders.top.number == 9.5 && frame.scale9Borders.rect.y == 19)
  }

  @Test(.needs("aapt2")) func androidTakesTheNinePatches() throws {
    try Exporter(.classic).writeParts(to: scratch["res/drawable"], includingNinePatches: true)
    let result = try scratch.shell("for part in res/drawable/*.9.png; do aapt2 compile -o . $part; done; ls *.flat")
    #expect(result.status == 0 && result.output.split(separator: "\n").count == 3, "\(result.errors)")
  }
}
