/// A number that depends on a rig's inputs, held as a constant plus a weighted sum of other operations.
///
/// Sums are always multiplied out. Two formulas that differ by a constant therefore have the same `terms`, which is how
/// the rig compiler sees that two edges move together.
package struct Formula: Hashable, Sendable {
  package enum Operation: Sendable {
    case input(RigInput)
    case product(Formula, Formula)
    case minimum(Formula, Formula)
    case maximum(Formula, Formula)
    case floor(Formula)
    case table(Formula, x: [Double], y: [Double])
  }

  /// One operation, with what is known about its result.
  package final class Node: Hashable, Sendable {
    package let operation: Operation
    /// A hash of the whole expression. It is the same in every run, so that it can put terms in a fixed order.
    let digest: UInt64
    let range: ClosedRange<Double>
    let isWhole: Bool
    let inputs: Set<RigInput>
    let depth: Int

    fileprivate init(_ operation: Operation, range: ClosedRange<Double>, isWhole: Bool) {
      let (tag, operands, numbers) = operation.parts
      self.operation = operation
      self.range = range
      self.isWhole = isWhole
      digest = (operands.flatMap(\.words) + numbers.map(\.bitPattern)).reduce(tag) { hash, word in
        let mixed: UInt64 = (hash ^ word) &* 0x9E37_79B9_7F4A_7C15
        return (mixed ^ mixed >> 29) &* 0xBF58_476D_1CE4_E5B9 &+ 1
      }
      depth = 1 + (operands.map(\.depth).max() ?? 0)
      if case .input(let input) = operation {
        inputs = [input]
      } else {
        inputs = operands.reduce([]) { $0.union($1.inputs) }
      }
    }

    package static func == (first: Node, second: Node) -> Bool { first.digest == second.digest }

    package func hash(into hasher: inout Hasher) { hasher.combine(digest) }
  }

  package struct Term: Hashable, Sendable {
    package let factor: Double
    package let node: Node
  }

  package private(set) var constant: Double
  package private(set) var terms: [Term] = []

  package init(_ constant: Double) {
    self.constant = constant.withoutNoise
  }

  package init(_ input: RigInput, in range: ClosedRange<Double>, isWhole: Bool = false) {
    self.init(.input(input), range: range, isWhole: isWhole)
  }

  private init(_ operation: Operation, range: ClosedRange<Double>, isWhole: Bool) {
    let isConstant: Bool = range.lowerBound == range.upperBound
    constant = isConstant ? range.lowerBound : 0
    terms = isConstant ? [] : [Term(factor: 1, node: Node(operation, range: range, isWhole: isWhole))]
  }

  package var isConstant: Bool { terms.isEmpty }
  package var inputs: Set<RigInput> { terms.reduce([]) { $0.union($1.node.inputs) } }
  /// Whether the result is always a whole number.
  package var isWhole: Bool { constant == constant.rounded() && terms.allSatisfy(\.isWhole) }
  var depth: Int { terms.map(\.node.depth).max() ?? 0 }

  /// Bounds on the result. They need not be tight.
  package var range: ClosedRange<Double> {
    var least: Double = constant
    var most: Double = constant
    for term in terms {
      let ends: [Double] = [term.factor * term.node.range.lowerBound, term.factor * term.node.range.upperBound]
      least += min(ends[0], ends[1])
      most += max(ends[0], ends[1])
    }
    return least <= most ? least...most : -Double.infinity...Double.infinity
  }

  fileprivate var words: [UInt64] {
    [constant.bitPattern] + terms.flatMap { [$0.factor.bitPattern, $0.node.digest] } + [UInt64(terms.count)]
  }
}

