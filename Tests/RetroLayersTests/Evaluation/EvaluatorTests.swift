import RetroProgressBar
import Synchronization
import Testing

@testable import TestSupport

/// A user's kind that counts how often it is drawn.
private final class Counter: ProgressAnimatable {
  private let draws = Atomic(0)
  private let read: @Sendable (LayerContext) -> Double

  init(reading read: @escaping @Sendable (LayerContext) -> Double) { self.read = read }

  var count: Int { draws.load(ordering: .relaxed) }

  func drawing(in context: LayerContext) -> Drawing {
    draws.add(1, ordering: .relaxed)
    return .fill(.rectangle(Rect(x: read(context), y: 0, width: 5, height: 5)), with: Color.black)
  }
}

private struct Ticks: LayerKind {
  var count = 4
  static let kind = "ticks"
  static let summary = "Marks."
  static var properties: [Property<Self>] { [Property("count", \.count, in: 1...100, "The parts.")] }

  func drawing(in context: LayerContext) -> Drawing { .group((1..<count).map { _ in .empty }) }
}

private struct Wrapper: ProgressAnimatable {
  let inner: any ProgressAnimatable

  func drawing(in context: LayerContext) throws -> Drawing { try inner.drawing(in: context) }
}

struct EvaluatorTests {
  /// The value changes three times and the time twice.
  private let moments = [(0.1, 0.0), (0.1, 0), (0.2, 0), (0.2, 1), (0.3, 1), (0.3, 2), (0.301, 2)]

  private func draws(of counter: Counter, in scene: Scene) throws -> Int {
    let compositor = Compositor()
    for (value, time) in moments { _ = try compositor.bitmap(of: scene, value: value, time: time) }
    return counter.count
  }

  private static let readers: [String: @Sendable (LayerContext) -> Double] = [
    "nothing that changes": { $0.frame.x + $0.track.width + $0.progressColor.red },
    "the value": { $0.value },
    "the time": { $0.time },
    "both": { $0.value + $0.time },
    // The last value ends on the same pixel as the one before it.
    "the fill": { $0.fill.width },
    "the time, from the value 0.3 on": { $0.value < 0.25 ? 0 : $0.time },
  ]

