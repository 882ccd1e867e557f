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
      var generator = RandomScene(seed: seed, wildness: 0.3)
      do {
        let (scene, compositor) = (try Scene(json: generator.document()), Compositor())
        let (value, time) = (generator.random.pick([0, 1e-9, 0.5, 1]), generator.random.pick([0, 0.7, -1e12, 1e12]))
        _ = (scene.period, scene.nextChange(after: time))
        _ = try compositor.bitmap(of: scene, value: 0.3, time: 0.4)
        _ = try compositor.bitmap(of: scene, value: value, time: time)
        if seed % 8 < 2 {
          _ = try compositor.document(
            of: scene.composition(value: value, time: time), format: seed % 2 == 0 ? .svg : .pdf)
        }
        rendered += 1
      } catch let error as RetroBarError {
        #expect(!error.description.contains("Cairo failed"), "seed \(seed)")
      }
    }
    #expect(rendered > count / 8, "too few scenes get as far as the compositor")
  }

  @Test func aWarmCompositorGivesTheBytesOfAFreshOne() throws {
    let warm = Compositor()
    var compared = 0
    for seed in 0..<count / 4 {
      var generator = RandomScene(seed: seed, wildness: 0)
      guard let scene = try? Scene(json: generator.document()) else { continue }
      for (value, time) in [(0.2, 0), (0.21, 0), (0.21, 0.3), (0.21, 0.3), (0.9, 0.35), (0, 0.35), (0.2, 0)] {
        guard let fresh = try? scene.bitmap(value: value, time: time) else { break }
        let isSame = try warm.bitmap(of: scene, value: value, time: time) == fresh
        #expect(isSame, "seed \(seed) at \(value) and \(time)")
        compared += 1
      }
    }
    #expect(compared > count)
  }

  @Test(arguments: [Double.nan, .infinity, -.infinity, 1e300, 9e6])
  func aCustomLayersBadNumberNeverReachesCairo(number: Double) {
    let (box, point) = (Rect(x: 0, y: 0, width: 9, height: 9), Point(x: number, y: 0))
    let square = Drawing.fill(.rectangle(box), with: Color.black)
    let drawings: [Drawing] = [
      .fill(.rectangle(Rect(x: number, y: 0, width: 5, height: 5)), with: Color.black),
      .fill(.polygon([point, box.center, Point(x: 1, y: 1)]), with: Color.black),
      .fill(.rectangle(box), with: Color(red: number, green: 0, blue: 0)),
      .fill(.rectangle(box), with: .gradient([.black, .white], from: point, to: box.center)),
      .fill(
        .rectangle(box), with: .gradient([.black, .white], locations: [0, number], from: box.center, to: box.center)),
      .text("a", font: Font(size: number), color: .black, in: box), .shadow(of: square, color: .black, blur: number),
      square.withOpacity(number),
    ]
    for drawing in drawings {
      expectError("layer 'mine'") { try Scene { Layer(Painting { _ in drawing }, name: "mine") }.bitmap(value: 0) }
    }
  }
}
