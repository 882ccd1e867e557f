import RetroLayers
import RetroPlatform

/// A rounded rectangle in pixels, and the area of it that lies in each pixel.
///
/// Cairo's rasteriser gives slightly different pixels under different clips. This closed form gives a pixel the same
/// coverage whatever part of the frame is being repainted.
struct RoundedBox: Equatable {
  let left: Double, top: Double, right: Double, bottom: Double, radius: Double
  private let isAntialiased: Bool

  init(_ rounded: RoundedRect, in viewport: Viewport) {
    // On a grid, so that an edge which stands still is not moved by rounding error.
    func pixels(_ points: Double) -> Double { (points * viewport.scale * 1024).rounded() / 1024 }
    let rect = rounded.rect
    (left, top, right, bottom) = (pixels(rect.x), pixels(rect.y), pixels(rect.maxX), pixels(rect.maxY))
    radius = pixels(rounded.radius)
    isAntialiased = viewport.isAntialiased
  }

  var bounds: PixelRect {
    right > left && bottom > top ? PixelRect(covering: Rect(left: left, top: top, right: right, bottom: bottom)) : .zero
  }

  /// A large rectangle of pixels that are wholly covered.
  var interior: PixelRect {
    let (inX, inY) = right - left >= bottom - top ? (radius, 0.0) : (0.0, radius)
    return PixelRect(
      left: Int((left + inX).rounded(.up)), top: Int((top + inY).rounded(.up)),
      right: Int((right - inX).rounded(.down)), bottom: Int((bottom - inY).rounded(.down)))
  }

  /// The pixels whose coverage can differ from `old`: only the ends that moved, if nothing else did.
  func difference(from old: RoundedBox) -> PixelRect {
    let whole = bounds.union(old.bounds)
    guard radius == old.radius, !bounds.isEmpty, !old.bounds.isEmpty else { return whole }
    func band(_ new: Double, _ old: Double, inwards: Double) -> (start: Int, end: Int) {
      guard new != old else { return (0, 0) }
      return (
        Int((min(new, old) + min(inwards, 0)).rounded(.down)), Int((max(new, old) + max(inwards, 0)).rounded(.up))
      )
    }
    func columns(_ band: (start: Int, end: Int)) -> PixelRect {
      PixelRect(left: band.start, top: whole.y, right: band.end, bottom: whole.maxY)
    }
    func rows(_ band: (start: Int, end: Int)) -> PixelRect {
      PixelRect(left: whole.x, top: band.start, right: whole.maxX, bottom: band.end)
    }
    return columns(band(left, old.left, inwards: radius)).union(columns(band(right, old.right, inwards: -radius)))
      .union(rows(band(top, old.top, inwards: radius))).union(rows(band(bottom, old.bottom, inwards: -radius)))
      .intersection(whole)
  }

  /// Writes the coverage of `count` pixels of row `y`, starting at column `x`.
  func writeCoverage(x: Int, y: Int, count: Int, to row: UnsafeMutablePointer<UInt8>) {
    func index(_ column: Double) -> Int { min(max(Int(column) - x, 0), count) }
    let (upper, lower) = (max(Double(y), top), min(Double(y + 1), bottom))
    guard isAntialiased, lower > upper else {
      memset(row, 0, count)
      let middle = Double(y) + 0.5
      guard !isAntialiased, middle > top, middle <= bottom else { return }
      let (start, end) = (
        index((left + inset(at: middle) + 0.5).rounded(.down)), index((right - inset(at: middle) + 0.5).rounded(.down))
      )
      if end > start { memset(row + start, 255, end - start) }
      return
    }
    let most = max(inset(at: upper), inset(at: lower))
    let least = inset(at: ((top + bottom) / 2).clamped(to: upper...lower))
    let start = index((left + least).rounded(.down))
    let end = max(start, index((right - least).rounded(.up)))
    let solidStart = min(index((left + most).rounded(.up)), end)
    let solidEnd = max(solidStart, min(index((right - most).rounded(.down)), end))
    if start > 0 { memset(row, 0, start) }
    for i in start..<solidStart { row[i] = coverage(column: Double(x + i), upper: upper, lower: lower) }
    memset(row + solidStart, Int32((lower - upper) * 255 + 0.5), solidEnd - solidStart)
    for i in solidEnd..<end { row[i] = coverage(column: Double(x + i), upper: upper, lower: lower) }
    if end < count { memset(row + end, 0, count - end) }
  }

  /// How far the corners take the outline in from the sides at height `y`.
  private func inset(at y: Double) -> Double {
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
    func pixel(_ edge: Double, _ rule: FloatingPointRoundingRule) -> Int {
      Int((edge * scale).clamped(to: -1e9...1e9).rounded(rule))
    }
    self.init(
      left: pixel(rect.x, .down), top: pixel(rect.y, .down), right: pixel(rect.maxX, .up), bottom: pixel(rect.maxY, .up)
    )
  }
}
