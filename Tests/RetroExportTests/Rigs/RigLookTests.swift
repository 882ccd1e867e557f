import RetroExport
import Testing

@testable import TestSupport

/// What a rig must look like. `.ci/check-rigs` plays every theme and recipe, which takes an optimised build.
struct RigLookTests {
  private func expectWithinBounds(_ scene: Scene, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let rig = try PlayedRig(scene)
    #expect(try rig.breaches() == [], sourceLocation: sourceLocation)
  }

  private func worstMiss(_ rig: PlayedRig, at value: Double) throws -> Float {
    try rig.misses(.init(value: value)).max() ?? 255
  }

  /// A palette has no translucent colours, so the gloss and the shine cannot be planes of their own.
  @Test func pixelArtMeetsTheBoundsAndKeepsToItsPalette() throws {
    let rig = try PlayedRig(
      Scene(json: "{ version: 1, theme: 'aero', size: [30, 8], palette: 'gameboy', dither: true, zoom: 2 }"),
      framesPerSecond: 1)
    #expect(try rig.breaches() == [])
    #expect(rig.pages[0].colors.count <= 4)
    #expect(rig.bar["smooth"] as? Bool == false)
  }

  @Test func layersThatFadeTogetherDoNotShowThroughEachOther() throws {
    try expectWithinBounds(
      Scene(
        layers:
          "{ kind: 'color', color: 'red', opacity: 0.5, layers: [{ kind: 'color', within: 'fill', color: 'blue' }] }"))
  }

  @Test(arguments: [
    """
    { kind: 'path', d: 'M0 0h2v12H0z', frame: [19, 2, 2, 12], shadow: { blur: 0, offset: [1, 1] },
      transform: { rotate: { byValue: [[0, -60], [1, 60]] }, pivot: [0.5, 1] } }
    """,
    """
    { kind: 'color', color: 'black', frame: [0, 4, 16, 16], copies: { count: 3, move: [10, 2], shares: true },
      layers: [{ kind: 'color', within: 'fill', color: 'red' }] }
    """,
    "{ kind: 'path', color: 'clear', cornerRadius: 6, strokeWidth: 2, traces: true }",
    "{ kind: 'arc', thickness: 3, trackColor: { byValue: [[0, 'black'], [1, 'red']], of: 'bar' }, value: 0.4 }",
  ])
  func whatIsTurnedCopiedOrTracedMeetsTheBounds(layer: String) throws {
    try expectWithinBounds(Scene(width: 40, height: 40, layers: layer))
  }

  @Test(arguments: [
    "transform: { scale: { byValue: [[0, 1], [0.5, 2]], curve: 'hold' } }", "copies: { count: 2, move: [9, 0] }",
  ])
  func aLabelThatCannotTakeAHostsTextSaysSo(keys: String) throws {
    let rig = try PlayedRig(Scene(layers: "{ kind: 'label', name: 'hp', text: '1', font: '5x7', \(keys) }"))
    #expect(rig.notices.joined().contains("layer 'hp' is turned, transformed, copied"))
    #expect(try rig.misses(.init(value: 0.7, texts: ["hp": "7"])).max() == 0)
  }

  @Test func aUsersKindMeetsTheBounds() throws {
    let wedge = Painting { context in
      let corners = [Point(x: 0, y: 0), Point(x: 60, y: 20 * context.value), Point(x: 60 * context.value, y: 20)]
      return .fill(.polygon(corners), with: Color.black)
    }
    try expectWithinBounds(Scene(size: Size(width: 60, height: 20)) { wedge })
  }

