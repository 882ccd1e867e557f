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

  /// Compares librsvg's or poppler's picture of the file with the PNG.
  private func expectThePicture(of scene: Scene, as type: String, _ comment: String = "") throws {
    let scratch = try Scratch()
    try Exporter(scene).writeStill(value: 0.6, time: 0.7, to: scratch["bar.\(type)"])
    try scratch.shell(
      type == "svg" ? "rsvg-convert bar.svg -o out.png" : "pdftocairo -png -transp -r 72 -singlefile bar.pdf out")
    let (theirs, ours) = try (scratch.bitmap("out.png"), scene.bitmap(value: 0.6, time: 0.7))
    // Viewers soften the edge of a clip or an image in their own ways: up to one row of the region's eight.
    let worst = theirs.worstRegion(against: ours)
    #expect(worst.levels < 32, "\(comment) \(worst)")
    let inside = theirs.worstRegionApartFromEdges(against: ours)
    #expect(inside.levels < 8, "\(comment) \(inside)")
  }

  @Test(.needs("rsvg-convert", "pdftocairo"), arguments: Scene.themeNames, ["svg", "pdf"])
  func otherRenderersDrawTheSamePicture(theme: String, type: String) throws {
    var scene = try Scene.small(theme, width: 100, height: 20)
    scene.scale = 2
    try expectThePicture(of: scene, as: type)
  }

  /// A masked row of copies in an upward bar, which the value turns from the bottom to the right.
  @Test(.needs("rsvg-convert", "pdftocairo")) func transformsPathsAndCopiesCombine() throws {
    let cells = """
      { kind: 'group', frame: [4, 12, 8, 16], copies: { count: 4, move: [8, 0], shares: true },
        layers: [{ kind: 'color', within: 'fill', color: 'red' }] }
      """
    let group = """
      { kind: 'group', mask: { kind: 'path', d: 'M0 0H1V1z', fit: 'stretch' }, layers: [\(cells)],
        transform: { rotate: { byValue: [[0, 0], [0.75, 90]] } } }
      """
    let scene = try Scene(width: 40, height: 40, keys: "direction: 'up', scale: 4", layers: group)
    // At 0.75 the cells reach from 4 to 28, and the diagonal leaves a triangle of 16 by 16.
    let upright = try scene.bitmap(value: 0.75)
    #expect(upright.extent() == PixelRect(x: 48, y: 48, width: 64, height: 64))
    #expect(abs(upright.coverage - 16 * 128) < 8)
    #expect(upright[106, 60].alpha == 255 && upright[54, 100].alpha == 0)
    let warm = Compositor()
    for value in [0.6, 0.61, 0.9, 0.95, 0.6] {
      let fresh = try scene.bitmap(value: value)
      try expectAlike(warm.bitmap(of: scene, value: value), fresh)
      #expect(try Compositor(renderer: .cairo).bitmap(of: scene, value: value).worstRegion(against: fresh).levels < 16)
    }
    for type in ["svg", "pdf"] { try expectThePicture(of: scene, as: type) }
  }

  private static let hardStops = ["0, 0.5, 0.5", "0.5, 0.5, 1", "0.5, 0.5, 0.5", "0, 1, 1", "0, 0, 1"].flatMap {
    places in
    ["angle: 90", "shape: 'radial'"].map {
      "{ kind: 'gradient', colors: ['red', 'lime', 'blue'], locations: [\(places)], \($0) }"
    }
  }
  private static let outlines = [
    "color: '#ffffff40', outlineWidth: 1", "color: '#ffffff40', outlineWidth: 1, font: '5x7'",
    "outlineWidth: 2, opacity: 0.9", "outlineWidth: 2, mask: { kind: 'gradient', colors: ['black', '#0008'] }",
  ].map { "{ kind: 'label', text: 'Ho', fontSize: 14, \($0) }" }
  private static let holes = [
    "{ kind: 'color', mask: { kind: 'label', text: '-', color: 'black', outlineWidth: 4 } }",
    "{ kind: 'color', mask: { kind: 'borderGradient' } }",
  ]

  @Test(.needs("rsvg-convert", "pdftocairo"), .needsFont, arguments: hardStops + outlines + holes, ["svg", "pdf"])
  func hardStopsOutlinesAndHolesSurvive(layer: String, type: String) throws {
    let scene = try Scene(width: 40, keys: "scale: 4, borderWidth: 4, borderColors: ['black']", layers: layer)
    try expectThePicture(of: scene, as: type)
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
    let count = ProcessInfo.processInfo.environment["RETROBAR_RANDOM_CASES"].flatMap { Int($0) } ?? 60
    let scenes = try RandomScene.drawable(0..<count, without: ["antialias", "scale"]).filter(\.scene.isAntialiased)
    for (seed, original) in scenes {
      var scene = original
      scene.scale = 3
      guard (try? scene.composition(at: Moment(value: 0.6, time: 0.7))) != nil else { continue }
      try expectThePicture(of: scene, as: type, "seed \(seed)")
    }
    #expect(scenes.count > count / 2)
  }

  /// The scenes above have no `locations`, and seldom an outline under a mask.
  @Test(.needs("rsvg-convert", "pdftocairo"), .needsFont, arguments: ["svg", "pdf"])
  func generatedStopsAndOutlinesLookTheSameInOtherRenderers(type: String) throws {
    var random = SeededRandom(seed: 1)
    func gradient() -> String {
      let locations = (0..<random.integer(2...4)).map { _ in random.pick([0, 0.3, 0.5, 0.5, 1]) }.sorted()
      let isRadial = random.chance(0.5)
      // pdftocairo smears a hard stop in a radial gradient's alpha. Poppler's other renderer draws it rightly.
      let colors = locations.map { _ in random.color(alpha: isRadial ? 1 : random.pick([1, 0.5])).css }
      let geometry = isRadial ? "shape: 'radial'" : "angle: \(random.integer(0...359))"
      return "{ kind: 'gradient', colors: \(colors), locations: \(locations), \(geometry) }"
    }
    for _ in 0..<15 {
      let color = random.color(alpha: random.pick([1, 0.3])).css
      let cover = random.pick(["", "opacity: 0.8", "mask: \(gradient())"])
      let label = "{ kind: 'label', text: 'o-8', color: '\(color)', outlineWidth: \(random.integer(1...3)), \(cover) }"
      let layers = "\(gradient()), \(label)"
      try expectThePicture(of: Scene(width: 40, keys: "scale: 3", layers: layers), as: type, layers)
    }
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
    let scratch = try Scratch()
    let scene = try Scene(json: "{ version: 1, size: [40, 16], \(keys) }")
    try Exporter(scene).writeStill(value: 0.5, to: scratch["bar.\(type)"])
    try scratch.shell(
      type == "svg" ? "rsvg-convert -z 5 bar.svg -o out.png" : "pdftocairo -png -transp -r 360 -singlefile bar.pdf out")
    #expect(try scratch.bitmap("out.png").colors == scene.bitmap(value: 0.5).colors)
  }

  @Test func manyBlursBecomeOneImageAndOneImageIsHeldOnce() throws {
    let scratch = try Scratch()
    var exporter = Exporter(
      try Scene(width: 960, height: 540, layers: String(repeating: "{ kind: 'innerShadow' },", count: 40)))
    var notices = ""
    exporter.onNotice = { notices += $0 }
    try exporter.writeStill(value: 0, to: scratch["blurs.svg"])
    #expect(try scratch.text("blurs.svg").ranges(of: "<image").count == 1 && notices.contains("one image"))
    let layers = (0..<20).map { "{ kind: 'image', path: '\(fixture("layout/sunset.png"))', inset: \(Double($0) / 4) }" }
    try Exporter(Scene(layers: layers.joined(separator: ","))).writeStill(value: 0, to: scratch["images.pdf"])
    #expect(try scratch.text("images.pdf").ranges(of: "/Subtype /Image").count == 1)
  }

  @Test func theNoticeNamesWhatTookTheMemory() throws {
    let scratch = try Scratch()
    let arc = "{ kind: 'arc', segments: 1000, gap: 0.1, thickness: null, colors: ['red', 'blue'] }"
    var exporter = Exporter(try Scene(width: 900, height: 900, layers: arc))
    var notices = ""
    exporter.onNotice = { notices += $0 }
    try exporter.writeStill(value: 1, to: scratch["arc.svg"])
    #expect(notices.contains("arc segments"))
  }
}
