import RetroProgressBar
import Testing

@testable import TestSupport

struct UsersKindTests {
  private let registry = LayerRegistry.standard.registering(UsersArc.self).registering(UsersTile.self)
    .registering(UsersSampler.self)

  private func expectRebuilt(_ layer: String, size: String, _ random: inout SeededRandom) throws {
    let document = """
      { version: 1, size: \(size), scale: \(random.pick([1, 1.5, 2])), snapToPixels: \(random.chance(0.3)),
        indeterminate: \(random.chance(0.25)), direction: '\(random.pick(["right", "left"]))', layers: [{ \(layer) }] }
      """
    let theirs = try Scene(json: document, registry: registry)
    #expect(theirs.layers[0].content is UsersArc || theirs.layers[0].content is UsersTile)
    for value in [0, random.number(), 1] {
      let time = random.number(0, 3)
      try expectAlike(
        theirs.bitmap(value: value, time: time), Scene(json: document).bitmap(value: value, time: time), "\(document)")
    }
  }

  @Test(arguments: 0..<40) func anArcFromThePublicAPIDrawsTheSameBytes(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let layer = """
      kind: 'arc', start: \(random.integer(-180...180)), span: \(random.pick([360, -360, 270, -100])),
      thickness: \(random.pick(["null", "3", "9.5"])), caps: '\(random.pick(["butt", "round"]))',
      colors: \(random.pick(["['progress']", "['red', '#00f8']"])), segments: \(random.integer(1...5)),
      gap: \(random.pick([0, 8]))
      """
    try expectRebuilt(layer, size: "[40, 36]", &random)
  }

  @Test(arguments: 0..<40) func aTileFromThePublicAPIDrawsTheSameBytes(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let motion = "slant: \(random.pick([0, 30, -45])), period: 1, movesBackwards: \(random.chance(0.5))"
    let layer = """
      kind: 'tile', colors: \(random.pick(["['progress']", "['red', 'gold', 'blue']"])), gap: \(random.pick([0, 2])),
      width: \(random.integer(3...9)), aspect: \(random.pick([0, 0.5])), advancesInBlocks: \(random.chance(0.6)),
      \(random.pick([motion, "count: 7", "count: null"]))
      """
    try expectRebuilt(layer, size: "[80, 12]", &random)
  }

  @Test func aUsersKindReadsNamedValuesAndTheRangeAndStrokesAndTurns() throws {
    let document = """
      { version: 1, size: [20, 20], range: [0, 2], values: { turn: 0 }, layers: [{ kind: 'sampler', point: [10, 10],
        d: 'M10 10h8', rect: [1, 2, 3, 4], insets: 5, image: '\(fixture("art/bolt.png"))', font: null }] }
      """
    let written = try Scene(json: document, registry: registry).json()
    let bar = RetroProgressBar(scene: try Scene(json: written, registry: registry))
    let sampler = try #require(bar.scene.layers[0].content as? UsersSampler)
    #expect(sampler.rect == Rect(x: 1, y: 2, width: 3, height: 4))
    #expect(sampler.insets == Insets(5))
    #expect(sampler.image?.path == fixture("art/bolt.png"))
    #expect(try bar.bitmap().extent() == PixelRect(x: 10, y: 9, width: 8, height: 2))
    try bar.setValue(1, named: "turn")
    #expect(try bar.bitmap().extent() == PixelRect(x: 9, y: 10, width: 2, height: 8))
  }

  @Test(arguments: [Renderer.fast, .cairo]) func aConicGradientFillsAnyShape(renderer: Renderer) throws {
    let wheel = Painting {
      .fill(.rectangle($0.frame), with: .conicGradient([.black, .white], center: $0.frame.center))
    }
    let picture = try Compositor(renderer: renderer).bitmap(of: Scene(width: 41, height: 41).layers { wheel }, value: 0)
    #expect(abs(Int(picture[40, 20].red) - 64) <= 1)
    #expect(abs(Int(picture[0, 40].red) - 159) <= 1)
  }

  @Test(arguments: [Double.nan, .infinity, -.infinity, -1, 1e300], 0..<8)
  func noNumberInAUsersShapeTrapsOrHangs(bad: Double, place: Int) throws {
    let numbers = [8, 3, 0, 90, 2, 30, 1, 200].enumerated().map { $0 == place ? bad : $1 }
    let center = Point(x: 10, y: 10)
    let arc = Shape.arc(
      center: center, radius: numbers[0], thickness: numbers[1], start: numbers[2], span: numbers[3], hasRoundCaps: true
    )
    let paint = Paint.conicGradient([.red, .blue], center: center, span: numbers[7])
    let drawing = Drawing.group([.fill(arc, with: paint), .fill(arc.stroked(width: numbers[4]), with: paint)])
      .transformed(scale: Point(x: numbers[6], y: 1), rotate: numbers[5], about: center)
    let outcome = Result { try Scene(width: 20, height: 20).layers { Painting { _ in drawing } }.bitmap(value: 0) }
    if bad.isNaN { #expect(throws: RetroBarError.self) { try outcome.get() } }
  }
}
