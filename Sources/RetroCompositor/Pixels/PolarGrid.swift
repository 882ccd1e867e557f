import RetroLayers

/// Maps a frame pixel to its location along a radial or conic gradient.
struct PolarGrid {
  /// Whether the gradient has no area, so that only its last colour shows.
  let isFlat: Bool
  private let center: Point
  /// The rows of the inverse matrix, which map an offset from `center` to the gradient's own coordinates.
  private let toU: Point, toV: Point
  /// Set for a conic gradient: the fraction of a turn that it spans, whether its ends meet, and the pixels in a unit.
  private let turn: (fraction: Double, endsMeet: Bool, pixels: Double)?

  init?(_ geometry: Gradient.Geometry, in viewport: Viewport) {
    let matrix: AffineMatrix
    switch geometry {
    case .linear:
      return nil
    case .radial(let own):
      matrix = own
      turn = nil
    case .conic(let own, let fraction, let endsMeet):
      matrix = own
      turn = (max(fraction, 1e-9), endsMeet, viewport.scale * (viewport.isAntialiased ? 1 : 1e9))
    }
    let u = matrix.u * viewport.scale
    let v = matrix.v * viewport.scale
    let area = u.x * v.y - u.y * v.x
    isFlat = abs(area) < 1e-9
    center = matrix.origin * viewport.scale - Point(x: 0.5, y: 0.5)
    toU = Point(x: v.y, y: -v.x) * (1 / area)
    toV = Point(x: -u.y, y: u.x) * (1 / area)
  }

  /// Returns the location along the gradient, and the fraction of the pixel that lies across a conic gradient's seam
  /// and so takes the last colour.
  @inline(__always)
  func position(x: Int, y: Int) -> (location: Double, seam: Double) {
    guard !isFlat else { return (1, 0) }
    let offset = Point(x: Double(x), y: Double(y)) - center
    let u = offset.dot(toU)
    let v = offset.dot(toV)
    guard let turn else { return ((u * u + v * v).squareRoot(), 0) }
    // A pixel on the starting edge has the first colour, even if its centre lies just before it.
    let behind = -v * turn.pixels
    if u > 0, behind > -0.5, behind < 1 { return (0, turn.endsMeet ? min(behind + 0.5, 1) : 0) }
    let angle = Self.turns(u, v)
    return (angle > (1 + turn.fraction) / 2 ? 0 : angle / turn.fraction, 0)
  }

  /// The angle as a fraction of a turn, to 2 parts in a million, in a quarter of the time that `atan2` takes.
  @inline(__always)
  private static func turns(_ u: Double, _ v: Double) -> Double {
    let ratio = min(abs(u), abs(v)) / max(abs(u), abs(v), 1e-300)
    let square = ratio * ratio
    // Abramowitz and Stegun, 4.4.47.
    let radians =
      ratio * (0.9998660 + square * (-0.3302995 + square * (0.1801410 + square * (-0.0851330 + square * 0.0208351))))
    let quarter = abs(v) > abs(u) ? 0.25 - radians * (0.5 / .pi) : radians * (0.5 / .pi)
    let halfTurn = u < 0 ? 0.5 - quarter : quarter
    return v < 0 ? 1 - halfTurn : halfTurn
  }
}
