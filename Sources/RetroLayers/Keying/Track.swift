/// When a keyed property changes, whatever its type.
struct Timing: Equatable, Sendable {
  /// What `of` calls the main value, unless the scene has a value of that name.
  static let mainValue: String = "bar"

  let axis: Axis
  /// The folded name of the value that it follows, if that is not the layer's.
  let source: String?
  let positions: [Double]
  let curve: TimingCurve
  /// For each pair of stops, whether the property stands still between them.
  let rests: [Bool]

  var period: Double? {
    axis == .byTime && positions.count > 1 && positions[positions.count - 1] > 0 ? positions.last : nil
  }

  /// The value or the time that it follows, as it is in `context`.
  func input(in context: LayerContext) -> Double {
    guard axis == .byTime else {
      guard positions.count > 1 else { return 0 }
      return source.map { context.valueIfNamed($0) ?? context.mainValue } ?? context.value
    }
    let time: Double = context.instant.time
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
    let position = axis == .byValue ? input : period.map(input.phase) ?? positions[positions.count - 1]
    // A C float's 0.7, or a twelfth of a second, falls a little short of the stop that it means.
    let reach = axis == .byValue ? position * (1 + 1e-7) : position + 9e-7
    return (positions.countOfPrefix { $0 <= reach } - 1, position)
  }

  /// The stop that shows at a value or a time, and the share of the way on to the next.
  func place(of input: Double) -> (stop: Int, share: Double) {
    let (index, position) = locate(input)
    guard rests.indices.contains(index), !rests[index] else { return (max(index, 0), 0) }
    return (index, curve.progress(at: (position - positions[index]) / (positions[index + 1] - positions[index])))
  }

  func place(in context: LayerContext) -> (stop: Int, share: Double) { place(of: input(in: context)) }

  func nextChange(after time: Double) -> Double? {
    guard period != nil else { return nil }
    let (index, phase) = locate(time)
    return index < 0 || index < rests.count && rests[index] ? time + positions[index + 1] - phase : time
  }
}

/// One keyed property, bound to its setter.
struct Track<Owner>: @unchecked Sendable {
  let key: String
  let timing: Timing
  let json: JSON
  let stops: [Any]
  /// A `Blend` of the property's type.
  let blend: AnyObject
  /// Sets the property to a stop, or to a share of the way on to the next.
  let set: (inout Owner, _ stop: Int, _ share: Double, BarColors) -> Void

  func apply(to owner: inout Owner, in context: LayerContext) {
    apply(to: &owner, at: timing.input(in: context), colors: context.colors)
  }

  func apply(to owner: inout Owner, at input: Double, colors: BarColors) {
    let (stop, share) = timing.place(of: input)
    set(&owner, stop, share, colors)
  }
}

/// What a property is at a stop, or a share of the way on to the next.
final class Blend<Value> {
  private let stops: [Value]
  private let mix: Codec<Value>.Mix?

  init(_ stops: [Value], mix: Codec<Value>.Mix?) {
    self.stops = stops
    self.mix = mix
  }

  func value(at stop: Int, share: Double, among colors: BarColors) -> Value {
    share == 0 ? stops[stop] : mix?(stops[stop], stops[stop + 1], share, colors) ?? stops[stop]
  }
}

extension Track: Equatable {
  static func == (first: Track, second: Track) -> Bool {
    first.key == second.key && first.timing == second.timing && first.stops.elementsEqual(second.stops, by: areEqual)
  }
}

private func areEqual(_ first: Any, _ second: Any) -> Bool {
  (first as? AnyHashable).map { $0 == second as? AnyHashable } ?? false
}

extension Track {
  init<Value>(_ key: String, _ path: WritableKeyPath<Owner, Value>, _ stops: Stops<Value>, codec: Codec<Value>) throws {
    let values: [Value] = stops.values
    let positions: [Double] = stops.positions
    guard (1...Limits.stops).contains(values.count) else {
      throw RetroBarError("there must be from 1 to the limit of \(Limits.stops) stops, not \(values.count)")
    }
    for index in values.indices {
      try positions[index].checked(in: stops.axis.range, as: "a stop's position")
      guard index == 0 || positions[index] >= positions[index - 1] else {
        throw RetroBarError(
          "the stops fall from \(positions[index - 1].plain) to \(positions[index].plain); put them in rising order")
      }
      try codec.check(values[index])
    }
    let written = values.map(codec.write)
    let mix = stops.curve == .hold ? nil : codec.mix
    guard mix == nil || Set(written.compactMap(\.count)).count <= 1 || !codec.isList else {
      throw RetroBarError("lists of unlike lengths cannot blend; make them equally long, or use the curve hold")
    }
    let names = values.map { ($0 as? Layer.Value)?.name != nil }
    let rests = values.indices.dropLast().map {
      mix == nil || areEqual(values[$0], values[$0 + 1]) || names[$0] || names[$0 + 1]
    }
    timing = Timing(
      axis: stops.axis, source: stops.source?.folded, positions: positions, curve: stops.curve, rests: rests)
    try timing.period?.checked(in: Limits.periods, as: "the last stop, which is a period,")
    let curve: JSON.Members = stops.curve == .linear ? [] : [("curve", Codec.curve.write(stops.curve))]
    let source: JSON.Members = stops.source.map { [("of", .string($0))] } ?? []
    json = .object([(stops.axis.rawValue, .array(zip(positions, written).map { [.number($0), $1] }))] + source + curve)
    self.key = key
    self.stops = values
    let blend: Blend<Value> = Blend(values, mix: mix)
    self.blend = blend
    set = { owner, stop, share, colors in owner[keyPath: path] = blend.value(at: stop, share: share, among: colors) }
  }
}

extension Track where Owner: LayerKind {
  /// The track for a layer's content. It is refused if it changes the period, for a loop could then not be found.
  func keepingPeriod(of kind: Owner) throws -> Track<any ProgressAnimatable> {
    for stop in stops.indices {
      var changed = kind
      set(&changed, stop, 0, BarColors())
      guard changed.period == kind.period else {
        throw RetroBarError("\(key.quoted) sets a period, so it cannot be keyed")
      }
    }
    return Track<any ProgressAnimatable>(key: key, timing: timing, json: json, stops: stops, blend: blend) {
      content, stop, share, colors in
      guard var kind = content as? Owner else { return }
      set(&kind, stop, share, colors)
      content = kind
    }
  }
}
