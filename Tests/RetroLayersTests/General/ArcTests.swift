import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct ArcTests {
  private func ring(_ keys: String, scene: String = "") throws -> Scene {
    try Scene(width: 100, height: 100, keys: scene, layers: "{ kind: 'arc', \(keys) }")
  }

  private func pixel(of bitmap: Bitmap, at degrees: Double, radius: Double = 45) -> Bitmap.Pixel {
    bitmap[Int(50 + radius * sin(degrees * .pi / 180)), Int(50 - radius * cos(degrees * .pi / 180))]
  }

  /// Each pixel against 233 samples of the shape in polar coordinates.
  @Test(arguments: 0..<16) func edgesMatchGeometryWorkedOutApart(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let start = random.number(-360, 360)
    let span = random.pick([360, -360, random.number(-300, 300)])
    let value = random.number(0.3, 1)
    let thickness = seed % 4 == 0 ? 16 : random.number(2, 6)
    let isRound = seed % 2 == 1
    let keys = "start: \(start), span: \(span), thickness: \(thickness), caps: '\(isRound ? "round" : "butt")'"
    let bitmap = try Scene(width: 32, height: 32, layers: "{ kind: 'arc', \(keys) }").bitmap(value: value)
    let middle = 16 - thickness / 2
    let sweep = abs(span) * value * .pi / 180
    let cap = isRound ? asin(thickness / 2 / middle) : 0
    func contains(x: Double, y: Double) -> Bool {
      let radius = hypot(x, y)
      let turned = (atan2(x, -y) - start * .pi / 180) * (span < 0 ? -1 : 1)
      let angle = turned - (turned / 2 / .pi).rounded(.down) * 2 * .pi
      let inCaps = [cap, sweep - cap].map {
        radius * radius + middle * middle - 2 * radius * middle * cos(angle - $0) < thickness * thickness / 4
      }
      guard sweep >= 2 * cap else { return inCaps == [true, true] }
      return abs(radius - middle) < thickness / 2 && angle >= cap && angle <= sweep - cap
        || isRound && inCaps.contains(true)
    }
    let errors = bitmap.places.filter { abs(hypot(Double($0) - 15.5, Double($1) - 15.5) - middle) < thickness / 2 + 1 }
      .map { x, y in
        let count = (0..<233).count {
          contains(
            x: Double(x - 16) + (Double($0) + 0.5) / 233, y: Double(y - 16) + (Double($0 * 144 % 233) + 0.5) / 233)
        }
        return abs(Double(bitmap[x, y].alpha) - 255 * Double(count) / 233)
      }
    #expect(try #require(errors.max()) < 9)
  }

  @Test func anEmptyRingHasNoDotANearlyFullOneAGapAndAFullOneNoSeam() throws {
    let scene = try ring("thickness: 10, caps: 'round'")
    #expect(try scene.bitmap(value: 0).coverage == 0 && pixel(of: scene.bitmap(value: 0.98), at: -3.6).alpha == 0)
    let full = try scene.bitmap(value: 1)
    #expect(
      (0..<720).allSatisfy { pixel(of: full, at: Double($0) / 2).alpha == 255 } && abs(full.coverage - 900 * .pi) < 1)
  }

  @Test func aSixteenthIsTwentyTwoAndAHalfDegrees() throws {
    #expect(try abs(ring("thickness: null").bitmap(value: 1 / 16).coverage / (2500 * .pi) * 360 - 22.5) < 0.02)
  }

  @Test func capsHaveTheArcsAlphaAndTheStartKeepsItsColor() throws {
    #expect(
      try ring("thickness: 10, caps: 'round', colors: ['#f008']").bitmap(value: 0.97).colors.map(\.alpha).max() == 0x88)
    let bitmap = try ring("thickness: 10, caps: 'round', colors: ['red', 'blue']").bitmap(value: 0.99)
    #expect(
      pixel(of: bitmap, at: 2).red > 250 && pixel(of: bitmap, at: -8).blue > 245
        && abs(Int(pixel(of: bitmap, at: 90).blue) - 64) <= 1)
  }

  @Test func segmentsShareTheSpanAndAMarqueeTravelsRound() throws {
    let segments = try ring("segments: 4, gap: 20").bitmap(value: 0.5)
    #expect([5, 45, 90, 135, 180, 225].map { pixel(of: segments, at: $0).alpha } == [0, 255, 0, 255, 0, 0])
    let marquee = try ring("", scene: "indeterminate: true, marqueeWidth: 0.25, marqueePeriod: 2").bitmap(
      value: 0, time: 1.75)
    #expect([-50, -40, 40, 50].map { pixel(of: marquee, at: $0).alpha } == [0, 255, 255, 0])
  }

  @Test(arguments: [("right", 45.0), ("left", -45), ("up", -45), ("down", 225)])
  func anArcMirrorsAndTurnsWithTheBar(direction: String, lit: Double) throws {
    let bitmap = try ring("", scene: "direction: '\(direction)'").bitmap(value: 0.25)
    #expect([0, 90, 180, 270].map { pixel(of: bitmap, at: lit + $0).alpha } == [255, 0, 0, 0])
  }

  @Test(arguments: ["", "caps: 'round',", "caps: 'round', span: -270,", "segments: 5, gap: 9, caps: 'round',"])
  func noHaloOfTheTrackShowsRoundTheValue(keys: String) throws {
    let scene = try ring(keys + "colors: ['white'], trackColor: 'black'", scene: "background: 'white'")
    #expect(try scene.bitmap(value: 1).colors.map(\.channels) == [[255, 255, 255, 255]])
    let half = try scene.bitmap(value: 0.6)
    let litSide = keys.contains("span") ? 0..<48 : 56..<100
    #expect(half.places.filter { litSide.contains($0.x) && $0.y < 70 }.allSatisfy { half[$0, $1].red == 255 })
    #expect(half.colors.contains { $0.red == 0 })
  }

  @Test(arguments: ["", "caps: 'round', span: 200,", "thickness: null,"], [0, 0.01, 0.4, 0.99])
  func theValueAndItsTrackMakeOneOutline(keys: String, value: Double) throws {
    let both = try ring(keys + "colors: ['black'], trackColor: 'black'").bitmap(value: value)
    try expectAlike(both, ring(keys + "colors: ['black']").bitmap(value: 1), within: 1)
  }

  @Test func theTrackDoesNotShowThroughATranslucentValue() throws {
    let bitmap = try ring("caps: 'round', thickness: 10, colors: ['#ff000080'], trackColor: 'blue'").bitmap(value: 0.25)
    #expect([4, 45, 86].map { pixel(of: bitmap, at: $0).channels } == Array(repeating: [255, 0, 0, 128], count: 3))
    #expect(pixel(of: bitmap, at: 95).channels == [0, 0, 255, 255])
  }

  @Test func movingTheTipRepaintsOnlyThere() throws {
    let bar = RetroProgressBar(scene: try ring("caps: 'round'"))
    try bar.setValue(0.6)
    _ = try bar.bitmap()
    try bar.setValue(0.61)
    #expect(try (1...400).contains(bar.changedRect().area))
  }

  @Test func aRadialGradientReachesAnEllipseOfTheFramesSize() throws {
    let bitmap = try Scene(
      height: 40, layers: "{ kind: 'gradient', shape: 'radial', center: [0.3, 0.5], colors: ['black', 'white'] }"
    ).bitmap(value: 0)
    #expect(
      bitmap.places.allSatisfy {
        abs(Double(bitmap[$0, $1].red) - 255 * min(hypot((Double($0) - 29.5) / 50, (Double($1) - 19.5) / 20), 1))
          <= 0.51
      })
  }
}