extension Formula: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  package init(integerLiteral number: Int) { self.init(Double(number)) }

  package init(floatLiteral number: Double) { self.init(number) }

  package static func + (first: Formula, second: Formula) -> Formula {
    var factors: [Node: Double] = [:]
    for term in first.terms + second.terms { factors[term.node, default: 0] += term.factor }
    var sum: Formula = Formula(first.constant + second.constant)
    sum.terms = factors.map { Term(factor: $1.withoutNoise, node: $0) }.filter { $0.factor != 0 }
    sum.terms.sort { $0.node.digest < $1.node.digest }
    return sum
  }

  package static func - (first: Formula, second: Formula) -> Formula { first + second.times(-1) }

  /// A player does not read `second` while `first` is 0.
  package static func * (first: Formula, second: Formula) -> Formula {
    if first.isConstant { return second.times(first.constant) }
    if second.isConstant { return first.times(second.constant) }
    let corners: [Double] = [first.range.lowerBound, first.range.upperBound].flatMap { factor in
      [second.range.lowerBound, second.range.upperBound].map { factor == 0 || $0 == 0 ? 0 : factor * $0 }
    }
    return Formula(.product(first, second), range: corners.span, isWhole: first.isWhole && second.isWhole)
  }

  package func times(_ factor: Double) -> Formula {
    var product: Formula = Formula(constant * factor)
    product.terms = factor == 0 ? [] : terms.map { Term(factor: ($0.factor * factor).withoutNoise, node: $0.node) }
    return product
  }

  package func plus(_ number: Double) -> Formula { self + Formula(number) }

  package func atMost(_ other: Formula) -> Formula {
    let excess: ClosedRange<Double> = (self - other).range
    guard excess.upperBound > 0 else { return self }
    guard excess.lowerBound < 0 else { return other }
    let range: ClosedRange<Double> =
      min(range.lowerBound, other.range.lowerBound)...min(range.upperBound, other.range.upperBound)
    return Formula(.minimum(self, other), range: range, isWhole: isWhole && other.isWhole)
  }

  package func atLeast(_ other: Formula) -> Formula {
    let excess: ClosedRange<Double> = (self - other).range
    guard excess.lowerBound < 0 else { return self }
    guard excess.upperBound > 0 else { return other }
    let range: ClosedRange<Double> =
      max(range.lowerBound, other.range.lowerBound)...max(range.upperBound, other.range.upperBound)
    return Formula(.maximum(self, other), range: range, isWhole: isWhole && other.isWhole)
  }

  /// Whole terms are taken out of the operation, so that they still cancel in a difference.
  package var floor: Formula {
    var whole: Formula = Formula(constant.rounded(.down))
    whole.terms = terms.filter(\.isWhole)
    let rest: Formula = self - whole
    let range: ClosedRange<Double> = rest.range.lowerBound.rounded(.down)...rest.range.upperBound.rounded(.down)
    return whole + Formula(.floor(rest), range: range, isWhole: true)
  }

  package var rounded: Formula { plus(0.5).floor }

  /// The sine of this many whole turns, within a millionth. It is a Taylor series, so players need no maths library.
  package var sineOfTurns: Formula {
    let angle: Formula = (self - rounded).times(2 * .pi)
    let square: Formula = angle * angle
    return angle
      * stride(from: 14.0, to: 0, by: -2).reduce(1) { rest, power in
        1 - (square * rest).times(1 / (power * (power + 1)))
      }
  }

  /// Straight lines through points, level beyond the ends. Where two points have one x, the later holds there.
  package func table(_ points: [(x: Double, y: Double)]) -> Formula {
    var kept: [(x: Double, y: Double)] = []
    for point in points where kept.last.map({ $0 != point }) ?? true {
      if kept.count >= 2, Self.areInLine(kept[kept.count - 2], kept[kept.count - 1], point) { kept.removeLast() }
      kept.append(point)
    }
    while kept.count > 1, kept[0].y == kept[1].y { kept.removeFirst() }
    while kept.count > 1, kept[kept.count - 1].y == kept[kept.count - 2].y { kept.removeLast() }
    let x: [Double] = kept.map(\.x)
    let y: [Double] = kept.map(\.y)
    if isConstant {
      var evaluator = FormulaEvaluator([.sum(constant: constant, terms: []), .table(0, x: x, y: y)])
      return Formula(evaluator.value(of: 1))
    }
    if x.count == 2, x[0] <= range.lowerBound, x[1] >= range.upperBound {
      return plus(-x[0]).times((y[1] - y[0]) / (x[1] - x[0])).plus(y[0])
    }
    let onlyJumps: Bool = x.indices.dropFirst().allSatisfy { x[$0] == x[$0 - 1] || y[$0] == y[$0 - 1] }
    return Formula(.table(self, x: x, y: y), range: y.span, isWhole: onlyJumps && y.allSatisfy { $0 == $0.rounded() })
  }

  /// 1 from `threshold` up, and 0 below it. The default tells a positive number from 0.
  package func reaches(_ threshold: Double = 1e-30) -> Formula {
    if range.lowerBound >= threshold { return 1 }
    return range.upperBound < threshold ? 0 : table([(threshold, 0), (threshold, 1)])
  }

  private static func areInLine(
    _ first: (x: Double, y: Double), _ middle: (x: Double, y: Double), _ last: (x: Double, y: Double)
  ) -> Bool {
    guard last.x > first.x else { return true }
    return abs(first.y + (last.y - first.y) * (middle.x - first.x) / (last.x - first.x) - middle.y) < 1e-9
  }
}

extension Formula.Term {
  fileprivate var isWhole: Bool { node.isWhole && factor == factor.rounded() }
}

extension Formula.Operation {
  fileprivate var parts: (tag: UInt64, operands: [Formula], numbers: [Double]) {
    switch self {
    case .input(.value(let index)): (1, [], [Double(index)])
    case .input(.color(let channel)): (2, [], [Double(channel)])
    case .input(.time): (3, [], [0])
    case .input(.indeterminate): (4, [], [0])
    case .input(.length): (5, [], [0])
    case .product(let first, let second): (6, [first, second], [])
    case .minimum(let first, let second): (7, [first, second], [])
    case .maximum(let first, let second): (8, [first, second], [])
    case .floor(let operand): (9, [operand], [])
    case .table(let operand, let x, let y): (10, [operand], x + y)
    }
  }
}

extension Double {
  /// The nearest whole number, if this differs from it only by the rounding of a conversion between points and pixels.
  fileprivate var withoutNoise: Double { abs(self - rounded()) < 1e-11 ? rounded() + 0 : self }
}

extension [Double] {
  fileprivate var span: ClosedRange<Double> { (self.min() ?? 0)...(self.max() ?? 0) }
}
