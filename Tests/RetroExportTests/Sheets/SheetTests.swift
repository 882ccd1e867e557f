import Foundation
import RetroExport
import Testing

@testable import TestSupport

extension JSONValue {
  var rect: PixelRect { PixelRect(x: self.x.integer, y: self.y.integer, width: self.w.integer, height: self.h.integer) }
}

struct SheetTests {
  private let scratch: Scratch
  private var options = SheetOptions()

  init() throws { scratch = try Scratch() }

  private func write(_ scene: Scene, _ frames: FrameSequence) throws -> JSONValue {
    try Exporter(scene).writeSheet(frames, to: scratch["bar.png"], options: options)
    return try scratch.json("bar.json")
  }

  @Test(arguments: Scene.themeNames, Direction.allCases)
  mutating func aCellEqualsTheSingleRender(theme: String, direction: Direction) throws {
    var random = SeededRandom(seed: 11 * theme.count + direction.rawValue.count)
    let scene = try random.bar(theme: theme, direction: direction)
    options.padding = random.integer(0...5)
    options.extrusion = random.integer(0...3)
    options.isPowerOfTwo = random.chance(0.5)
    let frames = try FrameSequence.values(3, phases: 3, of: scene)
    let atlas = try write(scene, frames)
    let sheet = try scratch.bitmap("bar.png")
    #expect(atlas.animations.bar.items.count == 9 && atlas.meta.size.rect.width == sheet.width)
    #expect(!options.isPowerOfTwo || sheet.width.nonzeroBitCount == 1 && sheet.height.nonzeroBitCount == 1)
    for (name, frame) in zip(atlas.animations.bar.items, frames) {
      let cell = try sheet.cropped(to: atlas.frames[name.string ?? ""].frame.rect)
      try expectAlike(cell, scene.bitmap(value: frame.value, time: frame.time))
    }
  }

  /// Linear filtering reaches at most one pixel beyond a cell, at any magnification.
  @Test func thePixelsAroundACellRepeatItsOwnEdge() throws {
    let atlas = try write(Scene(layers: "{ kind: 'background' }, { kind: 'color', within: 'fill' }"), .values(12))
    let sheet = try scratch.bitmap("bar.png")
    for cell in atlas.frames.members.values.map(\.frame.rect) {
      let ring = try sheet.cropped(to: PixelRect(x: cell.x - 1, y: cell.y - 1, width: 102, height: 22))
      #expect(ring.places.allSatisfy { ring[$0, $1] == ring[min(max($0, 1), 100), min(max($1, 1), 20)] })
    }
  }

  @Test func clearPixelsTakeTheirNeighborsColor() throws {
    _ = try write(
      Scene(keys: "cornerRadius: null", layers: "{ kind: 'color', color: '#ffffff80', inset: 3 }"), .values(2))
    let sheet = try scratch.bitmap("bar.png")
    #expect(Set(sheet.places.map { Array(sheet[$0, $1].channels[..<3]) }) == [[255, 255, 255]])
  }

  @Test func identicalFramesShareACell() throws {
    let atlas = try write(.classic, .phases(45, of: .classic, value: 0.6))
    #expect(atlas.frames.members.count == 45)
    #expect(Set(atlas.frames.members.values.map(\.frame.rect)).count == 15)
  }

  @Test mutating func aLongStripWrapsOrIsRefusedWithAdvice() throws {
    let scene = try Scene.small(width: 400, height: 40)
    let size = try write(scene, .values(101)).meta.size.rect
    #expect(max(size.width, size.height) <= 2048)
    options.columns = 1
    expectError("maximumSize 4442") { try write(scene, .values(101)) }
    options.maximumSize = 4442
    #expect(try write(scene, .values(101)).meta.size.rect.height == 4442)
    options.isPowerOfTwo = true
    expectError("size of 4096", "maximumSize 8192") { try write(scene, .values(101)) }
  }

  @Test mutating func aLargeJobGoesOnToMorePagesWhereTheFormatHasThem() throws {
    options.maximumSize = 64
    let atlas = try write(.small(), .values(7))
    #expect(try scratch.names() == ["bar-1.json", "bar-1.png", "bar-2.json", "bar-2.png", "bar.json", "bar.png"])
    #expect(atlas.meta.related_multi_packs.items.map(\.string) == ["bar-1.json", "bar-2.json"])
    #expect(atlas.textures.items.map(\.frames.items.count) == [3, 3, 1])
    let cell = try scratch.json("bar-2.json").frames.bar_6.frame.rect
    try expectAlike(scratch.bitmap("bar-2.png").cropped(to: cell), Scene.small().bitmap(value: 1))
    for format in [SheetFormat.aseprite, .css, .sparrow, .filmstrip] {
      options.format = format
      expectError("maximumSize") { try write(.small(), .values(7)) }
    }
  }

  @Test mutating func severalScalesGetTheirSuffixes() throws {
    options.scales = [1, 2, 3]
    _ = try write(.small(), .values(2, phases: 2, of: .classic))
    let atlas = try scratch.json("bar@3x.json")
    #expect([atlas.meta.image.string, atlas.meta.scale.string] == ["bar@3x.png", "3"])
    #expect(atlas.frames.bar_1_0.frame.rect.width == 180)
    #expect(atlas.animations.bar_1.items.map(\.string) == ["bar_1_0", "bar_1_1"])
  }
}
