import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct PathTests {
  private func path(_ keys: String, scene: String = "") throws -> Scene {
    try Scene(width: 100, height: 40, keys: scene, layers: "{ kind: 'path', \(keys) }")
  }

  private func line(_ keys: String = "", scene: String = "") throws -> Scene {
    try path("d: 'M0 0H1', strokeWidth: 4, color: 'clear', traces: true, \(keys)", scene: scene)
  }

  @Test(arguments: [
    ("", PixelRect(x: 30, y: 0, width: 40, height: 40)),
    ("fit: 'stretch'", PixelRect(x: 0, y: 0, width: 100, height: 40)),
    ("fit: 'aspectFill', inset: 5", PixelRect(x: 5, y: 5, width: 90, height: 30)),
    ("viewBox: [0, 0, 10, 10]", PixelRect(x: 42, y: 12, width: 8, height: 8)),
  ])
  func aPathIsFittedToItsFrame(keys: String, expected: PixelRect) throws {
    #expect(try path("d: 'M3 3h2v2H3z', \(keys)").bitmap(value: 0).extent() == expected)
  }

  @Test func theBoundsAreThoseOfTheCurveAndNotOfItsControls() throws {
    // The curve reaches three quarters of the way to its controls.
    #expect(
      try path("d: 'M0 0C0 4 3 4 3 0z'").bitmap(value: 0).extent() == PixelRect(x: 30, y: 0, width: 40, height: 40))
  }

  @Test(arguments: [0.0, 7, 45, 90.5, 200, 333]) func aTurnedPolygonHasItsExactArea(degrees: Double) throws {
    let turn = "fit: 'stretch', frame: [40, 5, 20, 30], transform: { rotate: \(degrees) }"
    // Each of about a hundred edge pixels is rounded to a level.
    #expect(try abs(path("d: 'M0 0H2L1 1z', \(turn)").bitmap(value: 0).coverage - 300) < 0.15)
    // An outline that runs round twice covers nothing by this rule.
    #expect(try path("d: 'M0 0H2L1 1 0 0H2L1 1z', evenOdd: true, \(turn)").bitmap(value: 0).coverage < 0.05)
  }

  @Test(arguments: 0..<12) func eachPixelOfAPolygonHasItsShare(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    // Whole numbers make level and upright edges, and corners on the pixels' own.
    func place(_ low: Double, _ high: Double) -> Double {
      random.chance(0.5) ? random.number(low, high).rounded() : random.number(low, high)
    }
    let heights = (0..<6).map { _ in place(1, 11) }.sorted()
    let lefts = heights.map { Point(x: place(1, 9), y: $0) }
    let rights = heights.map { Point(x: place(9, 30), y: $0) }
    let corners = seed % 2 == 0 ? lefts + rights.reversed() : rights + lefts.reversed()
    let data = corners.map { "\($0.x) \($0.y)" }.joined(separator: " ")
    let bitmap = try path("d: 'M\(data)z', viewBox: [0, 0, 100, 40]").bitmap(value: 0)

    func crossing(_ side: [Point], at y: Double) -> Double {
      guard let (from, to) = zip(side, side.dropFirst()).first(where: { $0.y <= y && y < $1.y }) else { return 0 }
      return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
    }
    let slices = 512
    for y in 0..<12 {
      let middles = (0..<slices).map { Double(y) + (Double($0) + 0.5) / Double(slices) }
      let spans = middles.map { (left: crossing(lefts, at: $0), right: crossing(rights, at: $0)) }
      let errors = (0..<32).map { x in
        let lengths = spans.map { max(min($0.right, Double(x + 1)) - max($0.left, Double(x)), 0) }
        return abs(Double(bitmap[x, y].alpha) - 255 * lengths.reduce(0, +) / Double(slices))
      }
      #expect(errors.allSatisfy { $0 <= 1 }, "row \(y)")
    }
  }

  /// Each goes down once and up once, but its sides change places in the middle of a row.
  @Test(arguments: [
    ("M0 0H40L0 3H40z", 60.0), ("M0 3H40L0 0H40z", 60), ("M20 0L40 1.5H0L20 3 40 1.5H0z", 60), ("M0 1H40L0 2H40z", 20),
  ])
  func anHourglassKeepsItsWaist(data: String, area: Double) throws {
    #expect(try abs(path("d: '\(data)', viewBox: [0, 0, 100, 40]").bitmap(value: 0).coverage - area) < 3)
  }

  /// Rows of hundreds of pixels, on both sides of the size from which Cairo takes over.
  @Test(arguments: [500.0, 512, 513], [0.0, 3, 90]) func aLargePolygonHasItsArea(side: Double, degrees: Double) throws {
    let keys = "frame: [40, 40, \(side), \(side)], transform: { rotate: \(degrees) }"
    let scene = try Scene(width: 600, height: 600, layers: "{ kind: 'path', d: 'M1 0L2 1 1 2 0 1z', \(keys) }")
    // Some 1,500 edge pixels are rounded to a level.
    #expect(try abs(scene.bitmap(value: 0).coverage - side * side / 2) < 6)
  }

  /// One that reaches out of the picture on every side, as it turns over a backdrop.
  @Test(arguments: ["#ffa21f", "white", "#2060c080"]) func aPolygonIsBlendedByItsShares(color: String) throws {
    let turn = "transform: { rotate: { byValue: [[0, 0], [1, 180]] } }"
    let needle = "{ kind: 'path', d: 'M0 5L60 0 70 4 60 9z', inset: -9, color: '\(color)', \(turn) }"
    let backdrop = "{ kind: 'gradient', colors: ['#4a515e', '#d0f0a0'] }"
    let both = try Scene(width: 61, height: 30, layers: "\(backdrop), \(needle)")
    let below = try Scene(width: 61, height: 30, layers: backdrop).bitmap(value: 0)
    let compositor = Compositor()
    for value in stride(from: 0.0, through: 1, by: 1.0 / 16) {
      let above = try Scene(width: 61, height: 30, layers: needle).bitmap(value: value)
      let repainted = try compositor.bitmap(of: both, value: value)
      expectAlike(repainted, below.covered(by: above), within: 1, "at \(value)")
      try expectAlike(repainted, both.bitmap(value: value), "at \(value)")
    }
  }

  @Test func theEvenOddRuleMakesAHole() throws {
    let squares = "d: 'M0 0h4v4H0zM1 1h2v2H1z'"
    #expect(try path(squares).bitmap(value: 0).coverage == 1600)
    #expect(try path(squares + ", evenOdd: true").bitmap(value: 0).coverage == 1200)
  }

  @Test func aStrokeKeepsItsWidthWhateverTheFit() throws {
    let keys = "d: 'M0 0h1v1H0z', fit: 'stretch', inset: 5, color: 'clear', strokeWidth: 4"
    #expect(try path(keys).bitmap(value: 0).coverage == 94 * 34 - 86 * 26)
    let corners = 16 - 4 * Double.pi
    #expect(try abs(path(keys + ", joins: 'round'").bitmap(value: 0).coverage - (94 * 34 - 86 * 26 - corners)) < 1)
  }

  @Test func withoutDataTheFrameIsStrokedInside() throws {
    let bitmap = try path("color: 'red', strokeColor: 'blue', strokeWidth: 3, cornerRadius: 10").bitmap(value: 0)
    #expect(abs(bitmap.coverage - (4000 - (4 - .pi) * 100)) < 4)
    #expect(bitmap.extent { $0.red == 255 } == PixelRect(x: 3, y: 3, width: 94, height: 34))
    #expect(bitmap.colors.allSatisfy { $0.alpha == 255 || $0.red == 0 })
  }

  @Test func theFrameIsTracedClockwiseFromTheMiddleOfTheTop() throws {
    let bitmap = try path("color: 'clear', strokeWidth: 2, traces: true").bitmap(value: 0.25)
    #expect(bitmap.extent() == PixelRect(x: 50, y: 0, width: 50, height: 20))
  }

  @Test(arguments: [0, 0.01, 0.333, 0.99, 1]) func aTraceIsTheValuesShareWithNoSeams(value: Double) throws {
    #expect(try abs(line().bitmap(value: value).coverage - 400 * value) < 0.1)
    let circle = try path(
      "d: 'M0-1A1 1 0 0 1 0 1A1 1 0 0 1 0-1z', inset: 4, color: 'clear', strokeWidth: 4, traces: true")
    #expect(try abs(circle.bitmap(value: value).coverage - 128 * .pi * value) < 0.5 + 2 * value)
  }

  @Test(arguments: [0.01, 0.333, 0.9], [2.0, 6]) func aRoundTraceIsItsShareAndTwoCaps(value: Double, width: Double)
    throws
  {
    let strokeStyle = "color: 'clear', strokeWidth: \(width), caps: 'round', joins: 'round', traces: true"
    let circle = try path("d: 'M0-1A1 1 0 0 1 0 1A1 1 0 0 1 0-1z', inset: 4, \(strokeStyle)")
    let bitmap = try circle.bitmap(value: value)
    #expect(abs(bitmap.coverage - (32 * value + width / 4) * width * .pi) < 0.5 + 2 * value)
    try expectAlike(bitmap, Compositor(renderer: .cairo).bitmap(of: circle, value: value), within: 48)
  }

  @Test func anEmptyTraceHasNoDotAndAnExactOneShowsTheLeastValue() throws {
    #expect(try line("caps: 'round'").bitmap(value: 0).coverage == 0)
    #expect(try line(scene: "exactFill: true").bitmap(value: 1e-6).coverage == 4)
  }

  @Test func aMarqueePassesThroughAnOpenPathAndGoesRoundAClosedOne() throws {
    let busy = "indeterminate: true, marqueeWidth: 0.25, marqueePeriod: 1"
    #expect(try line(scene: busy).bitmap(value: 0, time: 0.2).extent() == PixelRect(x: 25, y: 18, width: 25, height: 4))
    let loop = try path("color: 'clear', strokeWidth: 2, traces: true", scene: busy).bitmap(value: 0, time: 0.875)
    #expect(loop.extent() == PixelRect(x: 16, y: 0, width: 68, height: 2))
    #expect(loop.coverage == 136)
  }

  @Test func aStillPathIsRasterisedOnceAndATraceOnlyAtItsTip() throws {
    let heart = "{ kind: 'path', d: 'M12 21C-8 8 6-4 12 6c6-10 20 2 0 15z' }"
    let masked = try Scene(layers: "{ kind: 'color', mask: \(heart), opacity: { byValue: [[0, 0.5], [1, 1]] } }")
    for (scene, allowance) in [(masked, 0), (try line("joins: 'round'"), 200)] {
      let compositor = Compositor()
      _ = try compositor.bitmap(of: scene, value: 0.7)
      let before = compositor.statistics.rasterizedPixels
      _ = try compositor.bitmap(of: scene, value: 0.71)
      #expect(before > 200)
      #expect(compositor.statistics.rasterizedPixels - before <= allowance)
    }
  }

  @Test(arguments: [VectorFormat.svg, .pdf]) func aPathStaysAPathInVectorFiles(format: VectorFormat) throws {
    let scene = try path("d: 'M0 0Q5 9 9 0z', strokeWidth: 2, traces: true", scene: "skew: 10")
    let bytes = try Compositor().document(of: scene.composition(at: Moment(value: 0.5, time: 0)), format: format)
    let text = String(decoding: bytes, as: UTF8.self)
    #expect(!text.contains(format == .svg ? "<image" : "/Subtype /Image"))
    #expect(format == .pdf || text.contains("stroke-width"))
  }
}
