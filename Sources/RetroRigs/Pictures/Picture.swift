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

  /// Draws as a player does: source-over, and stretched with linear filtering or with none.
  mutating func paint(
    _ other: Picture, from source: PixelRect, to target: PixelRect, opacity: Double = 1, isSmooth: Bool = false
  ) {
    let area = target.intersection(bounds)
    guard !area.isEmpty else { return }
    let columns = area[.columns].map { Tap(of: $0, in: target[.columns], from: source[.columns], isSmooth: isSmooth) }
    let fade = UInt32(opacity * 256)
    let width = width
    pixels.withUnsafeMutableBufferPointer { pixels in
      other.pixels.withUnsafeBufferPointer { others in
        for y in area[.rows] {
          let row = Tap(of: y, in: target[.rows], from: source[.rows], isSmooth: isSmooth)
          let upper = row.first * other.width
          let lower = row.second * other.width
          var place = y * width + area.x
          guard source.width != target.width || row.fraction > 0 || fade < 256 else {
            // Most quads are plain copies.
            let start = upper + columns[0].first
            for x in 0..<area.width where others[start &+ x] != 0 {
              pixels[place &+ x] = others[start &+ x].over(pixels[place &+ x])
            }
            continue
          }
          for column in columns {
            var pixel = column.mix(others[upper &+ column.first], others[upper &+ column.second])
            if row.fraction > 0 {
              pixel = row.mix(pixel, column.mix(others[lower &+ column.first], others[lower &+ column.second]))
            }
            if fade < 256 { pixel = Tap(first: 0, second: 0, fraction: fade).mix(0, pixel) }
            if pixel != 0 { pixels[place] = pixel.over(pixels[place]) }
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
  init(of line: Int, in target: Range<Int>, from source: Range<Int>, isSmooth: Bool) {
    let middle = (2 * (line - target.lowerBound) + 1) * source.count * 128 / target.count
    let place = isSmooth ? min(max(middle - 128, 0), (source.count - 1) * 256) : middle & ~255
    first = source.lowerBound + place >> 8
    second = min(first + 1, source.upperBound - 1)
    fraction = UInt32(place & 255)
  }
}

extension UInt64 {
  fileprivate static var lowBytes: UInt64 { 0x00FF_00FF_00FF_00FF }
  fileprivate static var halves: UInt64 { 0x0080_0080_0080_0080 }
}

extension UInt32 {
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
