/// Rounds lengths in points to whole pixels if the scene snaps to pixels, and otherwise leaves them unchanged.
public struct PixelGrid: Equatable, Sendable {
  let scale: Double
  /// Whether the scene snaps to pixels.
  public let snaps: Bool

  /// The side of a pixel, in points.
  public var pixel: Double { 1 / scale }

  /// Returns a length or a position, rounded to whole pixels.
  @inline(__always)
  public func snap(_ length: Double, _ rule: FloatingPointRoundingRule = .toNearestOrAwayFromZero) -> Double {
    snaps ? (length * scale).rounded(rule) / scale : length
  }

  /// Returns a thickness in whole pixels. One that is not 0 keeps at least a pixel.
  public func snap(thickness: Double) -> Double {
    snaps && thickness > 0 ? max(snap(thickness), pixel) : thickness
  }

  func snap(_ point: Point) -> Point { Point(x: snap(point.x), y: snap(point.y)) }

  func snap(_ rect: Rect) -> Rect {
    snaps ? Rect(left: snap(rect.x), top: snap(rect.y), right: snap(rect.maxX), bottom: snap(rect.maxY)) : rect
  }

  func isBetweenPixels(_ position: Double) -> Bool { abs((position * scale).remainder(dividingBy: 1)) < 1e-4 }
}
