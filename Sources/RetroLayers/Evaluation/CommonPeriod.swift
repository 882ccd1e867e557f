extension Sequence<Double> {
  /// The shortest time after which all of these periods start again together, or nil if there are none.
  package var commonPeriod: Double? {
    reduce(nil) { (common: Double?, period: Double) in
      guard let common else { return period }
      // Euclid's algorithm, stopping at rounding error so that 0.1 and 0.3 give 0.3.
      var larger = Swift.max(common, period)
      var smaller = Swift.min(common, period)
      let tolerance = Swift.max(larger * 1e-11, 1e-9)
      while smaller > tolerance { (larger, smaller) = (smaller, abs(larger.remainder(dividingBy: smaller))) }
      return Swift.max(common, period) * (Swift.min(common, period) / larger).rounded().clamped(to: 1...1e12)
    }
  }
}
