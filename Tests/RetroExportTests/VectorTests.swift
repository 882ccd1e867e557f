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

  @Test(.needs("rsvg-convert", "pdftocairo"), arguments: ["svg", "pdf"])
  func generatedScenesLookTheSameInOtherRenderers(type: String) throws {
    let scratch = try Scratch()
    let scenes = try RandomScene.drawable(0..<30, without: ["antialias", "scale"]).filter(\.scene.isAntialiased)
    for (seed, original) in scenes {
      var scene = original
      scene.scale = 4
      try Exporter(scene).writeStill(value: 0.5, to: scratch["bar.\(type)"])
      try scratch.shell(
        type == "svg" ? "rsvg-convert bar.svg -o out.png" : "pdftocairo -png -transp -r 72 -singlefile bar.pdf out")
      #expect(try scratch.bitmap("out.png").meanDifference(from: scene.bitmap(value: 0.5)) < 3, "seed \(seed)")
    }
    #expect(scenes.count > 15)
  }

  @Test func aOneColorArcIsAPath() throws {
    let scratch = try Scratch()
    try Exporter(Scene(layers: "{ kind: 'arc', caps: 'round', thickness: 3 }")).writeStill(
      value: 0.6, to: scratch["bar.svg"])
    #expect(try scratch.text("bar.svg").contains(" C ") && !scratch.text("bar.svg").contains("<image"))
  }

  @Test(
    .needs("rsvg-convert", "pdftocairo"), arguments: ["svg", "pdf"],
    [
      "palette: 'gameboy', zoom: 2",
      "layers: [{ kind: 'image', path: '\(fixture("art/frame.png"))', slice: 6, smooth: false }]",
    ])
  func hardPixelsStayHardWhenEnlarged(type: String, keys: String) throws {
    let (scratch, scene) = (try Scratch(), try Scene(json: "{ version: 1, size: [40, 16], \(keys) }"))
    try Exporter(scene).writeStill(value: 0.5, to: scratch["bar.\(type)"])
    try scratch.shell(
      type == "svg" ? "rsvg-convert -z 5 bar.svg -o out.png" : "pdftocairo -png -transp -r 360 -singlefile bar.pdf out")
    #expect(try scratch.bitmap("out.png").colors == scene.bitmap(value: 0.5).colors)
  }

  @Test func manyBlursBecomeOneImageAndOneImageIsHeldOnce() throws {
    let scratch = try Scratch()
    var (exporter, notices) = (
      Exporter(try Scene(width: 960, height: 540, layers: String(repeating: "{ kind: 'innerShadow' },", count: 40))), ""
    )
    exporter.onNotice = { notices += $0 }
    try exporter.writeStill(value: 0, to: scratch["blurs.svg"])
    #expect(try scratch.text("blurs.svg").ranges(of: "<image").count == 1 && notices.contains("one image"))
    let layers = (0..<20).map { "{ kind: 'image', path: '\(fixture("layout/sunset.png"))', inset: \(Double($0) / 4) }" }
    try Exporter(Scene(layers: layers.joined(separator: ","))).writeStill(value: 0, to: scratch["images.pdf"])
    #expect(try scratch.text("images.pdf").ranges(of: "/Subtype /Image").count == 1)
  }
}
