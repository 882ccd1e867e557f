import RetroProgressBar

/// The inputs that one mode of a rig can be played with.
struct InputSpace: Sendable {
  let rules: [ValueRule]
  let isIndeterminate: Bool
  let designLength: Int
  let lengths: ClosedRange<Int>
  /// The distinct periods of all that moves, shortest first.
  let periods: [Double]
  /// Where an input brings a keyed property to one of its stops.
  private(set) var stops: [RigInput: [Double]] = [:]
  /// Inputs at which an earlier attempt missed the bounds. The compiler and the sampler each take a picture there.
  var misses: [RigInputs] = []
  /// The indices of the rules that are sums.
  private let sums: [Int]
  /// For each rule that has states, the number of steps from the first to the last.
  private let stateSteps: [Double?]

  /// `rules` are those of the original scene, which still has its sums.
  init(of formulas: SceneFormulas, rules: [ValueRule], lengths: ClosedRange<Int>) throws {
    self.rules = rules
    self.lengths = lengths
    sums = rules.indices.filter { rules[$0].weights != nil }
    stateSteps = rules.map { $0.states.map { Double(max($0.count - 1, 1)) } }
    isIndeterminate = formulas.scene.isIndeterminate
    designLength = try formulas.scene.pixelExtents().length
    periods = formulas.scene.periods.distinct.sorted()
    var found: [RigInput: [Double]] = [:]
    for formula in formulas.stopFormulas.distinct {
      for input in freeInputs(of: [formula]) { found[input, default: []] += changes(of: formula, along: input) }
    }
    stops = found.mapValues { $0.distinct.sorted() }
  }

  /// The values that a host or the playback can set, which is all but the sums, and the time if anything moves.
  var allInputs: [RigInput] {
    let values: [Int] = rules.indices.filter { rules[$0].weights == nil && ($0 > 0 || !isIndeterminate) }
    return values.map(RigInput.value) + (periods.isEmpty ? [] : [.time])
  }

  /// Those of `allInputs` that the formulas depend on, directly or through a sum.
  func freeInputs(of formulas: [Formula]) -> [RigInput] {
    var read: Set<RigInput> = formulas.reduce([]) { $0.union($1.inputs) }
    for case .value(let index) in read {
      let weights: [Double] = rules[index].weights ?? []
      read.formUnion(weights.indices.filter { weights[$0] > 0 }.map(RigInput.value))
    }
    return allInputs.filter(read.contains)
  }

  /// The inputs at the design length and time 0, with every value at `value`.
  func inputs(allAt value: Double) -> RigInputs {
    var inputs: RigInputs = RigInputs()
    inputs.values = rules.map { _ in 0 }
    inputs.length = designLength
    inputs.isIndeterminate = isIndeterminate
    return allInputs.reduce(inputs) { $1 == .time ? $0 : setting($1, to: value, in: $0) }
  }

  /// The inputs with which a bar starts.
  var startInputs: RigInputs {
    rules.indices.dropFirst().reduce(inputs(allAt: 0)) { inputs, index in
      rules[index].start.map { setting(.value(index), to: $0, in: inputs) } ?? inputs
    }
  }

  /// Returns `inputs` with one of them set as near to `number` as it can be, and the sums worked out again.
  func setting(_ input: RigInput, to number: Double, in inputs: RigInputs) -> RigInputs {
    var changed: RigInputs = inputs
    guard case .value(let index) = input else {
      if input == .time { changed.time = number.clamped(to: 0...1e7) }
      if input == .length { changed.length = Int(number).clamped(to: lengths) }
      return changed
    }
    changed.values[index] = (stateSteps[index].map { (number * $0).rounded() / $0 } ?? number).clamped(to: 0...1)
    for sum in sums {
      changed.values[sum] = rules[sum].shown(nil) { changed.values[$0] }
    }
    return changed
  }

  func number(of input: RigInput, in inputs: RigInputs) -> Double { input == .time ? inputs.time : inputs[input] }

  /// The largest number that is worth trying for an input.
  func limit(of input: RigInput) -> Double { input == .time ? periods.last ?? 0 : 1 }

  /// An input's ends, and each of its stops with a number just before it and one just after.
  func landmarks(of input: RigInput) -> [Double] {
    let around: [Double] = stops[input, default: []].flatMap { [$0 - 2e-6, $0, $0 + 2e-6] }
    // A jump is placed only to a millionth, so what lies nearer than that to an end is left out.
    let inner: [Double] = around.filter { $0 >= 1e-6 && ($0 <= 1 - 1e-6 || input == .time) }
    return ([0, 2e-6, limit(of: input) - 2e-6, limit(of: input)] + inner).distinct
  }

  func moment(of inputs: RigInputs) -> Moment {
    let named: [(String, Double)] = rules.indices.dropFirst().map { (rules[$0].name, inputs.values[$0]) }
    return Moment(value: inputs.values[0], time: inputs.time, named: Dictionary(uniqueKeysWithValues: named))
  }

  /// Finds where a formula changes its value as one input rises, up to a hundred such places.
  private func changes(of formula: Formula, along input: RigInput) -> [Double] {
    var list: FormulaList = FormulaList()
    let index: Int = list.add(formula)
    var evaluator: FormulaEvaluator = FormulaEvaluator(list.formulas)
    let base: RigInputs = inputs(allAt: 0)
    func value(at number: Double) -> Double {
      evaluator.start(with: setting(input, to: number, in: base))
      return evaluator.value(of: index)
    }
    var found: [Double] = []
    func search(_ low: Double, _ high: Double) {
      guard found.count < 100, value(at: low) != value(at: high) else { return }
      let middle: Double = (low + high) / 2
      guard low < middle, middle < high else { return found.append(high) }
      search(low, middle)
      search(middle, high)
    }
    let step: Double = limit(of: input) / 64
    for part in 0..<64 { search(step * Double(part), step * Double(part + 1)) }
    return found
  }
}
