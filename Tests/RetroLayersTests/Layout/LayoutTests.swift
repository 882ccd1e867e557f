import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct LayoutTests {
  private func frame(_ name: String, in scene: Scene, value: Double = 0.5) throws -> Rect {
    try #require(scene.resolvedLayers(value: value).first { $0.name == name }).frame
  }

  /// The top and the height of a layer of a header that is 200 wide, at a scroll offset.
  private func span(_ name: String, of header: String = "stretchy", offset: Double) throws -> [Double] {
    let scene = try Scene(contentsOfFile: fixture("layout/\(header)-header.json"))
    let frame = try frame(name, in: scene, value: (offset + 60) / 240)
    return [frame.y, frame.height].map { ($0 * 1e6).rounded() / 1e6 }
  }

  @Test(arguments: [-60.0, -12, 0, 30, 135, 180])
  func theHeaderGrowsWhenPulledAndScrollsAwayWhole(offset: Double) throws {
    #expect(try span("slot", offset: offset) == [-offset, 140])
    #expect(try span("picture", offset: offset) == (offset < 0 ? [0, 140 - offset] : [-offset, 140]))
    #expect(try span("backing", offset: offset) == [140 - offset, 160 + offset])
    #expect(try span("text", offset: offset).reduce(0, +) == min(296 - offset, 280))
    #expect(try span("status", offset: offset) == [min(0, 126 - offset), 14])
  }

  @Test(arguments: [-60.0, 0, 30, 135, 180])
  func withoutItsHeightPinTheHeaderShrinks(offset: Double) throws {
    #expect(try span("picture", of: "parallax", offset: offset) == [min(0, 140 - offset), max(0, 140 - offset)])
  }

  @Test func aLabelRidesTheTipInsideTheTrack() throws {
    let scene = try Scene(contentsOfFile: fixture("labels/rides-the-tip.json"))
    #expect(try [0, 0.1, 0.5, 1].map { try frame("tip", in: scene, value: $0).maxX } == [45, 45, 119, 239])
  }

  @Test func aLayerWithoutPinsFillsItsParent() throws {
    let scene = try Scene(layers: "{ kind: 'group', inset: [1, 2, 3, 4], layers: [{ kind: 'color', name: 'child' }] }")
    #expect(try frame("child", in: scene) == Rect(x: 4, y: 1, width: 94, height: 16))
  }

  @Test func theLowerPriorityGivesWayOnlyAsFarAsItMust() throws {
    let pins = [
      Pin(.width, constant: 90, priority: 250), Pin(.centerX, constant: 20, priority: 750), Pin(.right, .atMost),
    ]
    let scene = Scene(size: Size(width: 100, height: 20)) { Layer(name: "box", pins: pins) }
    #expect(try frame("box", in: scene) == Rect(x: 40, y: 0, width: 60, height: 20))
  }

  @Test func aPinCanReferToALaterLayerInAnotherBranch() throws {
    let scene = Scene {
      Layer(name: "first", pins: [Pin(.width, to: .layer(named: "Deep"), .height, multiplier: 3, constant: 1)])
      Layer { Layer(name: "deep", pins: [Pin(.height, constant: 7)]) }
    }
    #expect(try frame("first", in: scene).width == 22)
  }

  @Test func conflictsAndCyclesNameTheirLayers() {
    let crowded = Scene {
      Layer(name: "anchor")
      Layer(name: "box", pins: [Pin(.left), Pin(.right, to: .layer(named: "anchor")), Pin(.width, constant: 5)])
    }
    expectError("'box'", "'anchor'", "conflict") { try crowded.bitmap(value: 0) }
    let circular = Scene {
      Layer(name: "a", pins: [Pin(.left, to: .layer(named: "b"))])
      Layer(name: "b", pins: [Pin(.right, to: .layer(named: "a"))])
    }
    expectError("'a' → 'b' → 'a'") { try circular.bitmap(value: 0) }
    expectError("did you mean 'track'") { try Scene(layers: "{ kind: 'color', within: 'trakc' }") }
    expectError("used twice") { try Scene(layers: "{ kind: 'color', name: 'a' }, { kind: 'color', name: 'A' }") }
  }
}
