import RetroLayers

/// The last step for a scene with a palette or a zoom. A pixel's result depends on its colour and place alone.
final class PixelArt {
  let surface: Surface
  private let zoom: Int
  private let mixer: PaletteMixer?

  init(_ raster: Composition.Raster) throws {
    (surface, zoom) = (try Surface(.color, rect: raster.finishedBounds), raster.zoom)
    mixer = raster.palette.map { PaletteMixer($0.table, dithers: raster.dithers) }
  }

  func convert(_ rect: PixelRect, of painted: Surface) {
    let zoomed = rect.scaled(by: zoom)
    for y in rect.y..<rect.maxY {
      let (source, row) = (painted.words(x: rect.x, y: y), surface.words(x: zoomed.x, y: y * zoom))
      if let mixer {
        mixer.convert(source, count: rect.width, x: rect.x, y: y, to: row)
      } else {
        row.update(from: source, count: rect.width)
      }
      guard zoom > 1 else { continue }
      for x in (0..<rect.width).reversed() { (row + x * zoom).update(repeating: row[x], count: zoom) }
      for copy in 1..<zoom { surface.words(x: zoomed.x, y: y * zoom + copy).update(from: row, count: zoomed.width) }
    }
  }
}

/// Finds, for each colour, the sixteen of a palette that stand for it in a 4 × 4 square.
private final class PaletteMixer {
  private typealias Entry = (word: UInt32, levels: SIMD3<Double>, place: SIMD3<Double>)

  private let entries: [Entry]
  private let dithers: Bool
  /// The colours that were met last, by their hash. Clear is 0, and so already in place.
  private var known: [(pixel: UInt32, mix: SIMD16<UInt32>)] = Array(repeating: (0, .zero), count: 1 << 12)

  init(_ table: ColorTable, dithers: Bool) {
    self.dithers = dithers
    entries = table.colors.map { color in
      let levels = Self.levels(of: color.swappingRedAndBlue)
      return (color.swappingRedAndBlue, levels, ColorSpace.oklab(fromSRGB: levels))
    }
  }

  func convert(_ source: UnsafePointer<UInt32>, count: Int, x: Int, y: Int, to row: UnsafeMutablePointer<UInt32>) {
    var start = 0
    while start < count {
      let pixel = source[start]
      let slot = Int((pixel &* 0x9E37_79B1) >> 20)
      if known[slot].pixel != pixel { known[slot] = (pixel, mix(for: pixel)) }
      let mix = known[slot].mix
      repeat {
        row[start] = mix[(y & 3) << 2 | (x &+ start) & 3]
        start &+= 1
      } while start < count && source[start] == pixel
    }
  }

  private func mix(for pixel: UInt32) -> SIMD16<UInt32> {
    guard pixel >> 24 >= 128 else { return .zero }
    let levels = Self.levels(of: pixel)
    let place = ColorSpace.oklab(fromSRGB: levels)
    let nearest = entries.map { (entry: $0, distance: Self.distance($0.place, place)) }.sorted {
      $0.distance < $1.distance
    }.prefix(16)
    // Premultiplying a translucent colour of the palette rounds it by up to a level.
    let error = (nearest[0].entry.levels - levels) * 255
    guard dithers, max(error.max(), -error.min()) > 1.01 else { return SIMD16(repeating: nearest[0].entry.word) }
    let chosen = Self.sixteen(of: nearest.map(\.entry), for: levels, at: place).sorted { $0.place.x < $1.place.x }
    return SIMD16((0..<16).map { chosen[bayerRank(x: $0 & 3, y: $0 >> 2)].word })
  }

  /// The best mix of two colours, and then any exchange of one pixel that improves it.
  private static func sixteen(of candidates: [Entry], for levels: SIMD3<Double>, at place: SIMD3<Double>) -> [Entry] {
    typealias Mix = [Int]
    // How far the mean is off, and a little for how far each pixel is, or far colours would show as specks. Those of
    // another hue show most.
    func cost(_ mix: Mix) -> Double {
      let mean = mix.reduce(SIMD3<Double>.zero) { $0 + candidates[$1].levels } / 16
      let spread = mix.reduce(0) { $0 + distance(candidates[$1].place * [1, 2, 2], place * [1, 2, 2]) } / 16
      return distance(ColorSpace.oklab(fromSRGB: mean), place).squareRoot() + spread.squareRoot() / 4
    }
    var best = (mix: Mix(repeating: 0, count: 16), cost: Double.infinity)
    func consider(_ mix: Mix) { if case let own = cost(mix), own < best.cost { best = (mix, own) } }
    for first in candidates.indices.prefix(6) {
      for second in first..<candidates.count {
        let run = candidates[second].levels - candidates[first].levels
        let count = Int(
          (16 * ((levels - candidates[first].levels) * run).sum() / max((run * run).sum(), 1e-9)).rounded().clamped(
            to: 0...16))
        consider((0..<16).map { $0 < 16 - count ? first : second })
      }
    }
    for _ in 0..<8 {
      let mix = best.mix
      for slot in mix.indices where mix.firstIndex(of: mix[slot]) == slot {
        for other in candidates.indices { consider(mix[..<slot] + [other] + mix[(slot + 1)...]) }
      }
      if best.mix == mix { break }
    }
    return best.mix.map { candidates[$0] }
  }

  private static func levels(of pixel: UInt32) -> SIMD3<Double> {
    let color = Color(pixel: pixel)
    return SIMD3(color.red, color.green, color.blue)
  }

  private static func distance(_ first: SIMD3<Double>, _ second: SIMD3<Double>) -> Double {
    ((first - second) * (first - second)).sum()
  }
}
