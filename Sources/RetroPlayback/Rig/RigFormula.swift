/// Something that a rig's player knows and its formulas can read.
package enum RigInput: Hashable, Sendable {
  /// One of the bar's values, by its index among the rules. The main value is 0.
  case value(Int)
  case time
  /// 1 while the marquee shows, and otherwise 0.
  case indeterminate
  /// The picture's length along the bar, in pixels before the zoom.
  case length
  /// A channel of the host's colour, from 0 to 1, or −1 if the host has set none. Red is 0.
  case color(Int)
}

/// One number that a player works out. Its operands are the indices of earlier formulas.
package enum RigFormula: Hashable, Sendable {
  package struct Term: Hashable, Sendable {
    package var factor: Double
    package var operand: Int

    package init(factor: Double, operand: Int) {
      self.factor = factor
      self.operand = operand
    }
  }

  case input(RigInput)
  case sum(constant: Double, terms: [Term])
  case product(Int, Int)
  case minimum(Int, Int)
  case maximum(Int, Int)
  case floor(Int)
  /// Straight lines through points, level beyond the ends. Two points with one x make a jump, and the later holds there.
  case table(Int, x: [Double], y: [Double])
}

/// Works out formulas when they are asked for, each at most once for a set of inputs.
package struct FormulaEvaluator {
  private let formulas: [RigFormula]
  private var results: [Double]
  /// For each formula, the round in which its result was stored.
  private var rounds: [Int]
  private var round: Int = 1
  private var inputs: RigInputs = RigInputs()
  /// Whether any formula has read the time since the last start.
  package private(set) var readsTime: Bool = false

  package init(_ formulas: [RigFormula]) {
    self.formulas = formulas
    results = Array(repeating: 0, count: formulas.count)
    rounds = Array(repeating: 0, count: formulas.count)
  }

  package mutating func start(with inputs: RigInputs) {
    self.inputs = inputs
    round += 1
    readsTime = false
  }

  package mutating func value(of index: Int) -> Double {
    if rounds[index] != round {
      results[index] = evaluate(formulas[index])
      rounds[index] = round
    }
    return results[index]
  }

  private mutating func evaluate(_ formula: RigFormula) -> Double {
    switch formula {
    case .input(let input):
      if case .time = input { readsTime = true }
      return inputs[input]
    case .sum(let constant, let terms):
      var total: Double = constant
      for term in terms { total += term.factor * value(of: term.operand) }
      return total
    case .product(let first, let second):
      // The second operand is not read if it cannot matter, so that a hidden animation does not keep a bar awake.
      let factor: Double = value(of: first)
      return factor == 0 ? 0 : factor * value(of: second)
    case .minimum(let first, let second):
      return min(value(of: first), value(of: second))
    case .maximum(let first, let second):
      return max(value(of: first), value(of: second))
    case .floor(let operand):
      return value(of: operand).rounded(.down)
    case .table(let operand, let x, let y):
      let input: Double = value(of: operand)
      let index: Int = x.lastIndex(notAbove: input)
      guard input > x[index], index + 1 < x.count else { return y[index] }
      return y[index] + (y[index + 1] - y[index]) * (input - x[index]) / (x[index + 1] - x[index])
    }
  }
}

/// All that a frame of a rig depends on, besides its labels' texts.
package struct RigInputs: Hashable, Sendable {
  package var values: [Double] = [0]
  package var time: Double = 0
  package var isIndeterminate: Bool = false
  package var length: Int = 0
  package var color: SIMD3<Double>?

  package init() {}

  package subscript(input: RigInput) -> Double {
    switch input {
    case .value(let index): values[index]
    // Sixty steps of 1/60 s may add up to a little less than a second.
    case .time: time + 1e-9
    case .indeterminate: isIndeterminate ? 1 : 0
    case .length: Double(length)
    case .color(let channel): color?[channel] ?? -1
    }
  }
}

extension [Double] {
  /// The last index of a sorted list whose entry is not above `input`, or 0 if there is none.
  package func lastIndex(notAbove input: Double) -> Int {
    var low: Int = 0
    var high: Int = count
    while high - low > 1 {
      let middle: Int = (low + high) / 2
      if self[middle] <= input { low = middle } else { high = middle }
    }
    return low
  }
}
