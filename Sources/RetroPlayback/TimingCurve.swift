/// A cubic Bézier from (0, 0) to (1, 1) that turns elapsed time into progress.
public struct TimingCurve: Hashable, Sendable {
  /// The two control points: x1, y1, x2, y2.
  package let controls: SIMD4<Double>

  package init(controls: SIMD4<Double>) {
    self.controls = controls
  }

  /// Constant speed.
  public static let linear: TimingCurve = TimingCurve(controls: [0, 0, 1, 1])
  /// A slow start.
  public static let easeIn: TimingCurve = TimingCurve(controls: [0.42, 0, 1, 1])
  /// A slow end.
  public static let easeOut: TimingCurve = TimingCurve(controls: [0, 0, 0.58, 1])
  /// A slow start and a slow end.
  public static let easeInEaseOut: TimingCurve = TimingCurve(controls: [0.42, 0, 0.58, 1])
  /// Core Animation's default curve, which CSS calls `ease`.
  public static let `default`: TimingCurve = TimingCurve(controls: [0.25, 0.1, 0.25, 1])
  /// No change until the end, and then all of it.
  public static let hold: TimingCurve = TimingCurve(controls: [-1, 0, -1, 0])

  package static let named: [(name: String, curve: TimingCurve)] = [
    ("linear", .linear), ("easeIn", .easeIn), ("easeOut", .easeOut), ("easeInEaseOut", .easeInEaseOut),
    ("default", .default), ("hold", .hold),
  ]

  /// The same curves as CSS and SwiftUI call them.
  package static let otherNames: [(name: String, curve: TimingCurve)] = [
    ("ease", .default), ("ease-in", .easeIn), ("ease-out", .easeOut), ("ease-in-out", .easeInEaseOut),
    ("easeInOut", .easeInEaseOut),
  ]

  /// Returns how far an animation has come when `fraction` of its time has passed.
  public func progress(at fraction: Double) -> Double {
    guard fraction > 0 else { return 0 }
    guard fraction < 1 else { return 1 }
    if self == .hold { return 0 }
    if controls[0] == controls[1], controls[2] == controls[3] { return fraction }
    func bezier(_ t: Double, _ first: Double, _ second: Double) -> Double {
      3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t
    }
    // Bisection, because Newton's method stalls where a custom curve is vertical.
    var low = 0.0
    var high = 1.0
    for _ in 0..<48 {
      let middle = (low + high) / 2
      if bezier(middle, controls[0], controls[2]) < fraction { low = middle } else { high = middle }
    }
    return bezier(high, controls[1], controls[3])
  }
}
