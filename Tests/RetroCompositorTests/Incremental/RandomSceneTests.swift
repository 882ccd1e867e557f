import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct RandomSceneTests {
  /// For a long run, set `RETROBAR_RANDOM_CASES`.
  private let count = ProcessInfo.processInfo.environment["RETROBAR_RANDOM_CASES"].flatMap { Int($0) } ?? 400

  @Test(arguments: [0, 1]) func anExtremeSceneRendersOrThrows(half: Int) throws {
    var rendered = 0
    for seed in stride(from: half, to: count, by: 2) {
      var generator = try RandomScene(seed: seed, wildness: seed % 3 == 0 ? 0.3 : 0.1)
      do {
        let scene = try generator.scene()
        let compositor = Compositor()
        let value = generator.random.pick([0, 1e-9, 0.5, 1])
        let time = generator.random.pick([0, 0.7, -1e12, 1e12])
        _ = (scene.period, scene.warnings())
        _ = try compositor.bitmap(of: scene, value: 0.3, time: 0.4)
        _ = try compositor.bitmap(of: scene, value: value, time: time)
        if seed % 8 < 2 {
          _ = try compositor.document(
            of: scene.composition(at: Moment(value: value, time: time)), format: seed % 2 == 0 ? .svg : .pdf)
        }
        rendered += 1
      } catch let error as RetroBarError {
        #expect(!error.description.contains("Cairo failed"), "seed \(seed)")
      }
    }
    #expect(rendered > count / 8, "too few scenes get as far as the compositor")
  }

  @Test func aWarmCompositorGivesTheBytesOfAFreshOneAndKnowsWhatChanged() throws {
    let warm = Compositor()
    var compared: Int = 0
    var previous: Bitmap? = nil
    for (seed, scene) in try RandomScene.drawable(0..<count / 2) {
      for (value, time) in [(0.2, 0), (0.21, 0), (0.21, 0.3), (0.21, 0.3), (0.9, 0.35), (1, 0.4), (0, 0.35), (0.2, 0)] {
        guard let fresh = try? scene.bitmap(value: value, time: time) else { break }
        let composition = try warm.evaluator(for: scene).composition(at: Moment(value: value, time: time))
        let damage = try warm.damage(showing: composition)
        let isSame = try warm.bitmap(of: composition) == fresh
        #expect(isSame, "seed \(seed) at \(value) and \(time)")
        let changed = previous.flatMap { $0.bounds == fresh.bounds ? fresh.changedRect(from: $0) : nil } ?? fresh.bounds
        #expect(damage.contains(changed), "seed \(seed) at \(value) and \(time)")
        compared = compared + 1
        previous = fresh
      }
    }
    #expect(compared > 2 * count)
  }

  @Test func theScenesThatAreDrawnHaveTransformsPathsAndCopies() throws {
    let documents = try RandomScene.drawable(0..<200).map { try $0.scene.json() }
    let keys =
      "frame transform rotate pivot move copies stride shares of d viewBox traces evenOdd tint rounds digits "
      + "from byState decimalMark"
    for key in keys.split(separator: " ") { #expect(documents.contains { $0.contains("\"\(key)\":") }, "\(key)") }
  }

  @Test func aPrintedSceneDrawsTheSameBytes() throws {
    var compared = 0
    for (seed, scene) in try RandomScene.drawable(0..<count / 4) {
      let copy = try Scene(json: scene.json(), registry: RandomScene.registry)
      guard let original = try? scene.bitmap(value: 0.4, time: 0.6) else { continue }
      let isSame = try copy.bitmap(value: 0.4, time: 0.6) == original
      #expect(isSame && copy.period == scene.period, "seed \(seed)")
      compared += 1
    }
    #expect(compared > count / 8)
  }

  @Test func nothingChangesBeforeTheNextChange() throws {
    var slept = 0
    for (seed, scene) in try RandomScene.drawable(0..<count / 2) {
      let next = (try? SceneEvaluator(scene).nextChange(after: Moment(value: 0.4, time: 0.11))) ?? 100
      guard next > 0.111, let now = try? scene.bitmap(value: 0.4, time: 0.11) else { continue }
      let isSame = try scene.bitmap(value: 0.4, time: next - 1e-4) == now
      #expect(isSame, "seed \(seed)")
      slept += 1
    }
    #expect(slept > count / 50)
  }

  @Test(arguments: [Double.nan, .infinity, -.infinity, 1e300, 9e6])
  func aCustomLayersBadNumberNeverReachesCairo(number: Double) {
    let box = Rect(x: 0, y: 0, width: 9, height: 9)
    let point = Point(x: number, y: 0)
    let square = Drawing.fill(.rectangle(box), with: Color.black)
    let drawings: [Drawing] = [
      .fill(.rectangle(Rect(x: number, y: 0, width: 5, height: 5)), with: Color.black),
      .fill(.polygon([point, box.center, Point(x: 1, y: 1)]), with: Color.black),
      .fill(.rectangle(box), with: Color(red: number, green: 0, blue: 0)),
      .fill(.rectangle(box), with: .gradient([.black, .white], from: point, to: box.center)),
      .fill(
        .rectangle(box), with: .gradient([.black, .white], locations: [0, number], from: box.center, to: box.center)),
      .text("a", font: Font(size: number), color: .black, in: box), .shadow(of: square, color: .black, blur: number),
      square.withOpacity(number), .fill(.path { $0.addArc(center: box.center, radius: number) }, with: Color.black),
      .fill(.path { $0.addCurve(to: box.center, control1: point, control2: point) }, with: Color.black),
      .fill(.rectangle(box), with: .radialGradient([.black, .white], in: Rect(x: number, y: 0, width: 5, height: 5))),
    ]
    for drawing in drawings {
      expectError("layer 'mine'") { try Scene { Layer(Painting { _ in drawing }, name: "mine") }.bitmap(value: 0) }
    }
  }
}
