import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct KeyingTests {
  private struct Notch: LayerKind {
    var position = 0.0, isLit = true, lap = 1.0
    static let kind = "notch"
    static let summary = "A mark."
    static var properties: [Property<Self>] {
      [
        Property("position", \.position, in: 0...90, "Where."), Property("shadow", \.isLit, "Its own key."),
        Property("lap", \.lap, in: 1...9, "A period."),
      ]
    }
    var period: Double? { lap }

    func drawing(in context: LayerContext) -> Drawing {
      .fill(.rectangle(Rect(x: position, y: 0, width: isLit ? 10 : 0, height: 20)), with: Color.black)
    }
  }

  private let registry = LayerRegistry.standard.registering(Notch.self)

  private func pixel(_ keys: String, value: Double = 0, time: Double = 0) throws -> [Int] {
    try Scene(layers: "{ kind: 'color', \(keys) }").bitmap(value: value, time: time)[50, 10].channels
  }

  @Test func colorsBlendPremultipliedAndTheEndsHold() throws {
    let fade = "color: { byValue: [[0.2, 'red'], [0.6, '#00f0']] }"
    #expect(try [0, 0.4].map { try pixel(fade, value: $0) } == [[255, 0, 0, 255], [255, 0, 0, 128]])
    #expect(try pixel(fade, value: 0.9)[3] == 0)
    #expect(try pixel("color: { byValue: [[0, '#f00'], [1, '#00f']] }", value: 0.2) == [204, 0, 51, 255])
  }

  @Test func holdKeepsAStopUntilTheNextIsReached() throws {
    let keys = "color: { byValue: [[0, 'red'], [0.7, 'blue']], curve: 'hold' }"
    #expect(try [0.699, Double(Float(0.7))].map { try pixel(keys, value: $0)[2] } == [0, 255])
  }

  @Test func anOvershootIsClampedToTheKeysRange() throws {
    #expect(try pixel("opacity: { byValue: [[0, 0.5], [1, 1]], curve: [0.1, 5, 0.9, 5] }", value: 0.5)[3] == 255)
  }

  @Test func timeRepeatsAndIsAPeriodLikeAnyOther() throws {
    let blink = "opacity: { byTime: [[0, 1], [0.25, 0.2], [0.5, 1]] }"
    #expect(try [0.125, 10.25, -0.25].map { try pixel(blink, time: $0)[3] } == [153, 51, 51])
    #expect(try Scene(layers: "{ kind: 'color', \(blink) }, { kind: 'tile', period: 0.75 }").period == 1.5)
  }

  @Test func aHostSleepsThroughAHoldAndWhileTheValueHidesTheFlash() throws {
    let held = try Scene(layers: "{ kind: 'color', opacity: { byTime: [[0, 1], [2, 0], [3, 1]], curve: 'hold' } }")
    #expect(try [0.5, 2.25].map { try SceneEvaluator(held).nextChange(after: Moment(value: 0, time: $0)) } == [2, 3])
    let bar = RetroProgressBar(scene: try Scene(theme: "fighter"))
    try bar.setValue(0.5)
    #expect(bar.timeUntilNextChange == nil)
    try bar.setValue(0.1)
    #expect(bar.timeUntilNextChange == 0)
  }

  @Test func pinsInsetsShadowsAndTheScenesColorsCanBeKeyed() throws {
    let scene = try Scene(
      keys: "color: { byValue: [[0, 'black'], [1, 'white']] }",
      layers: """
        { kind: 'color', inset: { byValue: [[0, 0], [1, 8]] }, pins: [{ anchor: 'width', constant: { byValue: [[0, 10], [1, 50]] } }],
          shadow: { color: 'red', blur: 0, offset: { byValue: [[0, [0, 0]], [1, [80, 0]]] } } }
        """)
    let bitmap = try scene.bitmap(value: 0.5)
    #expect(bitmap.extent { $0.green == 128 } == PixelRect(x: 4, y: 4, width: 30, height: 12))
    #expect(bitmap.extent { $0.red == 255 } == PixelRect(x: 44, y: 4, width: 30, height: 12))
  }

  @Test func aUsersKindIsKeyedWithNoCodeAndKeepsItsOwnKeys() throws {
    let text =
      "{ version: 1, layers: [{ kind: 'notch', position: { byValue: [[0, 10], [1, 90]] }, shadow: { byTime: [[0, true], [1, false], [2, true]] } }] }"
    let read = try Scene(json: text, registry: registry)
    let built = Scene {
      Notch().keyed(\.position, .byValue([(0, 10), (1, 90)])).keyed(
        \Notch.isLit, .byTime([(0, true), (1, false), (2, true)]))
    }
    for scene in [read, built, try Scene(json: built.json(), registry: registry)] {
      #expect(try scene.bitmap(value: 0.5).extent().x == 50 && scene.bitmap(value: 0.5, time: 1.5).extent().isEmpty)
    }
    let schema = try JSONValue(parsing: registry.schema).definitions["kind-notch"].properties.position
    #expect(schema.anyOf[1].properties.byValue["items"]["items"][1].maximum.number == 90)
    expectError("layers[0].lap", "sets a period") {
      try Scene(
        json: "{ version: 1, layers: [{ kind: 'notch', lap: { byValue: [[0, 1], [1, 2]] } }] }", registry: registry)
    }
  }

  @Test func swiftsMistakesAreReportedAndSettingAPropertyEndsItsKeying() throws {
    expectError("fall") {
      try Scene { ColorLayer().keyed(\.color, .byValue([(1, .track), (0, .progress)])) }.bitmap(value: 0)
    }
    var scene = Scene { ColorLayer() }.keyed(\.progressColor, .byValue([(0, .black), (1, .white)]))
    #expect(try scene.bitmap(value: 1)[0, 0].red == 255)
    scene.progressColor = .black
    #expect(try scene.bitmap(value: 1)[0, 0].red == 0)
  }

  @Test(arguments: [
    ("opacity: { byValue: [[0.5, 1], [0.2, 0]] }", "layers[0].opacity: the stops fall from 0.5 to 0.2"),
    ("opacity: { byValue: [] }", "layers[0].opacity: there must be from 1"),
    ("opacity: { byValue: [[0, 'red']] }", "layers[0].opacity.byValue[0][1]: expected a number"),
    ("opacity: { byValue: [[0, 1], [1, 2]] }", "layers[0].opacity.byValue[1][1]"),
    ("opacity: { byValue: [[30, 1]] }", "layers[0].opacity.byValue[0][0]"),
    ("opacity: { byValeu: [[0, 1]] }", "did you mean 'byValue'"),
    ("period: { byValue: [[0, 1]] }", "layers[0].period: 'period' cannot be keyed"),
    ("within: { byTime: [[0, 'bar']] }", "'within' cannot be keyed"),
    ("colors: { byValue: [[0, ['red']], [1, ['red', 'blue']]] }", "unlike lengths"),
    ("value: 'bufer'", "layers[0].value: unknown value 'bufer'; did you mean 'buffer'"),
    ("opacity: { byValue: [\(String(repeating: "[0, 1],", count: 1001))] }", "limit of 1000"),
  ])
  func badStopsAreRefusedWhenTheDocumentIsRead(keys: String, message: String) {
    expectError(message) { try Scene(keys: "values: { buffer: 0.5 }", layers: "{ kind: 'tile', \(keys) }") }
  }

  @Test(arguments: [
    "kind: 'tile', width: { byValue: [[0, 1], [1, 20]]",
    "kind: 'image', path: '\(fixture("art/bolt.png"))', crop: { byValue: [[0, [0, 0, 8, 16]], [1, [8, 0, 8, 16]]]",
  ])
  func anOvershootBetweenGoodStopsStillDraws(start: String) throws {
    let scene = try Scene(layers: "{ \(start), curve: [0.3, -0.5, 0.6, 1.5] } }")
    for value in [0.1, 0.9] { #expect(try scene.bitmap(value: value).coverage > 1000) }
  }
}
