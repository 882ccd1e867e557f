import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct BuilderTests {
  private static let twins: [String: @Sendable () throws -> Scene] = [
    "health": CookbookTwins.health, "boss": CookbookTwins.boss, "lives": CookbookTwins.lives,
    "skin": CookbookTwins.skin,
    "cooldown": CookbookTwins.cooldown, "dial": CookbookTwins.dial, "boost": CookbookTwins.boost,
    "disk": CookbookTwins.disk, "knob": CookbookTwins.knob, "boot": CookbookTwins.boot, "power": CookbookTwins.power,
    "timer": CookbookTwins.timer, "balance": CookbookTwins.balance,
  ]

  private static func recipes() throws -> [String: String] {
    let page = try String(
      contentsOfFile: packageRoot + "/Sources/RetroProgressBar/RetroProgressBar.docc/Cookbook/Cookbook.md",
      encoding: .utf8)
    let blocks = page.matches(of: #/(?s)```json\n// (\w+)\.json\n(.*?)\n```/#)
    return Dictionary(uniqueKeysWithValues: blocks.map { (String($0.1), String($0.2)) })
  }

  @Test func everyRecipeHasATwin() throws {
    #expect(Set(try Self.recipes().keys) == Set(Self.twins.keys))
  }

  @Test(arguments: twins.keys.sorted()) func aTwinIsTheSameSceneAndDrawsTheSameBytes(name: String) throws {
    let recipe = try Scene(json: #require(Self.recipes()[name]), folder: fixture("art"))
    let build = try #require(Self.twins[name])
    let twin = try build()
    #expect(try twin.json() == recipe.json())
    for value in [0, 0.1, 0.5, 1] {
      try expectAlike(twin.bitmap(value: value, time: 0.2), recipe.bitmap(value: value, time: 0.2))
    }
  }

  @Test func modifiersSayWhatTheKeysDo() throws {
    func expect(_ layer: Layer, _ keys: String) throws {
      #expect(try Scene(width: 100, height: 20).layers { layer }.json() == Scene(layers: "{\(keys)}").json())
    }
    try expect(
      ColorLayer().named("a").inset(.byValue([0: 1, 1: 2.5])).visible(.determinate).opacity(0.5).value(0.25),
      "kind: 'color', name: 'a', inset: {byValue: [[0, 1], [1, 2.5]]}, visible: 'determinate', opacity: 0.5, value: 0.25"
    )
    try expect(
      ColorLayer().within("track").pins(Pin(.width, constant: 4)).cornerRadius(.byTime([0: 1, 1: 4])),
      "kind: 'color', within: 'track', pins: [{anchor: 'width', constant: 4}], cornerRadius: {byTime: [[0, 1], [1, 4]]}"
    )
    try expect(
      GlareLayer(color: .red).scale(2).rotate(5).pivot(x: 0, y: 1).move(x: 3).copies(3, rotate: 9, shares: true),
      "kind: 'glare', color: 'red', transform: {scale: 2, rotate: 5, pivot: [0, 1], move: [3, 0]}, "
        + "copies: {count: 3, rotate: 9, shares: true}")
    try expect(
      BevelLayer(style: .raised, width: 2, light: .yellow, dark: .blue).scale(.byValue([0: 1, 1: 2], of: "bar"))
        .move(.byTime([0: Point(x: 0, y: 0), 1: Point(x: 1, y: 2)])),
      "kind: 'bevel', style: 'raised', width: 2, light: 'yellow', dark: 'blue', transform: "
        + "{scale: {byValue: [[0, 1], [1, 2]], of: 'bar'}, move: {byTime: [[0, [0, 0]], [1, [1, 2]]]}}")
    try expect(
      GradientLayer(radialColors: [.green, .purple, .gray], center: Point(x: 0, y: 1))
        .shadow(Layer.Shadow().keyed(\.blur, .byValue([0: 1, 1: 3])))
        .frame(.byValue([0: Rect(x: 0, y: 0, width: 1, height: 2)])),
      "kind: 'gradient', shape: 'radial', colors: ['green', 'purple', 'gray'], center: [0, 1], "
        + "shadow: {blur: {byValue: [[0, 1], [1, 3]]}}, frame: {byValue: [[0, [0, 0, 1, 2]]]}")
    try expect(
      ShimmerLayer(sweep: 1, pause: 2, color: .cyan, glow: 3, bandWidth: 4, coversFrame: true)
        .layers { InnerShadowLayer(color: .pink, blur: 1, offset: 2, spread: 3) },
      "kind: 'shimmer', sweep: 1, pause: 2, color: 'cyan', glow: 3, bandWidth: 4, coversFrame: true, "
        + "layers: [{kind: 'innerShadow', color: 'pink', blur: 1, offset: 2, spread: 3}]")
  }

  @Test func keyingCanBeUndone() throws {
    let plain = ColorLayer(.red).opacity(0.5)
    let keyed = plain.keyed(\ColorLayer.color, .byValue([0: .blue, 1: .green])).opacity(.byTime([0: 0, 1: 1]))
    #expect(try Scene { keyed }.json() != Scene { plain }.json())
    #expect(try Scene { keyed.unkeyed(\ColorLayer.color).unkeyed(\.opacity) }.json() == Scene { plain }.json())
    #expect(plain.rotate(.byTime([0: 0, 1: 360])).unkeyed(\.transform).period == nil)
    expectError("color, not arc") { try Scene { keyed.unkeyed(\ArcLayer.span) }.bitmap(value: 0) }
  }

  @Test func oneKeyOfANamedLayerIsOneCall() throws {
    var scene = Scene { ColorLayer().keyed(\.color, .byValue([0: .blue, 1: .green])).named("Body") }
    try scene.set(\ColorLayer.color, to: .red, ofLayer: "body")
    let faded = try scene.setting(\.opacity, to: 0.2, ofLayer: "body")
    #expect(try faded.bitmap(value: 1)[5, 5].channels == [255, 0, 0, 51])
    expectError("'Body'", "color, not label") { try scene.set(\LabelLayer.text, to: "", ofLayer: "body") }
    expectError("'bdoy'", "'Body'") { try scene.set(\.opacity, to: 1, ofLayer: "bdoy") }
  }

  @Test func settingAFontEndsTheKeyingOfItsSize() throws {
    let scene = Scene { LabelLayer().keyed(\.font.size, .byTime([0: 8, 1: 16])).named("a") }
    #expect(try scene.setting(\LabelLayer.font, to: Font("5x7", size: 9), ofLayer: "a").period == nil)
  }

  @Test(arguments: [
    (Color(hex: 0xFF00_0080), "0x000000 to 0xFFFFFF, not 0xFF000080"), (0xFF00_0080, "not 0xFF000080"),
    (Color(red: 255, green: 128, blue: 0), "from 0 to 1, not 255, 128, 0"),
    (Color(red: 1.5, green: 0, blue: 0), "from 0 to 1"),
  ])
  func aColourOutOfRangeIsRefusedHoweverItIsAdjusted(color: Color, words: String) {
    expectError(words) { try Scene { ColorLayer(color) }.bitmap(value: 1) }
    expectError(words) { try Scene.classic.with(color: color).bitmap(value: 1) }
    expectError(words) { try Scene { ColorLayer(.fixed(color).adjusted(darken: 0.5).opacity(0)) }.bitmap(value: 1) }
    expectError(words) {
      try Scene { Painting { .fill($0.bleedingFrame, with: color.lightened(by: 0.1)) } }.bitmap(value: 1)
    }
  }

  @Test func coloursTakeSwiftUIsSpelling() throws {
    let color: Color = .white.opacity(0.2)
    for layer in [ColorLayer(color), ColorLayer(.white.opacity(0.2)), ColorLayer(.track.opacity(0.4).opacity(0.5))] {
      #expect(try Scene { layer }.bitmap(value: 0)[5, 5].channels == [255, 255, 255, 51])
    }
  }
}
