import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct CopiesTests {
  @Test func copiesOfALongPathAreRefusedBeforeTheyArePainted() throws {
    let data = "M0 0" + String(repeating: "l1 1l1-1", count: 300)
    expectError("400000 segments") {
      try Scene(layers: "{ kind: 'path', d: '\(data)', copies: { count: 1000, rotate: 1 } }").bitmap(value: 0)
    }
  }

  /// Five cells of 10 points, 20 apart.
  private func row(_ layers: String, scene: String = "") throws -> Scene {
    let copies = "copies: { count: 5, move: [5, 0], stride: [1.5, 0], shares: true }"
    return try Scene(
      height: 1, keys: scene, layers: "{ kind: 'group', frame: [0, 0, 10, 1], \(copies), layers: [\(layers)] }")
  }

  private func cells(of scene: Scene, value: Double, time: Double = 0) throws -> [Int] {
    let bitmap = try scene.bitmap(value: value, time: time)
    return (0..<5).map { cell in (0..<20).count { bitmap[20 * cell + $0, 0].alpha > 127 } }
  }

  @Test func copiesTurnAboutTheirParentAndThenMove() throws {
    let tick = "{ kind: 'color', frame: [9, 0, 2, 4], copies: { count: 3, rotate: 90, move: [1, 0] } }"
    let bitmap = try Scene(width: 40, height: 40, layers: "{ kind: 'group', inset: 10, layers: [\(tick)] }").bitmap(
      value: 0)
    #expect(bitmap.coverage == 24)
    #expect(bitmap.extent() == PixelRect(x: 19, y: 10, width: 12, height: 20))
    #expect([(19, 10), (27, 19), (22, 26)].allSatisfy { bitmap[$0, $1].alpha == 255 })
  }

  @Test(arguments: ["within: 'fill'", "mask: { kind: 'progressMask' }", "pins: [{ anchor: 'right', to: 'fill' }]"])
  func sharingCopiesFillInTurn(keys: String) throws {
    let scene = try row("{ kind: 'color', \(keys) }", scene: "exactFill: true")
    #expect(try cells(of: scene, value: 0) == [0, 0, 0, 0, 0])
    #expect(try cells(of: scene, value: 0.5) == [10, 10, 5, 0, 0])
    #expect(try cells(of: scene, value: Double(Float(0.6))) == [10, 10, 10, 0, 0])
    #expect(try cells(of: scene, value: 0.9999) == [10, 10, 10, 10, 9])
  }

  @Test func stopsReadTheShareUnlessTheyNameTheBar() throws {
    let whole = try row("{ kind: 'color', opacity: { byValue: [[0, 0], [1, 1]], curve: 'hold' } }")
    #expect(try cells(of: whole, value: 0.59) == [10, 10, 0, 0, 0])
    let all = try row("{ kind: 'color', opacity: { byValue: [[0, 0], [0.5, 1]], curve: 'hold', of: 'bar' } }")
    #expect(try cells(of: all, value: 0.59) == [10, 10, 10, 10, 10])
  }

  @Test func aNameWithinACopyIsThatCopysLayer() throws {
    let scene = try row("{ kind: 'group', name: 'part', within: 'fill' }, { kind: 'color', within: 'part' }")
    #expect(try cells(of: scene, value: 0.5) == [10, 10, 5, 0, 0])
    #expect(try scene.resolvedLayers(value: 0.1).map(\.frame.width) == [10, 5, 5])
  }

  @Test func copiesWithinCopiesShareTheirParentsShare() throws {
    let halves = "frame: [0, 0, 4, 1], copies: { count: 2, move: [5, 0], shares: true }"
    let scene = try row("{ kind: 'group', \(halves), layers: [{ kind: 'color', within: 'fill' }] }")
    #expect(try cells(of: scene, value: 0.35) == [8, 6, 0, 0, 0])
  }

  @Test func theMarqueePassesThroughTheCopies() throws {
    let scene = try row(
      "{ kind: 'color', within: 'fill' }", scene: "indeterminate: true, marqueeWidth: 0.2, marqueePeriod: 1.2")
    #expect(try cells(of: scene, value: 0, time: 0.3) == [0, 5, 5, 0, 0])
  }

  @Test func copiesHaveLimits() {
    expectError("count", "1000") { try Scene(layers: "{ kind: 'color', copies: { count: 1001 } }") }
    expectError("limit of 10000 layers") {
      try Scene(
        layers: "{ kind: 'group', copies: { count: 100 }, layers: [{ kind: 'color', copies: { count: 100 } }] }")
    }
    expectError("'count' cannot be keyed") {
      try Scene(layers: "{ kind: 'color', copies: { count: { byValue: [[0, 1]] } } }")
    }
  }

  @Test func aPlaneOfOneLayerHoldsAllItsCopiesAndKnowsWhatTheyRead() throws {
    let plane = try SceneEvaluator(row("{ kind: 'color', color: 'red' }, { kind: 'color', within: 'fill' }")).showing(
      contents: [
        2
      ])
    let bitmap = try Compositor().bitmap(of: plane.composition(at: Moment(value: 0.5, time: 0)))
    #expect(bitmap.coverage == 25)
    #expect(plane.inputs == .value)
  }
}
