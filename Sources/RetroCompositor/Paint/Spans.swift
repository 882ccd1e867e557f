import RetroLayers
import RetroPlatform

/// The colours for a rectangle of pixels. A colour or an upright gradient stores only what varies.
struct Spans {
  let first: UnsafePointer<UInt32>
  /// The words from one row to the next, or 0 if all rows are alike.
  let stride: Int
  /// Whether each row is one word, repeated.
  let isEven: Bool
  /// What is added to a product with a coverage before it is rounded down.
  var half: UInt16 = 128
}

extension Spans {
  init(_ surface: Surface, at area: PixelRect) {
    self.init(first: surface.words(x: area.x, y: area.y), stride: surface.stride / 4, isEven: false)
  }
}

// A leaf's runs are short and many. Cairo takes longer to set up each than these loops take to paint it, and would
// need every gradient written out in full. They round as pixman does, so the bytes are the same.
extension Surface {
  /// Replaces the pixels of `area`.
  func copy(_ source: Spans, in area: PixelRect) {
    let (first, stride) = (words(x: area.x, y: area.y), stride / 4)
    for y in 0..<area.height {
      let (row, colors) = (first + y &* stride, source.first + y &* source.stride)
      if source.isEven {
        let color = colors[0]
        for x in 0..<area.width { row[x] = color }
      } else {
        memcpy(row, colors, 4 &* area.width)
      }
    }
  }

  /// Composites over the pixels of `area`.
  func blend(_ source: Spans, through mask: Surface?, in area: PixelRect) {
    let half = source.half
    let (first, stride) = (words(x: area.x, y: area.y), stride / 4)
    let (shares, maskStride) = (mask?.bytes(x: area.x, y: area.y), mask?.stride ?? 0)
    for y in 0..<area.height {
      let (row, colors) = (first + y &* stride, source.first + y &* source.stride)
      switch (source.isEven, shares.map { $0 + y &* maskStride }) {
      case (true, nil):
        let color = Quad(repeating: colors[0])
        Quad.update(row, count: area.width) { below, _, _ in color.over(below) }
      case (false, nil):
        Quad.update(row, count: area.width) { below, x, count in Quad(colors + x, count: count).over(below) }
      case (true, let shares?):
        let color = Quad(repeating: colors[0])
        Quad.update(row, count: area.width) { below, x, count in
          color.over(below, shares: shares + x, count: count, half: half)
        }
      case (false, let shares?):
        Quad.update(row, count: area.width) { below, x, count in
          Quad(colors + x, count: count).over(below, shares: shares + x, count: count, half: half)
        }
      }
    }
  }

  /// Keeps of each pixel of `area` the share that `mask` gives it.
  func cut(_ area: PixelRect, by mask: Surface, half: UInt16 = 128) {
    for y in area.y..<area.maxY {
      let shares = mask.bytes(x: area.x, y: y)
      Quad.update(words(x: area.x, y: y), count: area.width) { pixels, x, count in
        let four = Quad.shares(shares + x, count: count)
        return four == .max ? pixels : pixels.scaled(by: Quad.spread(four), half: half)
      }
    }
  }
}

/// Four premultiplied pixels.
private struct Quad {
  typealias Halves = SIMD8<UInt16>

  let words: SIMD4<UInt32>

  init(_ words: SIMD4<UInt32>) { self.words = words }

  init(repeating word: UInt32) { words = SIMD4(repeating: word) }

  /// The count is 4, or 1 at the end of a row.
  @inline(__always)
  init(_ start: UnsafePointer<UInt32>, count: Int) {
    words = count == 4 ? UnsafeRawPointer(start).loadUnaligned(as: SIMD4<UInt32>.self) : SIMD4(start[0], 0, 0, 0)
  }

  @inline(__always)
  static func update(_ row: UnsafeMutablePointer<UInt32>, count: Int, to change: (Quad, _ x: Int, _ count: Int) -> Quad)
  {
    var x = 0
    while x &+ 4 <= count {
      UnsafeMutableRawPointer(row + x).storeBytes(
        of: change(Quad(row + x, count: 4), x, 4).words, as: SIMD4<UInt32>.self)
      x &+= 4
    }
    while x < count {
      row[x] = change(Quad(row + x, count: 1), x, 1).words[0]
      x &+= 1
    }
  }

  @inline(__always)
  static func shares(_ start: UnsafePointer<UInt8>, count: Int) -> UInt32 {
    count == 4 ? UnsafeRawPointer(start).loadUnaligned(as: UInt32.self) : UInt32(start[0])
  }

  /// Each pixel's share, in both of its halves.
  @inline(__always)
  static func spread(_ four: UInt32) -> Halves {
    let bytes = unsafeBitCast(SIMD4(four, 0, 0, 0), to: SIMD16<UInt8>.self)
    var doubled = SIMD16<UInt8>()
    for lane in 0..<8 { doubled[2 &* lane] = bytes[lane / 2] }
    return unsafeBitCast(doubled, to: Halves.self)
  }

  /// Every channel times its factor over 255, rounded.
  @inline(__always)
  func scaled(by factors: Halves, half: UInt16 = 128) -> Quad {
    func product(_ channels: Halves) -> Halves {
      let sum = channels &* factors &+ half
      return sum &+ sum &>> 8
    }
    let halves = unsafeBitCast(words, to: Halves.self)
    return Quad(unsafeBitCast(product(halves & 255) &>> 8 | product(halves &>> 8) & 0xFF00, to: SIMD4<UInt32>.self))
  }

  @inline(__always)
  func over(_ below: Quad) -> Quad {
    let rest = ~words &>> 24
    return Quad(words &+ below.scaled(by: unsafeBitCast(rest | rest &<< 16, to: Halves.self)).words)
  }

  @inline(__always)
  func over(_ below: Quad, shares: UnsafePointer<UInt8>, count: Int, half: UInt16) -> Quad {
    let four = Self.shares(shares, count: count)
    return four == 0 ? below : four == .max ? over(below) : scaled(by: Self.spread(four), half: half).over(below)
  }
}