  @Test(arguments: [
    ("nothing that changes", 1), ("the value", 4), ("the time", 3), ("both", 6), ("the fill", 3),
    ("the time, from the value 0.3 on", 5),
  ])
  func aLayerIsDrawnAgainOnlyWhenWhatItReadChanges(reading: String, count: Int) throws {
    let counter = Counter(reading: try #require(Self.readers[reading]))
    var scene = Scene(size: Size(width: 100, height: 10)) {
      Layer(ColorLayer(), mask: Layer(ShimmerLayer()))
      counter
    }
    scene.snapsToPixels = true
    scene.skew = 10
    #expect(try draws(of: counter, in: scene) == count)
  }

  @Test func aFixedValueCutsALayerOffFromTheBars() throws {
    let counter = Counter { $0.value + $0.fill.width }
    var layer = Layer { counter }
    layer.value = 0.5
    #expect(try draws(of: counter, in: Scene { layer }) == 1)
  }

  @Test func aLayerThatIsDrawnByAnotherIsFollowedToo() throws {
    var inner = Layer(ColorLayer())
    inner.within = .fill
    let scene = Scene(size: Size(width: 100, height: 2)) { Wrapper(inner: inner) }
    let compositor = Compositor()
    for width in [20, 70] {
      #expect(try compositor.bitmap(of: scene, value: Double(width) / 100).extent().width == width)
    }
  }

  @Test func aNewColourRedrawsOnlyTheLayersThatUseIt() throws {
    let colored = Counter { $0.progressColor.red }
    let plain = Counter { $0.trackColor.red }
    let bar = RetroProgressBar(
      scene: Scene {
        colored
        plain
      })
    _ = try bar.bitmap()
    bar.progressColor = .white
    _ = try bar.bitmap()
    #expect(colored.count == 2)
    #expect(plain.count == 1)
  }

  @Test func eachPartOfASceneSaysWhatItRead() throws {
    let evaluator = try SceneEvaluator(Scene(theme: "fighter"))
    let names = try Scene(theme: "fighter").resolvedLayers(value: 0).map(\.name)
    func part(_ name: String, at value: Double) throws -> SceneEvaluator {
      let part = try evaluator.showing(contents: [try #require(names.firstIndex(of: name))])
      _ = try part.composition(at: Moment(value: value, time: 0.1))
      return part
    }
    #expect(try part("well", at: 0.5).inputs == [])
    #expect(try part("health", at: 0.5).inputs == .value)
    #expect(try part("trail", at: 0.5).inputs.contains(.named(0)))
    #expect(try part("flash", at: 0.5).inputs == .value)
    #expect(try part("flash", at: 0.1).inputs == [.value, .time])
    #expect(try part("flash", at: 0.1).period == 0.5)
  }

  @Test func aFrameThatFailsLeavesTheEvaluatorUsable() throws {
    let scene = try Scene(
      layers:
        "{ kind: 'color', pins: [{ anchor: 'right', to: 'fill' }, { anchor: 'right', relation: '<=', constant: -20 }] }"
    )
    let compositor = Compositor()
    _ = try compositor.bitmap(of: scene, value: 0.3)
    expectError("conflict") { try compositor.bitmap(of: scene, value: 0.9) }
    expectError("conflict") { try compositor.bitmap(of: scene, value: 0.9) }
    #expect(try compositor.bitmap(of: scene, value: 0.5).extent().width == 50)
  }

  @Test func swiftIsHeldToTheRangesOfADocument() throws {
    var tile = TileLayer()
    tile.gap = -20
    tile.advancesInBlocks = true
    expectError("count", "from 1 to 100, not 0") { try Scene { Ticks(count: 0) }.bitmap(value: 0) }
    expectError("gap", "not -20") { try Scene { tile }.bitmap(value: 0.5) }
    expectError("gap", "not -20") { try Scene { Wrapper(inner: tile) }.bitmap(value: 0.5) }
  }

  @Test func swiftMayStillGoBeyondThemWhereItCould() throws {
    var layer = Layer(ColorLayer())
    layer.cornerRadius = .greatestFiniteMagnitude
    layer.value = 1.5
    var scene = Scene { layer }
    scene.cornerRadius = .infinity
    scene.value = 2
    #expect(try scene.bitmap(value: 0).extent().width == 320)
  }

  @Test(arguments: [
    "{ kind: 'innerShadow', blur: { byValue: [[0, 1], [1, 2000]] } }",
    "{ kind: 'color', shadow: { blur: { byTime: [[0, 1], [9, 2000]] } } }",
    "{ kind: 'color', shadow: { byValue: [[0, null], [0.9, { blur: 2000 }]] } }",
  ])
  func aKeyedBlurPastItsLimitIsRefusedOnReading(layers: String) {
    expectError("blur limit") { try Scene(layers: layers) }
  }

  @Test func aKeyedFontThatIsMissingIsRefusedBeforeItsFrame() throws {
    let layers = "{ kind: 'label', font: { byValue: [[0, '5x7'], [1, 'No Such']] } }"
    expectError("at stop 1 of font", "No Such") { try Scene(layers: layers).bitmap(value: 0) }
  }

  @Test func aLayerThatLeansOutOfReachIsRefused() throws {
    let layers = "{ kind: 'color', inset: [-1e6, 0, -1e6, 0] }"
    _ = try Scene(width: 200, keys: "scale: 2", layers: layers).bitmap(value: 0)
    expectError("once that leans") {
      try Scene(width: 200, keys: "skew: 80, scale: 2", layers: layers).bitmap(value: 0)
    }
  }

  @Test(arguments: [("value: 0.5", true), ("value: { byTime: [[0, 0], [1, 1]] }", false), ("", false)])
  func stopsByAValueThatNeverChangesGetAWarning(keys: String, warns: Bool) throws {
    let scene = try Scene(
      layers: "{ kind: 'group', layers: [{ kind: 'color', opacity: { byValue: [[0, 0], [1, 1]] } }], \(keys) }")
    #expect(scene.warnings().contains { $0.contains("never changes") } == warns)
  }

  @Test(arguments: ["copies: { count: 2, shares: true }", "value: { byValue: [[0, 0], [1, 0.5]] }"])
  func aMarqueeIsNoValueThatNeverChanges(keys: String) throws {
    let layers = "{ kind: 'group', layers: [{ kind: 'color', opacity: { byValue: [[0, 0], [1, 1]] } }], \(keys) }"
    #expect(try Scene(keys: "indeterminate: true", layers: layers).warnings() == [])
  }
}
