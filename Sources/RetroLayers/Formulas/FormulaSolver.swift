/// `ExtentSolver` on formulas. A bound of nil is no bound.
struct FormulaSolver {
  private var lower: [Extent.Measure: Formula] = [:]
  private var upper: [Extent.Measure: Formula] = [:]

  @discardableResult
  mutating func narrow(_ measure: Extent.Measure, _ relation: Pin.Relation, to goal: Formula) -> Formula {
    // A measure that is already fixed cannot move, and saying so keeps later formulas short.
    let (least, most) = reach(of: measure)
    if let least, least == most { return least }
    let raised: Formula = least.map(goal.atLeast) ?? goal
    let nearest: Formula = most.map(raised.atMost) ?? raised
    if relation != .atMost { lower[measure] = nearest }
    if relation != .atLeast { upper[measure] = nearest }
    return nearest
  }

  mutating func solution(near preferred: FormulaExtent) -> FormulaExtent {
    let start: Formula = narrow(.start, .equal, to: preferred.start)
    return FormulaExtent(start: start, length: (narrow(.end, .equal, to: preferred.end) - start).atLeast(0))
  }

  private func reach(of measure: Extent.Measure) -> (least: Formula?, most: Formula?) {
    var ranges: [(least: Formula?, most: Formula?)] = [(lower[measure], upper[measure])]
    let others: [Extent.Measure] = Extent.Measure.allCases.filter { $0 != measure }
    for (first, second) in [(others[0], others[1]), (others[0], others[2]), (others[1], others[2])] {
      let (wanted, one, other) = (measure.weights, first.weights, second.weights)
      let determinant: Double = one.start * other.length - other.start * one.length
      let a: Double = (wanted.start * other.length - other.start * wanted.length) / determinant
      let b: Double = (one.start * wanted.length - wanted.start * one.length) / determinant
      func combined(_ near: [Extent.Measure: Formula], _ far: [Extent.Measure: Formula]) -> Formula? {
        guard let x = (a > 0 ? near : far)[first], let y = (b > 0 ? near : far)[second] else { return nil }
        return x.times(a) + y.times(b)
      }
      ranges.append((combined(lower, upper), combined(upper, lower)))
    }
    if let fixed = ranges.first(where: { $0.least != nil && $0.least == $0.most }) { return fixed }
    return (
      ranges.compactMap(\.least).reduce(nil) { $0?.atLeast($1) ?? $1 },
      ranges.compactMap(\.most).reduce(nil) { $0?.atMost($1) ?? $1 }
    )
  }
}
