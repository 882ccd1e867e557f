import RetroImages
import RetroProgressBar
import Testing

@testable import TestSupport

struct PaletteMixerTests {
  private typealias Entry = (pixel: UInt32, levels: SIMD3<Double>, place: SIMD3<Double>)

  private func entry(_ pixel: UInt32) -> Entry {
    let levels = SIMD3([16, 8, 0].map { Double(pixel >> $0 & 255) / Double(pixel >> 24) })
    return (pixel, levels, ColorSpace.oklab(fromSRGB: levels))
  }

  private func distance(_ first: SIMD3<Double>, _ second: SIMD3<Double>) -> Double {
    ((first - second) * (first - second)).sum()
  }

  /// The search as released goldens have it, with every cost worked out in full.
  private func plainSearch(for wanted: Entry, among entries: [Entry]) -> [UInt32] {
    let near = Array(entries.sorted { distance($0.place, wanted.place) < distance($1.place, wanted.place) }.prefix(16))
    let error = (near[0].levels - wanted.levels) * 255
    guard max(error.max(), -error.min()) > 1.01 else { return Array(repeating: near[0].pixel, count: 16) }
    let specks = near.map { distance($0.place * [1, 2, 2], wanted.place * [1, 2, 2]) }
    var best: (mix: [Int], cost: Double) = ([], .infinity)
    func consider(_ mix: [Int]) {
      let mean = mix.reduce(SIMD3<Double>.zero) { $0 + near[$1].levels } / 16
      let spread = mix.reduce(0) { $0 + specks[$1] } / 16
      let cost = distance(ColorSpace.oklab(fromSRGB: mean), wanted.place).squareRoot() + spread.squareRoot() / 4
      if cost < best.cost { best = (mix, cost) }
    }
    for first in near.indices.prefix(6) {
      for second in first..<near.count {
        let run = near[second].levels - near[first].levels
        let share = 16 * ((wanted.levels - near[first].levels) * run).sum() / max((run * run).sum(), 1e-9)
        consider((0..<16).map { Double($0) < 16 - share.rounded() ? first : second })
      }
    }
    for _ in 0..<8 {
      let mix = best.mix
      for slot in mix.indices where mix.firstIndex(of: mix[slot]) == slot {
        for other in near.indices { consider(mix[..<slot] + [other] + mix[(slot + 1)...]) }
      }
      if best.mix == mix { break }
    }
    return best.mix.map { near[$0] }.sorted { $0.place.x < $1.place.x }.map(\.pixel)
  }

  @Test(arguments: Scene.Palette.names + ["greys"]) func theQuickSearchFindsWhatThePlainOneDoes(name: String) throws {
    let greys = try Scene.Palette((0..<32).map { Color(hex: $0 * 0x080808) })
    let table = try (name == "greys" ? greys : Scene.Palette(named: name)).table
    let entries = table.colors.map { entry($0.swappingRedAndBlue) }
    var mixer = PaletteMixer(table)
    var random = SeededRandom(seed: 7)
    for turn in 0..<30 {
      let alpha: UInt32 = turn % 3 == 0 ? random.pick(Array(128...255)) : 255
      let pixel = (0..<3).reduce(alpha) { word, _ in word << 8 | random.pick(Array(0...alpha)) }
      let found = mixer.sixteen(for: pixel)
      #expect(found.indices.map { found[$0] } == plainSearch(for: entry(pixel), among: entries))
    }
  }
}
