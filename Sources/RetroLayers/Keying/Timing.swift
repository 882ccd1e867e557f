/// The part of a keyed property that is independent of its type: the input it follows, its stop
/// positions and its curve.
struct Timing: Equatable, Sendable {
  /// The name that a document's `of` key uses for the main value. A named value with the same name takes precedence.
  static let mainValue: String = "bar"

  let domain: StopDomain
  /// The normalised name of the value that the property follows, or nil for the layer's value.
  let source: String?
  let positions: [Double]
  let curve: TimingCurve
  /// For each pair of neighbouring stops, whether the property is constant between them.
  let isConstant: [Bool]
  /// For stops by state, the normalised name of each stop's state. Their positions are then 0, 1, 2 and so on.
  let states: [String]

  var period: Double? {
    domain == .byTime && positions.count > 1 && positions[positions.count - 1] > 0 ? positions.last : nil
  }

  /// Returns the value or the time that the property follows in `context`, and records the dependence.
  func input(in context: LayerContext) -> Double {
    guard domain == .byTime else {
      guard positions.count > 1 else { return 0 }
      if domain == .byState { return Double(stopOfState(in: context)) }
      return source.map { context.valueIfNamed($0) ?? context.mainValue } ?? context.value
    }
    let time: Double = context.moment.time
    if let period, let next = nextChange(after: time) {
      context.recorder.add(Dependence(inputs: .time, constantUntil: next, period: period))
    }
    return time
  }

  /// A state that has no stop uses that of the first state.
  private func stopOfState(in context: LayerContext) -> Int {
    guard let source, let value = context.valueIfNamed(source),
      let rule = context.bar.valueRules.first(where: { $0.name == source })
    else { return 0 }
    return states.firstIndex(of: rule.state(at: value) ?? "") ?? states.firstIndex(of: rule.states?[0] ?? "") ?? 0
  }

  /// Throws unless the scene has the value that the property follows, and any states that it names.
  func checkSource(among rules: [ValueRule]) throws {
    guard let source, source != Self.mainValue || domain == .byState else { return }
    let rule: ValueRule = rules[try rules.index(ofValueNamed: source)]
    guard domain == .byState else { return }
    guard let first = rule.states?.first else {
      throw RetroBarError("\(source.quoted) has no states; give it \"states\", or use byValue")
    }
    for state in states { _ = try rule.value(ofState: state) }
    guard states.contains(first) else {
      throw RetroBarError("byState must list the first state, \(first.quoted), which also serves for those left out")
    }
  }

  /// Returns the index of the last stop that `input` has reached, or −1, and `input` itself, wrapped to
  /// the period if it is a time.
  private func locate(_ input: Double) -> (index: Int, position: Double) {
    let position = domain != .byTime ? input : period.map(input.phase) ?? positions[positions.count - 1]
    // Allow for rounding: 0.7 as a C float, or a twelfth of a second, falls just short of the intended stop.
    let reach = domain == .byValue ? position * (1 + 1e-7) : position + 9e-7
    return (positions.countOfPrefix { $0 <= reach } - 1, position)
  }

  /// Returns the current stop at a value or a time, and the eased fraction of the way to the next stop.
  func position(of input: Double) -> (stop: Int, fraction: Double) {
    let (index, phase) = locate(input)
    guard isConstant.indices.contains(index), !isConstant[index] else { return (max(index, 0), 0) }
    return (index, curve.progress(at: (phase - positions[index]) / (positions[index + 1] - positions[index])))
  }

  func position(in context: LayerContext) -> (stop: Int, fraction: Double) { position(of: input(in: context)) }

  func nextChange(after time: Double) -> Double? {
    guard period != nil else { return nil }
    let (index, phase) = locate(time)
    return index < 0 || index < isConstant.count && isConstant[index] ? time + positions[index + 1] - phase : time
  }
}
