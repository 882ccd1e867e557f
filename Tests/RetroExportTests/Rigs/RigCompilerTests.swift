import RetroExport
import Testing

@testable import TestSupport

/// What compiling gains over sampling: lengths, colours, exact stops and small exports.
struct RigCompilerTests {
  private func color(of rig: PlayedRig, at state: PlayedRig.State, x: Int, y: Int) throws -> [Int] {
    let start = 3 * (y * (try rig.scene.pixelSize().width) + x)
    return try rig.shown(state)[start..<start + 3].map { Int($0.rounded()) }
  }

  @Test(arguments: ["classic", "aqua", "xp", "pixel", "fighter", "hero"])
  func aStraightThemeResizesAndRecolours(theme: String) throws {
    let scene = try Scene(theme: theme)
    let rig = try PlayedRig(scene) { $0.recolors = true }
    #expect(rig.lengths == [4 * Int(scene.size.height), 8192])
    #expect(rig.bar["recolors"] as? Bool == true)
    #expect(try rig.breaches(count: 8) == [])
  }

  @Test(arguments: [Direction.left, .up, .down])
  func everyDirectionResizes(direction: Direction) throws {
    var scene = try Scene(theme: "aero")
    scene.size = direction.isVertical ? Size(width: 14, height: 160) : Size(width: 160, height: 14)
    scene.direction = direction
    let rig = try PlayedRig(scene)
    #expect(rig.lengths == [56, 8192])
    #expect(try rig.breaches(count: 8) == [])
  }

  @Test func aResizedFillHasTheLengthOfItsValue() throws {
    let rig = try PlayedRig(
      Scene(width: 50, height: 4, keys: "trackInset: 1", layers: "{ kind: 'color', within: 'fill' }"))
    let quads = try rig.quads(.init(value: 0.25, length: 4002))
    #expect(quads.map { Array($0[5...8]) } == [[1, 1, 1000, 2]])
  }

  @Test func aTintIsTheHostsColourLightened() throws {
    let layer = "{ kind: 'color', color: { base: 'progress', lighten: 0.2 } }"
    let rig = try PlayedRig(Scene(width: 8, height: 2, keys: "color: 'black'", layers: layer)) { $0.recolors = true }
    #expect(try color(of: rig, at: .init(), x: 3, y: 1) == [51, 51, 51])
    #expect(try color(of: rig, at: .init(color: [0.9, 0.4, 0]), x: 3, y: 1) == [255, 153, 51])
  }

