import RetroProgressBar

/// Pixels as the compositor keeps them: premultiplied words with alpha in the top byte, so that clear is 0.
struct Picture: Hashable, Sendable {
  let width: Int
  let height: Int
  var pixels: [UInt32]

  init(width: Int, height: Int) {
    self.width = width
    self.height = height
    pixels = [UInt32](repeating: 0, count: width * height)
  }

  init(stacking pictures: [Picture]) {
    self = pictures[0]
    for picture in pictures.dropFirst() { paint(picture, from: bounds, to: bounds) }
  }

  var bounds: PixelRect { PixelRect(x: 0, y: 0, width: width, height: height) }

  /// The sum of the alpha.
  var mass: Int { pixels.reduce(0) { $0 &+ Int($1 >> 24) } }

  /// The smallest rectangle round the pixels of `area` that are not clear.
  func extent(in area: PixelRect? = nil) -> PixelRect {
    change(from: [UInt32](repeating: 0, count: width), stride: 0, in: area ?? bounds)
  }

  /// The smallest rectangle round the pixels that differ.
  func change(from other: Picture) -> PixelRect { change(from: other.pixels, stride: width, in: bounds) }

  private func change(from others: [UInt32], stride: Int, in area: PixelRect) -> PixelRect {
    pixels.withUnsafeBufferPointer { mine in
      others.withUnsafeBufferPointer { theirs in
        area[.rows].reduce(PixelRect.zero) { found, y in
          let span = mine.span(
            from: y * width + area.x, differingFrom: theirs, at: y * stride + area.x, count: area.width)
          return found.union(
            PixelRect(left: area.x + span.lowerBound, top: y, right: area.x + span.upperBound, bottom: y + 1))
        }
      }
    }
  }

  func cropped(to rect: PixelRect) -> Picture {
    var part = Picture(width: rect.width, height: rect.height)
    part.paint(self, from: rect, to: part.bounds)
    return part
  }

  /// Copies a part of another picture to a place of the same size, source-over.
  mutating func paint(_ other: Picture, from source: PixelRect, to target: PixelRect) {
    paint(other, from: RigRect(source), to: target, isSmooth: false)
  }

  mutating func paint(_ quad: RigQuad<Piece>, isSmooth: Bool) {
    guard let piece = quad.page else { return }
    let edges: [Int] = [quad.target.x, quad.target.y, quad.target.x + quad.target.z, quad.target.y + quad.target.w].map
    { Int($0.rounded()) }
    let target: PixelRect = PixelRect(left: edges[0], top: edges[1], right: edges[2], bottom: edges[3])
    paint(piece.picture, from: quad.source, to: target, opacity: quad.opacity, tint: quad.tint, isSmooth: isSmooth)
  }

  /// Draws as an engine does: source-over, and stretched with linear filtering or with none.
  mutating func paint(
    _ other: Picture, from source: RigRect, to target: PixelRect, opacity: Double = 1, tint: SIMD3<Double> = .one,
    isSmooth: Bool
  ) {
    let area = target.intersection(bounds)
    guard !area.isEmpty else { return }
    let columns = area[.columns].map {
      Tap(of: $0, in: target[.columns], from: (source.x, source.z), count: other.width, isSmooth: isSmooth)
    }
    let factors: SIMD4<Float> = SIMD4(SIMD4(tint.z, tint.y, tint.x, 1) * opacity)
    let isPlain: Bool = factors == .one
    let width = width
    pixels.withUnsafeMutableBufferPointer { pixels in
      other.pixels.withUnsafeBufferPointer { others in
        for y in area[.rows] {
          let row = Tap(of: y, in: target[.rows], from: (source.y, source.w), count: other.height, isSmooth: isSmooth)
          let upper = row.first * other.width
          let lower = row.second * other.width
          var place = y * width + area.x
          // Neighbours are mostly equal, so the last pixel's tint is used again.
          var last: (plain: UInt32, tinted: UInt32) = (0, 0)
          for column in columns {
            var pixel = column.mix(others[upper &+ column.first], others[upper &+ column.second])
            if row.fraction > 0 {
              pixel = row.mix(pixel, column.mix(others[lower &+ column.first], others[lower &+ column.second]))
            }
            if pixel != last.plain {
              last = (pixel, isPlain ? pixel : UInt32(channels: SIMD4(channelsOf: pixel) * factors))
            }
            if pixel != 0 { pixels[place] = last.tinted.over(pixels[place]) }
            place &+= 1
          }
        }
      }
    }
  }

  /// What must be drawn over `backdrop` to give this picture.
  func removing(_ backdrop: Picture) -> Picture {
    var rest = self
    for index in pixels.indices where backdrop.pixels[index] != 0 {
      rest.pixels[index] = pixels[index].removing(backdrop.pixels[index])
    }
    return rest
  }

