/// The pixels that lengths are rounded to, if the bar snaps to them. Otherwise nothing changes.
struct PixelGrid: Equatable, Sendable {
  let scale: Double
  let snaps: Bool

  var pixel: Double { 1 / scale }

  func snap(_ length: Double, _ rule: FloatingPointRoundingRule = .toNearestOrAwayFromZero) -> Double {
    snaps ? (length * scale).rounded(rule) / scale : length
  }

  /// A thickness that is not 0 keeps at least a pixel.
  func snap(thickness: Double) -> Double {
    snaps && thickness > 0 ? max(snap(thickness), pixel) : thickness
  }

  func snap(_ point: Point) -> Point { Point(x: snap(point.x), y: snap(point.y)) }

  func snap(_ rect: Rect) -> Rect {
    snaps ? Rect(left: snap(rect.x), top: snap(rect.y), right: snap(rect.maxX), bottom: snap(rect.maxY)) : rect
  }

  func isBetweenPixels(_ position: Double) -> Bool { abs((position * scale).remainder(dividingBy: 1)) < 1e-4 }
}
