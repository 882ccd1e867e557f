import RetroLayers

/// Maps a painted frame to the scene's palette and enlarges it by the zoom, as the last step of rendering.
///
/// A pixel's result depends only on its colour and position.
final class PixelArt {
  let surface: Surface
  private let zoom: Int
  private let dithers: Bool
  private var mixer: PaletteMixer?
  /// A direct-mapped cache of the 4 × 4 dither patterns of recent colours. Its initial zeros are already the correct
  /// entry for transparent pixels.
  private var known: [(pixel: UInt32, square: SIMD16<UInt32>)]

  init(_ raster: Composition.Raster) throws {
    surface = try Surface(.color, rect: raster.finishedBounds)
    zoom = raster.zoom
    dithers = raster.dithers
    mixer = raster.palette.map { PaletteMixer($0.table) }
    known = Array(repeating: (0, .zero), count: mixer == nil ? 0 : 1 << 12)
  }

  func convert(_ rect: PixelRect, of painted: Surface) {
    let zoomed = rect.scaled(by: zoom)
    for y in rect.y..<rect.maxY {
      let source = painted.words(x: rect.x, y: y)
      let row = surface.words(x: zoomed.x, y: y * zoom)
      if mixer != nil {
        recolor(source, count: rect.width, x: rect.x, y: y, to: row)
      } else {
        row.update(from: source, count: rect.width)
      }
      guard zoom > 1 else { continue }
      for x in (0..<rect.width).reversed() { (row + x * zoom).update(repeating: row[x], count: zoom) }
      for copy in 1..<zoom { surface.words(x: zoomed.x, y: y * zoom + copy).update(from: row, count: zoomed.width) }
    }
  }

  private func recolor(
    _ source: UnsafePointer<UInt32>, count: Int, x: Int, y: Int, to row: UnsafeMutablePointer<UInt32>
  ) {
    var start = 0
    while start < count {
      let pixel = source[start]
      let slot = Int((pixel &* 0x9E37_79B1) >> 20)
      if known[slot].pixel != pixel { known[slot] = (pixel, square(for: pixel)) }
      let square = known[slot].square
      repeat {
        row[start] = square[(y & 3) << 2 | (x &+ start) & 3]
        start &+= 1
      } while start < count && source[start] == pixel
    }
  }

  private func square(for pixel: UInt32) -> SIMD16<UInt32> {
    guard pixel >> 24 >= 128 else { return .zero }
    guard dithers, let ranked = mixer?.sixteen(for: pixel) else {
      return SIMD16(repeating: mixer?.nearest(to: pixel) ?? pixel)
    }
    var square = ranked
    for place in 0..<16 { square[place] = ranked[bayerRank(x: place & 3, y: place >> 2)] }
    return square
  }
}
