/// Pixels as premultiplied words, with alpha in the top byte and blue in the lowest.
package struct RigPicture: Hashable, Sendable {
  package let width: Int
  package let height: Int
  package var pixels: [UInt32]

  /// Creates a clear picture.
  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
    pixels = [UInt32](repeating: 0, count: width * height)
  }

  /// Draws a quad as an engine does: source-over, and stretched with linear filtering or with none.
  package mutating func paint<Page>(_ quad: RigQuad<Page>, from page: RigPicture, isSmooth: Bool) {
    let factors: SIMD4<Float> = SIMD4(SIMD4(quad.tint.z, quad.tint.y, quad.tint.x, 1) * quad.opacity)
    if quad.isTurned {
      paint(quad.source, of: page, over: quad.target, turn: quad.turn, factors: factors)
    } else {
      paint(quad.source, of: page, over: quad.target, isSmooth: isSmooth, factors: factors)
    }
  }

  private mutating func paint(
    _ source: RigRect, of page: RigPicture, over target: RigRect, isSmooth: Bool, factors: SIMD4<Float>
  ) {
    let across: Range<Int> = Int(target.x.roundedHalfUp)..<Int((target.x + target.z).roundedHalfUp)
    let down: Range<Int> = Int(target.y.roundedHalfUp)..<Int((target.y + target.w).roundedHalfUp)
    func tap(of line: Int, in lines: Range<Int>, axis: Int, count: Int) -> Tap {
      let offset: Double = (Double(line - lines.lowerBound) + 0.5) * source[axis + 2] / Double(lines.count)
      return Tap(at: source[axis] + offset, count: count, isSmooth: isSmooth)
    }
    let shown: Range<Int> = across.clamped(to: 0..<width)
    let columns: [Tap] = shown.map { tap(of: $0, in: across, axis: 0, count: page.width) }
    let isTinted: Bool = factors != SIMD4(repeating: factors.w)
    let isPlain: Bool = factors == .one
    let (width, height): (Int, Int) = (width, height)
    pixels.withUnsafeMutableBufferPointer { pixels in
      page.pixels.withUnsafeBufferPointer { others in
        for y in down.clamped(to: 0..<height) {
          let row: Tap = tap(of: y, in: down, axis: 1, count: page.height)
          var place: Int = y * width + shown.lowerBound
          // Neighbours are mostly equal, so the last result is used again.
          var last: (source: UInt32, below: UInt32, result: UInt32) = (0, 0, 0)
          for column in columns {
            let source: UInt32 = others[row.first &* page.width &+ column.first]
            let below: UInt32 = pixels[place]
            if column.fraction > 0 || row.fraction > 0 {
              pixels[place] = (column.color(in: others, width: page.width, row: row) * factors).over(below)
            } else if isPlain {
              if source != 0 { pixels[place] = source.over(below) }
            } else if source != 0 {
              if source != last.source || below != last.below {
                // A plain fade rounds twice, as the compositor does, so that the two agree exactly.
                let color: SIMD4<Float> = SIMD4(channelsOf: source) * factors
                last = (source, below, isTinted ? color.over(below) : UInt32(channels: color).over(below))
              }
              pixels[place] = last.result
            }
            place &+= 1
          }
        }
      }
    }
  }

  private mutating func paint(
    _ source: RigRect, of page: RigPicture, over target: RigRect, turn: SIMD2<Double>, factors: SIMD4<Float>
  ) {
    let size: SIMD2<Double> = target.highHalf
    let middle: SIMD2<Double> = target.lowHalf + (size / 2).turned(by: turn)
    func lines(along axis: Int, count: Int) -> Range<Int> {
      let reach: Double = (abs(turn.x) * size[axis] + abs(turn.y) * size[1 - axis]) / 2
      return (Int(middle[axis] - reach)..<Int(middle[axis] + reach) + 1).clamped(to: 0..<count)
    }
    page.pixels.withUnsafeBufferPointer { others in
      for y in lines(along: 1, count: height) {
        for x in lines(along: 0, count: width) {
          let center: SIMD2<Double> = SIMD2(Double(x), Double(y)) + 0.5
          let fraction: SIMD2<Double> = (center - target.lowHalf).turned(by: turn * [1, -1]) / size
          guard fraction.min() >= 0, fraction.max() < 1 else { continue }
          let point: SIMD2<Double> = source.lowHalf + fraction * source.highHalf
          let row: Tap = Tap(at: point.y, count: page.height, isSmooth: true)
          let column: Tap = Tap(at: point.x, count: page.width, isSmooth: true)
          let color: SIMD4<Float> = column.color(in: others, width: page.width, row: row)
          pixels[y * width + x] = (color * factors).over(pixels[y * width + x])
        }
      }
    }
  }
}