  /// The same with straight alpha.
  func bitmap() throws -> Bitmap {
    var bytes = [UInt8](repeating: 0, count: 4 * pixels.count)
    PixelFormat.rgba.convert(pixels, count: pixels.count, x: 0, y: 0, to: &bytes)
    return try Bitmap(width: width, height: height, bytes: bytes)
  }
}

/// The two lines of a source that a line of its target takes after.
private struct Tap {
  let first: Int
  let second: Int
  /// The second's, out of 256.
  let fraction: UInt32

  func mix(_ one: UInt32, _ other: UInt32) -> UInt32 {
    fraction == 0
      ? one
      : UInt32(narrowing: (one.widened &* UInt64(256 &- fraction) &+ other.widened &* UInt64(fraction) &+ .halves) >> 8)
  }
}

extension Tap {
  /// The source has `count` lines. An atlas repeats its edges, so filtering stops there.
  init(of line: Int, in target: Range<Int>, from source: (start: Double, length: Double), count: Int, isSmooth: Bool) {
    let middle: Double = source.start + (Double(line - target.lowerBound) + 0.5) * source.length / Double(target.count)
    let place: Int = (isSmooth ? Int((middle * 256).rounded()) - 128 : Int(middle) * 256).clamped(
      to: 0...(count - 1) * 256)
    first = place >> 8
    second = min(first + 1, count - 1)
    fraction = UInt32(place & 255)
  }
}

extension SIMD4<Float> {
  /// A pixel's blue, green, red and alpha, from 0 to 255.
  init(channelsOf pixel: UInt32) {
    self.init(Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), Float(pixel >> 24))
  }
}

extension UInt64 {
  fileprivate static var lowBytes: UInt64 { 0x00FF_00FF_00FF_00FF }
  fileprivate static var halves: UInt64 { 0x0080_0080_0080_0080 }
}

extension UInt32 {
  init(channels: SIMD4<Float>) {
    func byte(_ level: Float) -> UInt32 { UInt32(Swift.min(Swift.max(level, 0), 255) + 0.5) }
    self = byte(channels.x) | byte(channels.y) << 8 | byte(channels.z) << 16 | byte(channels.w) << 24
  }

  /// The channels with sixteen bits each, so that one multiplication scales all four.
  fileprivate var widened: UInt64 { (UInt64(self) | UInt64(self) << 24) & .lowBytes }

  fileprivate init(narrowing wide: UInt64) {
    self.init(truncatingIfNeeded: wide & .lowBytes | (wide & .lowBytes) >> 24)
  }

  fileprivate func over(_ below: UInt32) -> UInt32 {
    guard below != 0, self >> 24 < 255 else { return self }
    let product = below.widened &* UInt64(255 &- self >> 24) &+ .halves
    return self &+ UInt32(narrowing: (product &+ (product >> 8 & .lowBytes)) >> 8)
  }

  fileprivate func removing(_ below: UInt32) -> UInt32 {
    guard self != below else { return 0 }
    guard self >> 24 < 255, below >> 24 < 255 else { return self }
    // The alpha that must be added settles how much of what is below still shows.
    let alpha = Swift.max(Int(self >> 24) - Int(below >> 24), 0) * 255 / (255 - Int(below >> 24))
    return [0, 8, 16].reduce(UInt32(alpha) << 24) { pixel, shift in
      let color = Int(self >> shift & 255) - Int(below >> shift & 255) * (255 - alpha) / 255
      return pixel | UInt32(color.clamped(to: 0...alpha)) << shift
    }
  }
}

extension UnsafeBufferPointer<UInt32> {
  /// The first and last of `count` pixels that differ from the other's, counted from their starts.
  @inline(__always)
  fileprivate func span(from start: Int, differingFrom other: Self, at otherStart: Int, count: Int) -> Range<Int> {
    func areEightEqual(at offset: Int) -> Bool {
      (0..<8).reduce(0) { (bits: UInt32, lane: Int) -> UInt32 in
        bits | (self[start &+ offset &+ lane] ^ other[otherStart &+ offset &+ lane])
      } == 0
    }
    var left = 0
    var right = count
    while left &+ 8 <= right, areEightEqual(at: left) { left &+= 8 }
    while left < right, self[start &+ left] == other[otherStart &+ left] { left &+= 1 }
    while left &+ 8 <= right, areEightEqual(at: right &- 8) { right &-= 8 }
    while left < right, self[start &+ right &- 1] == other[otherStart &+ right &- 1] { right &-= 1 }
    return left..<right
  }
}
