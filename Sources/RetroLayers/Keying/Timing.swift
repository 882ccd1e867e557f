/// When a keyed property changes, whatever its type.
struct Timing: Equatable, Sendable {
  /// What `of` calls the main value, unless the scene has a value of that name.
  static let mainValue: String = "bar"

  let domain: StopDomain
  /// The folded name of the value that it follows, if that is not the layer's.
  let source: String?
  let positions: [Double]
  let curve: TimingCurve
  /// For each pair of stops, whether the property stands still between them.
  let rests: [Bool]

  var period: Double? {
    domain == .byTime && positions.count > 1 && positions[positions.count - 1] > 0 ? positions.last : nil
  }

  /// The value or the time that it follows, as it is in `context`.
  func input(in context: LayerContext) -> Double {
    guard domain == .byTime else {
      guard positions.count > 1 else { return 0 }
      return source.map { context.valueIfNamed($0) ?? context.mainValue } ?? context.value
    }
    let time: Double = context.moment.time
    if let period, let next = nextChange(after: time) {
      context.recorder.note(Dependence(inputs: .time, stillUntil: next, period: period))
    }
    return time
  }

  func checkSource(among names: [String]) throws {
    guard let source, source != Self.mainValue, !names.contains(source) else { return }
    throw RetroBarError.unknownValue(source, among: names)
  }

  /// The last stop that a value or a time has reached, or −1, and its position among the stops.
  private func locate(_ input: Double) -> (index: Int, position: Double) {
    let position = domain == .byValue ? input : period.map(input.phase) ?? positions[positions.count - 1]
    // A C float's 0.7, or a twelfth of a second, falls a little short of the stop that it means.
    let reach = domain == .byValue ? position * (1 + 1e-7) : position + 9e-7
    return (positions.countOfPrefix { $0 <= reach } - 1, position)
  }

  /// The stop that shows at a value or a time, and the share of the way on to the next.
  func position(of input: Double) -> (stop: Int, fraction: Double) {
    let (index, phase) = locate(input)
    guard rests.indices.contains(index), !rests[index] else { return (max(index, 0), 0) }
    return (index, curve.progress(at: (phase - positions[index]) / (positions[index + 1] - positions[index])))
  }

  func position(in context: LayerContext) -> (stop: Int, fraction: Double) { position(of: input(in: context)) }

  func nextChange(after time: Double) -> Double? {
    guard period != nil else { return nil }
    let (index, phase) = locate(time)
    return index < 0 || index < rests.count && rests[index] ? time + positions[index + 1] - phase : time
  }
}
