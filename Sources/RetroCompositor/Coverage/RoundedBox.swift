import RetroLayers
import RetroPlatform

/// A rounded rectangle in pixels, and the area of it that lies in each pixel.
///
/// Cairo's rasteriser gives slightly different pixels under different clips. This closed form gives a pixel the same
/// coverage whatever part of the frame is being repainted.
struct RoundedBox: Equatable {
  private(set) var left: Double, top: Double, right: Double, bottom: Double
  let radius: Double
  /// How far the outline moves along x for each pixel down from its middle.
  let slope: Double
  /// A box that leans along y is held with its axes swapped.
  let isTransposed: Bool
  let isAntialiased: Bool

  init(_ rounded: RoundedRect, in viewport: Viewport) {
    // On a grid, so that an edge which stands still is not moved by rounding error.
    func pixels(_ points: Double) -> Double { (points * viewport.scale * 1024).rounded() / 1024 }
    let rect = rounded.rect
    (left, top, right, bottom) = (pixels(rect.x), pixels(rect.y), pixels(rect.maxX), pixels(rect.maxY))
    (slope, isTransposed) = (rounded.lean.x + rounded.lean.y, rounded.lean.y != 0)
    if isTransposed { (left, top, right, bottom) = (top, left, bottom, right) }
    radius = pixels(rounded.radius)
    isAntialiased = viewport.isAntialiased
  }

  /// How far the lean takes the top and the bottom to the side.
  private var overhang: Double { abs(slope) * (bottom - top) / 2 }

  private var ownBounds: PixelRect {
    guard right > left, bottom > top else { return .zero }
    return PixelRect(
      left: (left - overhang).floor, top: top.floor, right: (right + overhang).ceiling, bottom: bottom.ceiling)
  }

  var bounds: PixelRect { swapped(ownBounds) }

  /// A large rectangle of pixels that are wholly covered.
  var interior: PixelRect {
    let (inX, inY) = right - left >= bottom - top ? (radius + overhang, 0.0) : (overhang, radius)
    return swapped(
      PixelRect(
        left: (left + inX).ceiling, top: (top + inY).ceiling, right: (right - inX).floor, bottom: (bottom - inY).floor))
  }

  /// The box from the corner of `piece`, with the edges that are too far to matter brought near.
  func seen(from piece: PixelRect) -> RoundedBox {
    let (piece, reach) = (swapped(piece), (2 * (radius + overhang) + 2).rounded(.up))
    var box = self
    box.left = max(left - Double(piece.x), -reach)
    box.right = min(right - Double(piece.x), Double(piece.width) + reach)
    box.top = max(top - Double(piece.y), slope == 0 ? -reach : -.infinity)
    box.bottom = min(bottom - Double(piece.y), slope == 0 ? Double(piece.height) + reach : .infinity)
    return box
  }

  /// The pixels whose coverage can differ from `old`: only the ends that moved, if nothing else did.
  func difference(from old: RoundedBox) -> PixelRect {
    let whole = ownBounds.union(old.ownBounds)
    let leansAlike =
      slope == old.slope && isTransposed == old.isTransposed && (slope == 0 || top == old.top && bottom == old.bottom)
    guard radius == old.radius, leansAlike, !ownBounds.isEmpty, !old.ownBounds.isEmpty else {
      return bounds.union(old.bounds)
    }
    func band(_ new: Double, _ old: Double, inwards: Double) -> (start: Int, end: Int) {
      guard new != old else { return (0, 0) }
      return ((min(new, old) + min(inwards, 0) - overhang).floor, (max(new, old) + max(inwards, 0) + overhang).ceiling)
    }
    func columns(_ band: (start: Int, end: Int)) -> PixelRect {
      PixelRect(left: band.start, top: whole.y, right: band.end, bottom: whole.maxY)
    }
    func rows(_ band: (start: Int, end: Int)) -> PixelRect {
      PixelRect(left: whole.x, top: band.start, right: whole.maxX, bottom: band.end)
    }
    return swapped(
      columns(band(left, old.left, inwards: radius)).union(columns(band(right, old.right, inwards: -radius)))
        .union(rows(band(top, old.top, inwards: radius))).union(rows(band(bottom, old.bottom, inwards: -radius)))
        .intersection(whole))
  }

  func write(_ rect: PixelRect, to mask: Surface) {
    write(rect, to: mask.bytes(x: rect.x, y: rect.y), stride: mask.stride)
  }

  func write(_ rect: PixelRect, to first: UnsafeMutablePointer<UInt8>, stride: Int) {
    guard slope == 0 else {
      return writeLeaning(swapped(rect), to: first, steps: isTransposed ? (stride, 1) : (1, stride))
    }
    let mirror = isAntialiased && (top + bottom).rounded() == top + bottom ? Int(top + bottom) - 1 - 2 * rect.y : -1
    for row in 0..<rect.height {
      // The lower half mirrors the upper, if the middle lies on the grid.
      if (0..<row).contains(mirror - row) {
        memcpy(first + row * stride, first + (mirror - row) * stride, rect.width)
      } else {
        writeCoverage(x: rect.x, y: rect.y + row, count: rect.width, to: first + row * stride)
      }
    }
  }