  @Test func whatCannotBeResizedOrRecolouredSaysWhy() throws {
    let arc = try PlayedRig(Scene(width: 16, height: 16, layers: "{ kind: 'arc', name: 'dial' }"))
    #expect(arc.notices == ["the bar cannot be resized: layer 'dial' draws itself from the value or the time"])
    let spinner = try PlayedRig(Scene(width: 16, height: 16, layers: "{ kind: 'arc', visible: 'indeterminate' }"))
    #expect(spinner.notices.joined().hasSuffix("in the marquee, which includesMarquee = false leaves out"))
    #expect(arc.bar["uncolored"] as? String == "it was exported without recolors")
    let retro = try PlayedRig(Scene(keys: "palette: 'gameboy'", layers: "{ kind: 'color' }")) { $0.recolors = true }
    #expect(
      [retro.bar["fixed"], retro.bar["uncolored"]].map { $0 as? String }
        == Array(repeating: "the scene has a palette", count: 2))
  }

  @Test(arguments: [0.01, 1]) func theBarsColourIsHeldByAnotherValue(stop: Double) throws {
    let color = "color: { byValue: [[0, 'red'], [\(stop), 'blue']], curve: 'hold', of: 'shield' }"
    let rig = try PlayedRig(Scene(json: "{ version: 1, theme: 'win95', values: { shield: 0 }, \(color) }"))
    for (shield, expected) in [(0, [255, 0, 0]), (stop - 1e-5, [255, 0, 0]), (stop, [0, 0, 255])] {
      #expect(try self.color(of: rig, at: .init(value: 0.5, named: ["shield": shield]), x: 6, y: 10) == expected)
    }
  }

  @Test func aSmallLampKeepsBothOfItsInputs() throws {
    let lamp = """
      { kind: 'color', frame: [9, 9, 5, 5], color: { byValue: [[0, 'red'], [1, 'blue']] },
        opacity: { byValue: [[0, 0], [1, 1]], curve: 'hold', of: 'ready' } }
      """
    let rig = try PlayedRig(Scene(width: 320, height: 28, keys: "values: { ready: 0 }", layers: lamp))
    #expect(try rig.quads(.init(value: 0.5, named: ["ready": 0.999])) == [])
    for value in [0, 0.25, 1] {
      let shown = try color(of: rig, at: .init(value: value, named: ["ready": 1]), x: 11, y: 11)
      #expect(zip(shown, [255 * (1 - value), 0, 255 * value]).allSatisfy { abs(Double($0) - $1) <= 8 }, "\(shown)")
    }
  }

  /// An arc is sampled, and a plain colour is compiled.
  @Test(arguments: ["kind: 'color', color", "kind: 'arc', value: 'full', thickness: null, trackColor: 'black', colors"])
  func aNarrowStopIsFound(start: String) throws {
    let colors = ["blue", "red", "blue"].map { start.hasSuffix("s") ? "['\($0)']" : "'\($0)'" }
    let stops =
      "{ byValue: [[0, \(colors[0])], [0.001, \(colors[1])], [0.005, \(colors[2])]], curve: 'hold', of: 'bar' }"
    let rig = try PlayedRig(Scene(width: 6, height: 6, keys: "values: { full: 1 }", layers: "{ \(start): \(stops) }"))
    let reds = try [0.0009, 0.001, 0.0049, 0.005].map { try color(of: rig, at: .init(value: $0), x: 3, y: 2)[0] }
    #expect(reds == [0, 255, 255, 0])
  }

  @Test func heldColoursAndAnOpacityJumpAtTheirStops() throws {
    let layer = """
      { kind: 'color', within: 'fill', opacity: { byValue: [[0, 0], [0.1, 1]], curve: 'hold', of: 'a' },
        color: { byValue: [[0, 'red'], [0.3, 'lime'], [0.6, 'blue']], curve: 'hold', of: 'b' } }
      """
    let rig = try PlayedRig(Scene(keys: "values: { a: 1, b: 0 }", layers: layer))
    let shown = try [[0.0999, 0], [0.1, 0.2999], [0.1, 0.3], [1, 0.6]].map {
      try color(of: rig, at: .init(value: 0.5, named: ["a": $0[0], "b": $0[1]]), x: 2, y: 2)
    }
    #expect(shown == [[128, 128, 128], [255, 0, 0], [0, 255, 0], [0, 0, 255]])
  }

  @Test(arguments: [
    "{ kind: 'color', within: 'fill', color: 'white', opacity: { byValue: [[0, 0], [1, 1]], of: 'x' } }",
    """
    { kind: 'group', name: 'health', within: 'fill' }, { kind: 'color', value: 'x', color: 'white',
      pins: [{ anchor: 'left', to: 'health', toAnchor: 'right' }, { anchor: 'width', to: 'fill' }] }
    """,
    "{ kind: 'color', within: 'fill', transform: { move: { byValue: [[0, [0, 0]], [0.5, [4, 2]], [1, [-3, 1]]], of: 'x' } } }",
    "{ kind: 'label', name: 'hp', within: 'fill', text: '{percent}', font: '5x7', alignment: 'right' }",
  ])
  func anotherInputAddsLittle(layers: String) throws {
    let rig = try PlayedRig(Scene(width: 320, height: 20, keys: "values: { x: 0 }", layers: layers))
    #expect(rig.summary.pixelCount < 4000)
    #expect(rig.tableBytes < 8000)
    #expect(try rig.breaches(count: 6) == [])
  }

  @Test func aTrailAtRestLeavesNoTint() throws {
    let rig = try PlayedRig(Scene(theme: "fighter")) { $0.includesMarquee = false }
    // The track is 302.81 pixels long, so this value puts the tip on the grid.
    #expect(try rig.misses(.init(value: 150 / 302.81, named: ["trail": 150 / 302.81])).max() ?? 255 < 12)
  }

  @Test func aShortFillShimmersAsItRenders() throws {
    let rig = try PlayedRig(.classic) { $0.includesMarquee = false }
    for value in [0.02, 0.04, 0.08] {
      for time in [0.3, 0.75, 1.1] { #expect(try rig.breach(at: .init(value: value, time: time)) == nil) }
    }
  }

  @Test func aHostsTextStaysOnTheGridOfAZoomAndShrinks() throws {
    func scene(_ text: String) throws -> Scene {
      let label = "{ kind: 'label', name: 'hp', text: '\(text)', font: '5x7', fontSize: 16, shrinks: true }"
      return try Scene(width: 41, height: 16, keys: "zoom: 4", layers: label)
    }
    let rig = try PlayedRig(scene("1"))
    for text in ["12", "123", "12345"] {
      #expect(
        try rig.misses(.init(texts: ["hp": text]), against: scene(text)).max() == 0,
        "\(text)")
    }
  }

  @Test func aLabelGetsOnlyTheGlyphsThatItsFontHas() throws {
    let scene = try Scene(layers: "{ kind: 'label', name: 'hp', text: '1', font: '5x7' }")
    let plain = try PlayedRig(scene) { $0.glyphs = "x" }
    #expect(try PlayedRig(scene) { $0.glyphs = "ß火x" }.pages == plain.pages)
    expectError("U+0633", "the label's own text") { _ = try PlayedRig(scene) { $0.glyphs = "س" } }
  }

  @Test(arguments: [4, 56]) func pinsThatRunAwayAtOtherLengthsFixTheLength(count: Int) throws {
    let first =
      "{ kind: 'group', name: 'a0', pins: [{ anchor: 'left', to: 'track', toAnchor: 'right', constant: -20 }] }"
    let chain = (1...count).map {
      "{ kind: 'color', name: 'a\($0)', pins: [{ anchor: 'left', to: 'a\($0 - 1)', multiplier: 1e6 }] }"
    }
    let rig = try PlayedRig(Scene(width: 20, height: 4, layers: ([first] + chain).joined(separator: ", ")))
    #expect(rig.lengths == [])
    #expect(try rig.breaches(count: 2) == [])
  }

  @Test func aNamedLabelThatIsAMaskSaysThatItTakesNoText() throws {
    let rig = try PlayedRig(
      Scene(layers: "{ kind: 'color', mask: { kind: 'label', name: 't', text: '1', font: '5x7' } }"))
    #expect(rig.notices.joined().contains("layer 't' is turned, transformed, copied, a mask"))
  }

  @Test(arguments: Direction.allCases) func aNeedleIsOnePictureThatTurns(direction: Direction) throws {
    let needle = """
      { kind: 'color', frame: [22, 8, 4, 16], color: 'red', clipped: false, shadow: { blur: 1, offset: [1, 2] },
        transform: { pivot: [0.5, 1], rotate: { byValue: [[0, 0], [1, 360]] } } }
      """
    let rig = try PlayedRig(Scene(width: 48, height: 48, keys: "direction: '\(direction)'", layers: needle))
    #expect(rig.summary.pixelCount < 1000)
    #expect(try rig.breaches() == [])
    // After a quarter of a turn it points the way that the bar fills.
    let (x, y) = try #require([Direction.right: (36, 24), .left: (12, 24), .up: (24, 12), .down: (24, 36)][direction])
    #expect(try color(of: rig, at: .init(value: 0.25), x: x, y: y) == [255, 0, 0])
  }

  @Test func whatTurnsOutOfThePictureIsSampled() throws {
    let blade = "{ kind: 'color', clipped: false, transform: { rotate: { byValue: [[0, 0], [1, 90]] } } }"
    #expect(try PlayedRig(Scene(width: 16, height: 6, layers: blade)).bar["turned"] == nil)
  }

  @Test(arguments: Direction.allCases) func pixelArtResizesInEveryDirection(direction: Direction) throws {
    let keys = "zoom: 2, exactFill: true, snapToPixels: true, direction: '\(direction)'"
    let (width, height) = direction.isVertical ? (10, 50) : (50, 10)
    for layer in ["fill.png', slice: 1, smooth: false", "hearts.png', crop: [0, 0, 10, 8], repeats: true"] {
      let layers = "{ kind: 'image', within: 'fill', path: '\(fixture("art"))/\(layer) }"
      let rig = try PlayedRig(Scene(width: width, height: height, keys: keys, layers: layers))
      #expect(rig.lengths == [40, 4096])
      #expect(try rig.breaches() == [])
    }
  }

  @Test func aPictureThatIsRevealedResizesAsAMarqueeToo() throws {
    let layer = "{ kind: 'image', path: '\(fixture("art/frame.png"))', slice: 6, mask: { kind: 'progressMask' } }"
    let rig = try PlayedRig(Scene(width: 48, height: 14, keys: "snapToPixels: true, marqueeWidth: 0.1", layers: layer))
    #expect(rig.lengths == [48, 8192])
    #expect(try rig.breaches(count: 24) == [])
  }

  @Test func aThumbThatPulsesAddsItsLooksOnce() throws {
    let thumb = """
      { kind: 'color', cornerRadius: null, clipped: false, inset: [6, 0, 6, 0],
        pins: [{ anchor: 'centerX', to: 'fill', toAnchor: 'right' }, { anchor: 'width', constant: 12 }],
        transform: { scale: { byValue: [[0, 1], [1, 1.7]], of: 'hit' } } }
      """
    let rig = try PlayedRig(
      Scene(width: 200, height: 24, keys: "snapToPixels: true, values: { hit: 0 }", layers: thumb))
    #expect(rig.lengths == [96, 8192])
    #expect(rig.summary.pixelCount < 30_000)
    #expect(try rig.breaches() == [])
  }
}
