import RetroProgressBar

/// Its pixels are as the compositor keeps them.
typealias Picture = RigPicture

extension Picture {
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

  /// The part in `rect`, which must lie within the picture.
  func cropped(to rect: PixelRect) -> Picture {
    var part = Picture(width: rect.width, height: rect.height)
    part.paint(self, from: rect, to: part.bounds)
    return part
  }

  /// Copies a part of another picture to a place of the same size, source-over.
  mutating func paint(_ other: Picture, from source: PixelRect, to target: PixelRect) {
    paint(RigQuad<Piece>(page: nil, source: RigRect(source), target: RigRect(target)), from: other, isSmooth: false)
  }

  /// The picture as it looks over mid grey.
  var overGrey: Picture {
    var flat: Picture = self
    flat.pixels.withUnsafeMutableBufferPointer { pixels in
      for index in pixels.indices {
        // What shows of the grey, rounded as `over` would round it.
        let grey: UInt32 = (256 &- pixels[index] >> 24) >> 1
        pixels[index] = pixels[index] &+ grey &* 0x01_0101 | 0xFF00_0000
      }
    }
    return flat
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

extension UInt32 {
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
