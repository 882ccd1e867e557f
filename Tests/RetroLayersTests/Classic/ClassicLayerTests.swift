import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct ClassicLayerTests {
  @Test(arguments: 1...10) func pixelsAgreeWithTheFormulas(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    var scene = try random.bar(theme: "classic")
    scene.cornerRadius = random.pick([nil, 0, random.number(0, 8)])
    scene.borderWidth = random.pick([0, 2, random.number(0, 6)])
    scene.progressColor = random.color(alpha: random.pick([1, 0.6]))
    scene.trackColor = random.color(alpha: random.pick([1, 0.4]))
    scene.borderColors = (0..<random.integer(1...3)).map { _ in random.color() }
    let value = seed < 3 ? random.number(0, 0.15) : random.number()
    let time = random.number(4.5, 6.2)
    let reference = try ClassicReference(scene: scene, value: value, time: time).bitmap()
    let error = try scene.bitmap(value: value, time: time).meanDifference(from: reference)
    #expect(error < 1.2)
  }

  @Test(arguments: [1, 1.5, 2, 5]) func theInnerShadowFollowsTheErrorFunction(scale: Double) throws {
    let bitmap = try Scene(height: 40, keys: "scale: \(scale)", layers: "{ kind: 'innerShadow' }").bitmap(value: 0)
    for row in 0..<bitmap.height {
      let y = (Double(row) + 0.5) / scale
      func band(from top: Double) -> Double { (erf((top + 5 - y) / 3 / sqrt(2)) - erf((top - y) / 3 / sqrt(2))) / 2 }
      #expect(abs(Double(bitmap[bitmap.width / 2, row].alpha) - 127.5 * (band(from: -4) + band(from: 41))) <= 1.5)
    }
  }

  @Test(arguments: [0.4, 0.75, 1.1, 5.25]) func theBandMovesAtConstantSpeed(time: Double) throws {
    let bitmap = try Scene(width: 203, layers: "{ kind: 'shimmer', glow: 0 }").bitmap(value: 1, time: time)
    let peak = 1.5 + 200 * (-0.5 + 2 * time.truncatingRemainder(dividingBy: 4.5) / 1.5)
    for x in 2..<201 {
      #expect(abs(Double(bitmap[x, 5].alpha) - 255 * 0.7 * max(0, 1 - abs(Double(x) + 0.5 - peak) / 100)) <= 1)
    }
  }

  @Test func theFillsEdgeMovesByFractionsOfAPixel() throws {
    let scene = try Scene(layers: "{ kind: 'progressMask' }")
    #expect(try [0.502, 0.504, 0.506].map { try scene.bitmap(value: $0)[50, 10].alpha } == [51, 102, 153])
  }

  @Test func theOutlineHasNoLightFringe() throws {
    var scene = Scene.classic
    scene.borderColors = [.black]
    scene.borderWidth = 4
    let bitmap = try scene.bitmap(value: 0.5)
    let edge = bitmap.places.map { bitmap[$0, $1] }.filter { $0.alpha > 0 && $0.alpha < 255 }
    #expect(edge.count > 40)
    #expect(edge.allSatisfy { $0.red <= 2 })
  }

  @Test(
    arguments: [0.01, 0.05, 0.5],
    ["{ kind: 'color', within: 'fill' }", "{ kind: 'color', mask: { kind: 'progressMask' } }"])
  func noFillEscapesARoundedTrack(value: Double, layer: String) throws {
    let bitmap = try Scene(width: 150, keys: "cornerRadius: 10", layers: layer).bitmap(value: value)
    let painted = bitmap.places.filter { bitmap[$0, $1].alpha > 0 }
    #expect(!painted.isEmpty)
    #expect(painted.allSatisfy { $0 >= 10 || hypot(Double($0) - 9.5, Double($1) - 9.5) < 10.71 })
  }

  @Test func aMinimumFillShowsTheLeastProgressButNotNone() throws {
    let scene = try Scene(width: 48, keys: "minimumFill: 3, borderWidth: 2", layers: "{ kind: 'progressMask' }")
    func length(at value: Double) throws -> Int {
      let bitmap = try scene.bitmap(value: value)
      return (0..<48).count { bitmap[$0, 10].alpha == 255 }
    }
    #expect(try [0, 1 / 346, 0.5].map(length) == [0, 3, 22])
  }

  @Test(arguments: Direction.allCases) func aSnappedFillEndsOnAWholePixel(direction: Direction) throws {
    let keys = "snapToPixels: true, scale: 1.3, direction: '\(direction)'"
    let bitmap = try Scene(width: 31, height: 23, keys: keys, layers: "{ kind: 'progressMask' }").bitmap(value: 0.437)
    #expect(Set(bitmap.places.map { bitmap[$0, $1].alpha }) == [0, 255])
  }
}
