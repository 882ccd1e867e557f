/// The start and length of a frame along one axis, in bar space.
struct Extent {
  enum Measure: Int, CaseIterable {
    case start, middle, end, length

    /// The coefficients that express the measure as a linear combination of the start and the length.
    var weights: (start: Double, length: Double) {
      switch self {
      case .start: (1, 0)
      case .middle: (1, 0.5)
      case .end: (1, 1)
      case .length: (0, 1)
      }
    }
  }

  var start: Double = 0
  var length: Double = 0

  subscript(measure: Measure) -> Double { measure.weights.start * start + measure.weights.length * length }
}

extension Extent {
  init(_ rect: Rect, axis: Int) {
    self = axis == 0 ? Extent(start: rect.x, length: rect.width) : Extent(start: rect.y, length: rect.height)
  }
}

/// Solves a layer's pins on one axis. It holds a lower and an upper bound for each `Extent.Measure`, which each pin
/// narrows in order of decreasing priority.
struct ExtentSolver {
  private var lower: SIMD4<Double> = SIMD4(repeating: -.infinity)
  private var upper: SIMD4<Double> = SIMD4(repeating: .infinity)

  /// Applies a pin as far as the earlier pins allow. Returns `goal` if the pin is satisfied, and otherwise the nearest
  /// value that the earlier pins allow.
  @discardableResult
  mutating func narrow(_ measure: Extent.Measure, _ relation: Pin.Relation, to goal: Double) -> Double {
    let (least, most) = reach(of: measure)
    let nearest = min(max(goal, least), most)
    if relation != .atMost { lower[measure.rawValue] = nearest }
    if relation != .atLeast { upper[measure.rawValue] = nearest }
    return relation == .atLeast && goal < least || relation == .atMost && goal > most ? goal : nearest
  }

  /// Returns the allowed extent whose edges are nearest to those of `preferred`. The start is fixed before the end.
  mutating func solution(near preferred: Extent) -> Extent {
    let start = narrow(.start, .equal, to: preferred.start)
    return Extent(start: start, length: max(0, narrow(.end, .equal, to: preferred[.end]) - start))
  }

  private func isBounded(_ measure: Int) -> Bool { lower[measure] > -.infinity || upper[measure] < .infinity }

  /// Returns the range that the bounds allow for a measure. An extent has two unknowns, so any two measures determine a
  /// third, and intersecting the ranges from all pairs gives the exact range.
  private func reach(of measure: Extent.Measure) -> (least: Double, most: Double) {
    var least: Double = lower[measure.rawValue]
    var most: Double = upper[measure.rawValue]
    let wanted = measure.weights
    for offsets in [(1, 2), (1, 3), (2, 3)] {
      let i: Int = (measure.rawValue + offsets.0) % 4
      let j: Int = (measure.rawValue + offsets.1) % 4
      // Most measures are unbounded, and a pair that includes one constrains nothing.
      guard isBounded(i), isBounded(j) else { continue }
      guard let first = Extent.Measure(rawValue: i)?.weights, let second = Extent.Measure(rawValue: j)?.weights else {
        continue
      }
      let determinant = first.start * second.length - second.start * first.length
      let a = (wanted.start * second.length - second.start * wanted.length) / determinant
      let b = (first.start * wanted.length - wanted.start * first.length) / determinant
      least = max(least, a * (a > 0 ? lower[i] : upper[i]) + b * (b > 0 ? lower[j] : upper[j]))
      most = min(most, a * (a > 0 ? upper[i] : lower[i]) + b * (b > 0 ? upper[j] : lower[j]))
    }
    return (least, most)
  }
}
