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
    var (chosen, sum): ([Entry], SIMD3<Double>) = ([], .zero)
    for count in 1...16 {
      // The colour that brings the mean nearest. One that is far off must do so clearly, or it would be a speck.
      let costs = nearest.map { candidate in
        let miss = Self.distance(ColorSpace.oklab(fromSRGB: (sum + candidate.entry.levels) / Double(count)), place)
        return miss * Double(count * count) + candidate.distance / 8
      }
      let best = nearest[costs.indices.min { costs[$0] < costs[$1] } ?? 0].entry
      chosen.append(best)
      sum += best.levels
    }
    chosen.sort { $0.place.x < $1.place.x }
    return SIMD16((0..<16).map { chosen[bayerRank(x: $0 & 3, y: $0 >> 2)].word })
  }

  private static func levels(of pixel: UInt32) -> SIMD3<Double> {
    let color = Color(pixel: pixel)
    return SIMD3(color.red, color.green, color.blue)
  }

  private static func distance(_ first: SIMD3<Double>, _ second: SIMD3<Double>) -> Double {
    ((first - second) * (first - second)).sum()
  }
}
