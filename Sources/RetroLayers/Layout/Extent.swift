/// A frame on one axis.
struct Extent {
  enum Measure: Int, CaseIterable {
    case start, middle, end, length

    /// The measure as a sum of multiples of the start and the length.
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

/// The extents that a layer may still take on one axis. Each pin narrows them, from the highest priority down.
struct ExtentSolver {
  private var lower: SIMD4<Double> = SIMD4(repeating: -.infinity)
  private var upper: SIMD4<Double> = SIMD4(repeating: .infinity)

  /// Applies a pin as far as the earlier ones allow, and returns the value nearest to `goal` that they allowed.
  @discardableResult
  mutating func narrow(_ measure: Extent.Measure, _ relation: Pin.Relation, to goal: Double) -> Double {
    let (least, most) = reach(of: measure)
    let nearest = min(max(goal, least), most)
    if relation != .atMost { lower[measure.rawValue] = nearest }
    if relation != .atLeast { upper[measure.rawValue] = nearest }
    return relation == .atLeast && goal < least || relation == .atMost && goal > most ? goal : nearest
  }

  /// Settles what is still free as near to the edges of `preferred` as possible, the start first.
  mutating func solution(near preferred: Extent) -> Extent {
    let start = narrow(.start, .equal, to: preferred.start)
    return Extent(start: start, length: max(0, narrow(.end, .equal, to: preferred[.end]) - start))
  }

  private func isBounded(_ measure: Int) -> Bool { lower[measure] > -.infinity || upper[measure] < .infinity }

  /// With two unknowns, any two measures fix a third, so the tightest pair gives its exact range.
  private func reach(of measure: Extent.Measure) -> (least: Double, most: Double) {
    var least: Double = lower[measure.rawValue]
    var most: Double = upper[measure.rawValue]
    let wanted = measure.weights
    for offsets in [(1, 2), (1, 3), (2, 3)] {
      let i: Int = (measure.rawValue + offsets.0) % 4
      let j: Int = (measure.rawValue + offsets.1) % 4
      // Most are still free, and bound nothing.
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