/// The two lines of a source that a line of its target takes after.
private struct Tap {
  let first: Int
  let second: Int
  /// The second's weight, from 0 to 1.
  let fraction: Float

  /// The source has `count` lines. An atlas repeats its edges, so filtering stops there.
  init(at position: Double, count: Int, isSmooth: Bool) {
    let exact: Int = isSmooth ? Int((position * 256).roundedHalfUp) - 128 : Int(position) * 256
    let place: Int = min(max(exact, 0), (count - 1) * 256)
    first = place >> 8
    second = min(first + 1, count - 1)
    fraction = Float(place & 255) / 256
  }

  /// The colour where this column crosses a row.
  @inline(__always)
  func color(in pixels: UnsafeBufferPointer<UInt32>, width: Int, row: Tap) -> SIMD4<Float> {
    func color(inLine line: Int) -> SIMD4<Float> {
      mix(SIMD4(channelsOf: pixels[line &* width &+ first]), SIMD4(channelsOf: pixels[line &* width &+ second]))
    }
    return row.fraction > 0 ? row.mix(color(inLine: row.first), color(inLine: row.second)) : color(inLine: row.first)
  }

  private func mix(_ one: SIMD4<Float>, _ other: SIMD4<Float>) -> SIMD4<Float> { one + (other - one) * fraction }
}

extension SIMD4<Float> {
  /// A pixel's blue, green, red and alpha, from 0 to 255.
  package init(channelsOf pixel: UInt32) {
    self.init(Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), Float(pixel >> 24))
  }

  /// Blends as a GPU does, which rounds only the result.
  fileprivate func over(_ below: UInt32) -> UInt32 { UInt32(channels: self + SIMD4(channelsOf: below) * (1 - w / 255)) }
}

extension UInt64 {
  fileprivate static var lowBytes: UInt64 { 0x00FF_00FF_00FF_00FF }
  fileprivate static var halves: UInt64 { 0x0080_0080_0080_0080 }
}

extension UInt32 {
  package init(channels: SIMD4<Float>) {
    func byte(_ level: Float) -> UInt32 { UInt32(Swift.min(Swift.max(level, 0), 255) + 0.5) }
    self = byte(channels.x) | byte(channels.y) << 8 | byte(channels.z) << 16 | byte(channels.w) << 24
  }

  /// The channels with sixteen bits each, so that one multiplication scales all four.
  fileprivate var widened: UInt64 { (UInt64(self) | UInt64(self) << 24) & .lowBytes }

  fileprivate init(narrowing wide: UInt64) {
    self.init(truncatingIfNeeded: wide & .lowBytes | (wide & .lowBytes) >> 24)
  }

  package func over(_ below: UInt32) -> UInt32 {
    guard below != 0, self >> 24 < 255 else { return self }
    let product: UInt64 = below.widened &* UInt64(255 &- self >> 24) &+ .halves
    return self &+ UInt32(narrowing: (product &+ (product >> 8 & .lowBytes)) >> 8)
  }
}
