import RetroSupport

/// Finds the palette colour nearest to a colour, or the mix of sixteen palette colours that dithers it best.
///
/// Pixels are in Cairo's format: premultiplied, with blue in the lowest byte.
package struct PaletteMixer {
  private typealias Triple = ColorSpace.Triple

  private struct Entry {
    let pixel: UInt32
    /// Red, green and blue, from 0 to 1.
    let levels: Triple
    /// The same colour in Oklab.
    let place: Triple
    /// The three bytes, 16 bits apart, so that one addition sums the channels of several colours.
    let lanes: UInt64
    /// Squared Oklab distances from the wanted colour. `speck` doubles the two chroma axes, and measures how much this
    /// entry would stand out in a dither.
    var distance: Double = 0
    var speck: Double = 0
  }

  /// Sixteen indices into `candidates`, with the sums of those candidates' `lanes` and `speck` values.
  private struct Mix {
    var slots: SIMD16<UInt8>
    var lanes: UInt64
    var specks: Double
  }

  /// The tolerance for comparing estimated costs. An estimate is off only by rounding, which is far less than this.
  private static let doubt: Double = 1e-9

  private let entries: [Entry]
  /// A direct-mapped cache of the mean Oklab colours of recent mixes. Similar colours try the same mixes.
  private var means: [(lanes: UInt64, place: Triple)] = []

  // The state of the search for one colour.
  private var wanted: Entry
  private var candidates: [Entry] = []
  private var best: Mix = Mix(slots: .zero, lanes: 0, specks: 0)
  private var bestEstimate: Double = .infinity

  package init(_ table: ColorTable) {
    entries = table.colors.map { Self.entry(for: $0.byteSwapped >> 8 | 0xFF00_0000) }
    wanted = Self.entry(for: 0)
  }

  /// The colour that is nearest in Oklab.
  package mutating func nearest(to pixel: UInt32) -> UInt32 {
    findCandidates(for: pixel, count: 1)
    return candidates[0].pixel
  }

  /// The sixteen colours that make up `pixel` best, darkest first.
  package mutating func sixteen(for pixel: UInt32) -> SIMD16<UInt32> {
    findCandidates(for: pixel, count: 16)
    // Premultiplying can move a translucent palette colour by up to a level, which must not cause dithering.
    let error = (candidates[0].levels - wanted.levels) * 255
    guard max(error.max(), -error.min()) > 1.01 else { return SIMD16(repeating: candidates[0].pixel) }
    if means.isEmpty { means = Array(repeating: (.max, .zero), count: 1 << 13) }
    bestEstimate = .infinity
    considerPairs()
    for _ in 0..<8 {
      let before = best
      considerExchanges(in: before)
      if best.slots == before.slots { break }
    }
    return darkestFirst(best.slots)
  }

  /// Finds the `count` nearest entries, nearest first. In a tie, the earlier entry comes first.
  private mutating func findCandidates(for pixel: UInt32, count: Int) {
    wanted = Self.entry(for: pixel)
    candidates.removeAll(keepingCapacity: true)
    for var entry in entries {
      entry.distance = Self.distance(entry.place, wanted.place)
      if candidates.count == count {
        guard entry.distance < candidates[count - 1].distance else { continue }
        candidates.removeLast()
      }
      entry.speck = Self.distance(entry.place * Triple(1, 2, 2), wanted.place * Triple(1, 2, 2))
      candidates.insert(entry, at: candidates.countOfPrefix { $0.distance <= entry.distance })
    }
  }

  /// Tries mixes of two candidates, each pair in the proportion that comes nearest to the wanted colour.
  private mutating func considerPairs() {
    for firstIndex in 0..<min(6, candidates.count) {
      let first = candidates[firstIndex]
      for secondIndex in firstIndex..<candidates.count {
        let second = candidates[secondIndex]
        let run = second.levels - first.levels
        let fraction = 16 * ((wanted.levels - first.levels) * run).sum() / max((run * run).sum(), 1e-9)
        let seconds = Int(fraction.clamped(to: 0...16).rounded())
        let firsts = 16 - seconds
        let lanes = first.lanes * UInt64(firsts) + second.lanes * UInt64(seconds)
        consider(lanes: lanes, specks: first.speck * Double(firsts) + second.speck * Double(seconds)) {
          var slots = SIMD16(repeating: UInt8(firstIndex))
          for slot in firsts..<16 { slots[slot] = UInt8(secondIndex) }
          return slots
        }
      }
    }
  }

  /// Tries every mix that differs from `mix` in one of its sixteen pixels.
  private mutating func considerExchanges(in mix: Mix) {
    var tried: UInt16 = 0
    for slot in 0..<16 where tried & 1 << mix.slots[slot] == 0 {
      tried |= 1 << mix.slots[slot]
      let old = candidates[Int(mix.slots[slot])]
      for index in 0..<candidates.count {
        let new = candidates[index]
        consider(lanes: mix.lanes - old.lanes + new.lanes, specks: mix.specks - old.speck + new.speck) {
          var slots = mix.slots
          slots[slot] = UInt8(index)
          return slots
        }
      }
    }
  }

  /// Adopts a mix that costs less than the best. The cost is estimated from sums, and computed in full for a near tie.
  @inline(__always)
  private mutating func consider(lanes: UInt64, specks: Double, slots: () -> SIMD16<UInt8>) {
    let penalty = (specks / 16).squareRoot() / 4
    guard penalty < bestEstimate + Self.doubt else { return }
    let estimate = Self.distance(placeOfMean(lanes), wanted.place).squareRoot() + penalty
    guard estimate < bestEstimate + Self.doubt else { return }
    let slots = slots()
    guard estimate < bestEstimate - Self.doubt || slots != best.slots && cost(of: slots) < cost(of: best.slots)
    else { return }
    best = Mix(slots: slots, lanes: lanes, specks: specks)
    bestEstimate = estimate
  }

  /// The error of the mix's mean colour, plus a penalty for each pixel's own error, as distant colours show as specks.
  private func cost(of slots: SIMD16<UInt8>) -> Double {
    var levels = Triple.zero
    var specks = 0.0
    for slot in 0..<16 {
      levels += candidates[Int(slots[slot])].levels
      specks += candidates[Int(slots[slot])].speck
    }
    let miss = Self.distance(ColorSpace.oklab(fromSRGB: levels / 16), wanted.place)
    return miss.squareRoot() + (specks / 16).squareRoot() / 4
  }

  @inline(__always)
  private mutating func placeOfMean(_ lanes: UInt64) -> Triple {
    let slot = Int((lanes &* 0x9E37_79B9_7F4A_7C15) >> 51)
    if means[slot].lanes != lanes {
      let sums = Triple(Double(lanes >> 32), Double(lanes >> 16 & 0xFFFF), Double(lanes & 0xFFFF))
      means[slot] = (lanes, ColorSpace.oklab(fromSRGB: sums / (16 * 255)))
    }
    return means[slot].place
  }

  /// An insertion sort, which needs no array.
  private func darkestFirst(_ slots: SIMD16<UInt8>) -> SIMD16<UInt32> {
    var order = slots
    for slot in 1..<16 {
      var place = slot
      while place > 0, candidates[Int(slots[slot])].place.x < candidates[Int(order[place - 1])].place.x {
        order[place] = order[place - 1]
        place -= 1
      }
      order[place] = slots[slot]
    }
    var pixels = SIMD16<UInt32>()
    for slot in 0..<16 { pixels[slot] = candidates[Int(order[slot])].pixel }
    return pixels
  }

  private static func entry(for pixel: UInt32) -> Entry {
    let red = pixel >> 16 & 255
    let green = pixel >> 8 & 255
    let blue = pixel & 255
    let levels = Triple(Double(red), Double(green), Double(blue)) / Double(max(pixel >> 24, 1))
    return Entry(
      pixel: pixel, levels: levels, place: ColorSpace.oklab(fromSRGB: levels),
      lanes: UInt64(red) << 32 | UInt64(green) << 16 | UInt64(blue))
  }

  private static func distance(_ first: Triple, _ second: Triple) -> Double {
    ((first - second) * (first - second)).sum()
  }
}
