import Foundation
import RetroExport
import Testing

@testable import TestSupport

struct VectorTests {
  @Test func onlyTheBlursAreImages() throws {
    let scratch = try Scratch()
    for (theme, images) in [("classic", 2), ("aqua", 0), ("win95", 0)] {
      try Exporter(Scene(theme: theme)).writeStill(value: 0.6, time: 0.7, to: scratch["bar.svg"])
      #expect(try scratch.text("bar.svg").ranges(of: "<image").count == images, "\(theme)")
    }
  }

  @Test(.needs("rsvg-convert", "pdftocairo"), arguments: Scene.themeNames, ["svg", "pdf"])
  func otherRenderersDrawTheSamePicture(theme: String, type: String) throws {
    let scratch = try Scratch()
    var scene = try Scene.small(theme, width: 100, height: 20)
    scene.scale = 2
    try Exporter(scene).writeStill(value: 0.6, time: 0.7, to: scratch["bar.\(type)"])
    try scratch.shell(
      type == "svg" ? "rsvg-convert bar.svg -o out.png" : "pdftocairo -png -transp -r 72 -singlefile bar.pdf out")
    let error = try scratch.bitmap("out.png").meanDifference(from: scene.bitmap(value: 0.6, time: 0.7))
    #expect(error < 2)
  }

  @Test(.needs("rsvg-convert")) func pixelArtStaysHardInSVG() throws {
    let scratch = try Scratch()
    try Bitmap(width: 2, height: 1, bytes: [255, 0, 0, 255, 0, 0, 255, 255]).writePNG(to: scratch["art.png"])
    let scene = try Scene(
      width: 40, height: 8, layers: "{ kind: 'image', path: '\(scratch["art.png"])', smooth: false }")
    try Exporter(scene).writeStill(value: 0, to: scratch["bar.svg"])
    try scratch.shell("rsvg-convert bar.svg -o out.png")
    #expect(try [19, 20].map { try scratch.bitmap("out.png")[$0, 4].red } == [255, 0])
  }

  @Test func aVastImageFitsInAPDF() throws {
    let scratch = try Scratch()
    let layer = "{ kind: 'image', path: '\(fixture("layout/sunset.png"))', inset: [-1.3, 7.1, 0.2, -1e6] }"
    try Exporter(Scene(width: 35, height: 3, layers: layer)).writeStill(value: 0, to: scratch["bar.pdf"])
    #expect(try scratch.bytes("bar.pdf").starts(with: "%PDF".utf8))
  }

  @Test(arguments: ["svg", "pdf"]) func theSameStillHasTheSameBytes(type: String) throws {
    let scratch = try Scratch()
    for name in ["a", "b"] { try Exporter(.classic).writeStill(value: 0.6, time: 0.7, to: scratch["\(name).\(type)"]) }
    let isSame = try scratch.bytes("a.\(type)") == scratch.bytes("b.\(type)")
    #expect(isSame)
  }
}