  @Test(arguments: [
    ("{ kind: 'label', text: '{percent}', font: '5x7' }", [0.07, 0.5, 0.99]),
    ("{ kind: 'color', within: 'fill', color: { byValue: [[0, 'red'], [0.3137, 'blue']], curve: 'hold' } }", [0.3137]),
    ("{ kind: 'tile', count: 6, gap: 2, advancesInBlocks: true }", [1.0 / 3, 2.0 / 3]),
    ("{ kind: 'label', text: '{percent}', font: '5x7', mask: { kind: 'progressMask' } }", [0.8, 0.89]),
  ])
  func whatJumpsDoesSoWithinAMillionth(layer: String, jumps: [Double]) throws {
    let rig = try PlayedRig(Scene(width: 50, height: 10, layers: layer))
    for jump in jumps {
      #expect(try rig.truth(.init(value: jump - 2.1e-6)) != rig.truth(.init(value: jump + 1.1e-6)))
      for value in [jump - 2.1e-6, jump, jump + 1.1e-6] { #expect(try worstMiss(rig, at: value) < 40, "\(value)") }
    }
  }

  @Test func aSnappedEdgeJumpsHalfwayBetweenPixels() throws {
    let rig = try PlayedRig(Scene(width: 40, keys: "snapToPixels: true", layers: "{ kind: 'color', within: 'fill' }"))
    for pixel in 0..<40 {
      for (offset, width) in [(-1e-6, pixel), (1e-6, pixel + 1)] {
        let quads = try rig.quads(.init(value: (Double(pixel) + 0.5) / 40 + offset))
        #expect(quads.reduce(0) { $0 + $1[7] } == Double(width))
      }
    }
  }

  /// The second fill crosses the track seven times as fast as the value does.
  @Test(arguments: [("", 1.0), ("value: { byValue: [[0, 0], [0.142857142857, 1]] }", 7)])
  func whatGlidesIsWithinHalfAPixel(keys: String, speed: Double) throws {
    let rig = try PlayedRig(
      Scene(width: 500, height: 1, layers: "{ kind: 'color', within: 'fill', color: 'black', \(keys) }"))
    var random = SeededRandom(seed: 3)
    for _ in 0..<100 {
      let length = random.number(0, 500)
      let shown = try rig.shown(.init(value: length / 500 / speed)).reduce(0) { $0 + Double(128 - $1) } / 128 / 3
      #expect(abs(shown - length) <= 0.51)
    }
  }

  @Test func theEndsAreExactAndAnExactFillKeepsItsPromise() throws {
    let layers = "{ kind: 'color', within: 'fill', color: 'black' }"
    let rig = try PlayedRig(Scene(width: 50, height: 1, keys: "exactFill: true", layers: layers))
    let lengths = try [0, 1e-12, 1 - 1e-12, 1].map { try rig.shown(.init(value: $0)).count { $0 == 0 } / 3 }
    #expect(lengths == [0, 1, 49, 50])
  }

  /// No moment of the first survey falls where the lamp shows, so only the baking can learn that it blinks.
  @Test func aLayerThatMovesOnlyInANarrowRangeStillMoves() throws {
    let lamp = """
      { kind: 'color', opacity: { byValue: [[0, 0], [0.005, 1], [0.015, 0]], curve: 'hold' },
        color: { byTime: [[0, 'red'], [0.5, 'blue'], [1, 'red']], curve: 'hold' } }
      """
    let rig = try PlayedRig(Scene(width: 4, height: 4, layers: lamp))
    #expect(try rig.shown(.init(value: 0.01, time: 0)).prefix(3) == [255, 0, 0])
    #expect(try rig.shown(.init(value: 0.01, time: 0.5)).prefix(3) == [0, 0, 255])
    #expect(try rig.quads(.init(value: 0.02, time: 0.5)) == [])
  }

  @Test(arguments: ["left", "center", "right"], [1, 2])
  func aHostsTextLooksAsTheLabelsOwnWould(alignment: String, scale: Int) throws {
    func scene(_ text: String) throws -> Scene {
      let label = "kind: 'label', name: 'hp', font: '5x7', fontSize: 8, color: 'white', outlineWidth: 1"
      return try Scene(
        width: 61, keys: "scale: \(scale)", layers: "{ \(label), text: '\(text)', alignment: '\(alignment)' }")
    }
    let rig = try PlayedRig(scene("{percent}%")) { $0.glyphs = "/ " }
    #expect(try rig.misses(.init(texts: ["hp": "73 /140%"]), against: scene("73 /140%")).max() == 0)
  }

  @Test(.needsFont) func aHostsTextHasTheLabelsColourAndShadowAtThatValue() throws {
    func scene(_ text: String) throws -> Scene {
      try Scene(
        width: 30,
        layers: """
          { kind: 'label', name: 'hp', text: '\(text)', alignment: 'left', inset: 4, opacity: 0.8,
            color: { byValue: [[0, 'red'], [0.5, 'blue']], curve: 'hold' }, shadow: { blur: 0, offset: [1, 2] } }
          """)
    }
    let rig = try PlayedRig(scene("1"))
    for value in [0.2, 0.7] {
      #expect(try rig.misses(.init(value: value, texts: ["hp": "7"]), against: scene("7")).max() ?? 255 < 24)
    }
  }

  /// Scenes are chosen by what they hold, never by what the exporter says of them. Those of many layers take minutes in
  /// a debug build, as do some outside this range of seeds. Periods that meet only after hours are past a rig's limit.
  @Test func aGeneratedSceneMeetsTheBoundsOrIsRefused() throws {
    let scenes = try RandomScene.drawable(166..<300).filter { _, scene in
      var marquee = scene
      marquee.isIndeterminate.toggle()
      let loop = max(scene.period ?? 0, marquee.period ?? 0)
      return try loop < 3600 && scene.resolvedLayers(value: 0.5).count <= 3
    }
    var played = 0
    for (seed, scene) in scenes {
      do {
        let rig = try PlayedRig(scene, framesPerSecond: 2) { $0.recolors = seed % 2 == 0 }
        #expect(try rig.breaches() == [], "seed \(seed)")
        played += 1
      } catch let refusal as RetroBarError {
        #expect("\(refusal)".contains("layer "), "seed \(seed)")
      }
    }
    #expect(played >= 16)
  }

  /// The mask's two ends move at different speeds. One distance between them occurs only near the value 0.239.
  @Test func aLookThatShowsOnlyInANarrowRangeIsFound() throws {
    let layer = """
      { kind: 'progressMask', clipped: true, inset: { curve: 'easeInOut',
        byValue: [[0.02021, -0.471838], [0.369412, [1.76915, 3.088248, 1.07639, 1.174437]], [1, 2.262813]] } }
      """
    let keys = "size: [18.824039, 16.713501], scale: 2, zoom: 2, borderWidth: 1.02684, cornerRadius: null"
    let scene = try Scene(json: "{ version: 1, \(keys), background: 'red', layers: [\(layer)] }")
    let rig = try PlayedRig(scene) { $0.includesMarquee = false }
    #expect(try stride(from: 0.23, to: 0.25, by: 0.001).compactMap { try rig.breach(at: .init(value: $0)) } == [])
  }

  /// Beside the stop, the clear end of the gradient has a neighbour's hue. At the stop it is black.
  @Test func aSampledLayerHasTheLookOfItsStopAtTheStop() throws {
    let stop = 0.798319133510805
    let keys = "trackColor: { byValue: [[0, 'lime'], [\(stop), '#00000000'], [1, 'white']] }"
    let layer = "{ kind: 'gradient', colors: ['red', 'track'], cornerRadius: { byValue: [[0, 0], [1, 2]] } }"
    let rig = try PlayedRig(Scene(width: 12, height: 6, keys: keys, layers: layer))
    #expect(try [stop - 2e-6, stop, stop + 2e-6].compactMap { try rig.breach(at: .init(value: $0)) } == [])
  }

  /// Each zoomed pixel covers several columns of a paint whose pitch is not whole.
  @Test func blocksBetweenPixelsMeetTheBoundsUnderAZoom() throws {
    let layer = "{ kind: 'tile', gap: 3.95, colors: ['#8060e080'] }"
    let rig = try PlayedRig(Scene(width: 60, height: 8, keys: "zoom: 2", layers: layer)) { $0.includesMarquee = false }
    #expect(try [0.5, 1].compactMap { try rig.breach(at: .init(value: $0)) } == [])
  }
}
