import RetroProgressBar

/// Three pictures of a bar. `under` and `over` stack to the empty bar, and with `fill` between them to the full bar.
struct PartStack {
  /// Premultiplied RGBA, with each channel from 0 to 255.
  private typealias Levels = SIMD4<Float>

  private static let tolerance: Float = 2.5

  private(set) var under: Bitmap, fill: Bitmap, over: Bitmap
  /// The number of pixels at which no fill colour can reproduce the full bar, and whether all are on antialiased edges.
  private(set) var misses: (count: Int, areOnEdges: Bool) = (0, true)

  /// Splits the drawing into three pictures, and then corrects their pixels so that they stack to the
  /// empty and full bars.
  init(_ compositions: [Composition], renderer: Renderer) throws {
    let parts = Drawing.parts(of: compositions.map(\.drawing))
    func render(_ drawing: Drawing) throws -> Bitmap {
      try Compositor(renderer: renderer).bitmap(of: Composition(drawing, raster: compositions[0].raster))
    }
    (under, fill, over) = try (
      render(.group([parts[0].under, parts[0].changing])), render(parts[parts.count - 1].changing),
      render(parts[0].over)
    )
    let (empty, full) = try (render(compositions[0].drawing), render(compositions[parts.count - 1].drawing))
    for y in 0..<full.height {
      for x in 0..<full.width where !correct(x: x, y: y, empty: empty[x, y], full: full[x, y]) {
        let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map {
          full.bounds.contains(PixelRect(x: $0, y: $1, width: 1, height: 1)) ? full[$0, $1].alpha : 0
        }
        misses = (
          misses.count + 1, misses.areOnEdges && full[x, y].alpha > 0 && around.contains { $0 != full[x, y].alpha }
        )
      }
    }
  }

  /// Adjusts one pixel of the three pictures so that they stack to `empty` and `full`. Returns false if
  /// that is impossible.
  private mutating func correct(x: Int, y: Int, empty: Bitmap.Pixel, full: Bitmap.Pixel) -> Bool {
    let bottom = Self.levels(under[x, y])
    let top = Self.levels(over[x, y])
    let start = Self.levels(empty)
    let goal = Self.levels(full)
    if Self.match(Self.stack(top, on: bottom), start),
      Self.match(Self.stack(top, on: Self.stack(Self.levels(fill[x, y]), on: bottom)), goal)
    {
      return true
    }
    let clear = Bitmap.Pixel(red: 0, green: 0, blue: 0, alpha: 0)
    under[x, y] = empty
    over[x, y] = clear
    // Solve the source-over equation for the fill: first for its alpha, and then for its colour.
    let alpha = start.w < 255 ? max(goal.w - start.w, 0) / (255 - start.w) : 1
    let color =
      ((goal - start * (1 - alpha)) / max(alpha, 1e-6)).clamped(lowerBound: .zero, upperBound: Levels(repeating: 255))
      + 0.5
    let solved = Bitmap.Pixel(
      red: UInt8(color.x), green: UInt8(color.y), blue: UInt8(color.z), alpha: UInt8(alpha * 255 + 0.5))
    let exact = [clear, fill[x, y], solved].first { Self.match(Self.stack(Self.levels($0), on: start), goal) }
    fill[x, y] = exact ?? full
    return exact != nil
  }

  private static func levels(_ pixel: Bitmap.Pixel) -> Levels {
    Levels(Float(pixel.red), Float(pixel.green), Float(pixel.blue), 255) * (Float(pixel.alpha) / 255)
  }

  private static func stack(_ top: Levels, on bottom: Levels) -> Levels { top + bottom * (1 - top.w / 255) }

  private static func match(_ first: Levels, _ second: Levels) -> Bool {
    max((first - second).max(), (second - first).max()) <= tolerance
  }
}
