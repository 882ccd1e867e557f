import Foundation
import RetroExport
import Testing

@testable import TestSupport

struct PartsTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: Scene.themeNames, [Direction.right, .up])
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

  @Test func stretchingTheMiddleGivesTheLongerBar() throws {
    try Exporter(.small(width: 80)).writeParts(to: scratch.path)
    let frame = try scratch.json("fill.json").frames.bar_fill
    let (left, right) = (frame.borders.left.integer, frame.borders.right.integer)
    #expect(frame.scale9Borders.rect.x == left && frame.scale9Borders.rect.width == 80 - left - right)
    let (short, long) = (
      try scratch.bitmap("under.png").covered(by: scratch.bitmap("fill.png")),
      try Scene.small(width: 200).bitmap(value: 1)
    )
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
