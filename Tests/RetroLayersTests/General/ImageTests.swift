import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct ImageTests {
  private let scratch: Scratch
  private var art: Bitmap

  /// Every pixel has a colour of its own.
  init() throws {
    scratch = try Scratch()
    art = try Bitmap(width: 32, height: 16)
    for (x, y) in art.places { art[x, y] = Bitmap.Pixel(red: UInt8(8 * x), green: UInt8(16 * y), blue: 0) }
    try art.writePNG(to: scratch["art.png"])
  }

  private func scene(width: Int, height: Int = 16, _ keys: String, scene: String = "") throws -> Scene {
    try Scene(
      width: width, height: height, keys: scene, layers: "{ kind: 'image', path: '\(scratch["art.png"])', \(keys) }")
  }

  @Test(arguments: ["", "slice: 4"]) func aTintMultipliesTheColors(keys: String) throws {
    let bitmap = try scene(width: 32, "tint: 'progress', " + keys, scene: "color: '#80ff00'").bitmap(value: 0)
    #expect(bitmap[20, 5].channels == [80, 80, 0, 255])
    #expect(try scene(width: 32, "tint: '#fff4', " + keys).bitmap(value: 0)[20, 5].alpha == 0x44)
  }

  @Test func anImageScrollsAcrossTheBarByItsOwnHeight() throws {
    let bitmap = try scene(width: 32, "repeats: true, period: 4, scrolls: 'across'").bitmap(value: 0, time: 1)
    #expect(bitmap.places.allSatisfy { bitmap[$0, $1] == art[$0, ($1 + 12) % 16] })
  }

  @Test(arguments: [200, 6]) func capsAreKeptPixelForPixelAndCutRatherThanSqueezed(width: Int) throws {
    let bitmap = try scene(width: width, "slice: 8").bitmap(value: 0)
    let cap = min(8, width / 2)
    for x in 0..<cap {
      #expect((0..<16).allSatisfy { bitmap[x, $0] == art[x, $0] && bitmap[width - 1 - x, $0] == art[31 - x, $0] })
    }
  }

  @Test(arguments: [1, 1.25, 1.5, 2], ["", "repeats: true"]) func slicesHaveNoSeamsAndSampleOnlyThemselves(
    scale: Double, keys: String
  ) throws {
    let bitmap = try scene(width: 100, height: 40, "slice: [3, 5, 3, 5], inset: 0.3, \(keys)", scene: "scale: \(scale)")
      .bitmap(value: 0)
    let inside = bitmap.extent()
    let cap = Int((5 * scale).rounded())
    #expect(bitmap.coverage == Double(inside.area))
    #expect(bitmap[inside.x + cap - 1, 20].red <= 32 && bitmap[inside.x + cap, 20].red >= 40)
  }

  @Test func aRepeatStartsAtTheTopLeftAndMovesOnByItsOwnWidth() throws {
    let moving = try scene(width: 80, height: 40, "repeats: true, period: 4, smooth: false")
    let first = try moving.bitmap(value: 0)
    let later = try moving.bitmap(value: 0, time: 1)
    #expect(
      first.places.allSatisfy {
        first[$0, $1] == art[$0 % 32, $1 % 16] && later[$0, $1] == art[($0 + 24) % 32, $1 % 16]
      } && moving.period == 4)
    let fine = try scene(width: 32, "repeats: true, imageScale: 2", scene: "scale: 2").bitmap(value: 0)
    #expect(fine.places.allSatisfy { fine[$0, $1] == art[$0 % 32, $1 % 16] })
  }

  @Test func aHeldCropPlaysAFlipBook() throws {
    let book = try scene(
      width: 16, "crop: { byTime: [[0, [0, 0, 16, 16]], [1, [16, 0, 16, 16]], [2, [0, 0, 16, 16]]], curve: 'hold' }")
    try expectAlike(book.bitmap(value: 0, time: 1.9), art.cropped(to: PixelRect(x: 16, y: 0, width: 16, height: 16)))
  }

  @Test func anImageStaysUprightUnlessItTurns() throws {
    try expectAlike(scene(width: 32, "", scene: "direction: 'left'").bitmap(value: 0), art)
    let turned = try scene(width: 16, height: 32, "turns: true", scene: "direction: 'up'").bitmap(value: 0)
    #expect(art.places.allSatisfy { turned[$1, 31 - $0] == art[$0, $1] })
  }

  @Test func anImageIsReadAndDecodedOnce() throws {
    let layer = "{ kind: 'image', path: '\(scratch["art.png"])' }"
    let sources = try Scene(layers: "\(layer), \(layer)").layers.compactMap { ($0.content as? ImageLayer)?.source }
    #expect(try sources.count == 2 && sources[0].pixels() === sources[1].pixels())
  }

  @Test(arguments: [
    ("slice: 9", "slice reaches beyond the image of 32 × 16"), ("crop: [20, 0, 16, 16]", "crop 20, 0, 16 × 16"),
    ("period: 1", "repeats"),
  ])
  func whatLiesBeyondTheImageIsRefusedWhenRead(keys: String, message: String) {
    expectError("layers[0]", message) { try scene(width: 50, keys) }
  }

  @Test func repeatsPastPixmansReachAreRefused() throws {
    func scene(_ scale: Int) throws -> Scene {
      try Scene(
        width: 4000, height: 1,
        layers: "{ kind: 'image', path: '\(fixture("art/bolt.png"))', repeats: true, imageScale: \(scale) }")
    }
    #expect(try scene(8).bitmap(value: 0).coverage == 4000)
    expectError("limit of 32000", "imageScale") { try scene(9).bitmap(value: 0) }
  }
}