  private func swapped(_ rect: PixelRect) -> PixelRect {
    isTransposed ? PixelRect(x: rect.y, y: rect.x, width: rect.height, height: rect.width) : rect
  }

  /// Writes the coverage of `count` pixels of row `y`, starting at column `x`.
  private func writeCoverage(x: Int, y: Int, count: Int, to row: UnsafeMutablePointer<UInt8>) {
    func index(_ column: Int) -> Int { min(max(column - x, 0), count) }
    let (upper, lower) = (max(Double(y), top), min(Double(y + 1), bottom))
    guard isAntialiased, lower > upper else {
      memset(row, 0, count)
      let middle = Double(y) + 0.5
      guard !isAntialiased, middle > top, middle <= bottom else { return }
      let (start, end) = (
        index((left + inset(at: middle) + 0.5).floor), index((right - inset(at: middle) + 0.5).floor)
      )
      if end > start { memset(row + start, 255, end - start) }
      return
    }
    let most = max(inset(at: upper), inset(at: lower))
    let least = inset(at: ((top + bottom) / 2).clamped(to: upper...lower))
    let start = index((left + least).floor)
    let end = max(start, index((right - least).ceiling))
    let solidStart = min(index((left + most).ceiling), end)
    let solidEnd = max(solidStart, min(index((right - most).floor), end))
    if start > 0 { memset(row, 0, start) }
    for i in start..<solidStart { row[i] = coverage(column: Double(x + i), upper: upper, lower: lower) }
    memset(row + solidStart, Int32((lower - upper) * 255 + 0.5), solidEnd - solidStart)
    for i in solidEnd..<end { row[i] = coverage(column: Double(x + i), upper: upper, lower: lower) }
    if end < count { memset(row + end, 0, count - end) }
  }

  /// How far the corners take the outline in from the sides at height `y`.
  func inset(at y: Double) -> Double {
    let rise = radius - min(y - top, bottom - y)
    return rise > 0 ? radius - max(radius * radius - rise * rise, 0).squareRoot() : 0
  }

  private func coverage(column: Double, upper: Double, lower: Double) -> UInt8 {
    let (first, last) = (max(column, left), min(column + 1, right))
    let (middleX, middleY) = ((left + right) / 2, (top + bottom) / 2)
    // What the corners on one side cut off. Distances are measured outwards from a corner's centre.
    func cut(near: Double, far: Double) -> Double {
      guard far > near else { return 0 }
      return cutByCorner(near, far, top + radius - min(lower, middleY, top + radius), top + radius - upper)
        + cutByCorner(near, far, max(upper, middleY, bottom - radius) - (bottom - radius), lower - (bottom - radius))
    }
    let area =
      (last - first) * (lower - upper)
      - cut(near: left + radius - min(last, middleX, left + radius), far: left + radius - first)
      - cut(near: max(first, middleX, right - radius) - (right - radius), far: last - (right - radius))
    return UInt8(truncatingIfNeeded: Int(min(max(area, 0), 1) * 255 + 0.5))
  }

  /// The area of the rectangle u0 … u1 by v0 … v1 that lies outside the corner's circle.
  @inline(__always)
  private func cutByCorner(_ u0: Double, _ u1: Double, _ v0: Double, _ v1: Double) -> Double {
    let square = radius * radius
    guard v1 > v0, u1 * u1 + v1 * v1 > square else { return 0 }
    let whole = (u1 - u0) * (v1 - v0)
    guard u0 * u0 + v0 * v0 < square else { return whole }
    func other(_ leg: Double) -> Double { max(square - leg * leg, 0).squareRoot() }
    let (entryU, entryV) = u0 * u0 + v1 * v1 < square ? (other(v1), v1) : (u0, other(u0))
    let (exitU, exitV) = u1 * u1 + v0 * v0 < square ? (u1, other(u1)) : (other(v0), v0)
    let chord = (exitU - entryU) * (exitU - entryU) + (exitV - entryV) * (exitV - entryV)
    // The sliver between the chord and the arc, from its series.
    let sliver = chord * chord.squareRoot() / (12 * radius) * (1 + 0.09 * chord / square)
    return whole - (entryU - u0) * (v1 - v0) - (exitU - entryU) * ((entryV + exitV) / 2 - v0) - sliver
  }
}

extension PixelRect {
  /// The pixels that `rect` touches at `scale`.
  init(covering rect: Rect, scale: Double = 1) {
    func pixels(_ edge: Double) -> Double { (edge * scale).clamped(to: -1e9...1e9) }
    self.init(
      left: pixels(rect.x).floor, top: pixels(rect.y).floor, right: pixels(rect.maxX).ceiling,
      bottom: pixels(rect.maxY).ceiling)
  }
}

// Without SSE 4, which builds cannot count on, `rounded` calls the C library.
extension Double {
  @inline(__always) var floor: Int { Int(self) - (Double(Int(self)) > self ? 1 : 0) }
  @inline(__always) var ceiling: Int { Int(self) + (Double(Int(self)) < self ? 1 : 0) }
}
