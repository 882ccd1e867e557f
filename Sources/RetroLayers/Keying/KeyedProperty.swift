/// One keyed property: its stops, its timing and a setter. The type of the property's value is erased.
struct KeyedProperty<Owner>: @unchecked Sendable {
  let key: String
  let timing: Timing
  let json: JSON
  let stops: [Any]
  /// A `Blend` of the property's type.
  let blend: AnyObject
  /// Sets the property to its value at `stop`, or `fraction` of the way to the next stop.
  let set: (inout Owner, _ stop: Int, _ fraction: Double, BarColors) -> Void

  func apply(to owner: inout Owner, in context: LayerContext) {
    apply(to: &owner, at: timing.input(in: context), colors: context.colors)
  }

  func apply(to owner: inout Owner, at input: Double, colors: BarColors) {
    let (stop, fraction) = timing.position(of: input)
    set(&owner, stop, fraction, colors)
  }
}

/// Interpolates between a property's stops. Without a `mix` function, each stop holds until the next.
final class Blend<Value> {
  private let stops: [Value]
  private let mix: Codec<Value>.Mix?

  init(_ stops: [Value], mix: Codec<Value>.Mix?) {
    self.stops = stops
    self.mix = mix
  }

  func value(at stop: Int, fraction: Double, among colors: BarColors) -> Value {
    fraction == 0 ? stops[stop] : mix?(stops[stop], stops[stop + 1], fraction, colors) ?? stops[stop]
  }
}

extension KeyedProperty: Equatable {
  static func == (first: KeyedProperty, second: KeyedProperty) -> Bool {
    first.key == second.key && first.timing == second.timing && first.stops.elementsEqual(second.stops, by: areEqual)
  }
}

private func areEqual(_ first: Any, _ second: Any) -> Bool {
  (first as? AnyHashable).map { $0 == second as? AnyHashable } ?? false
}

extension KeyedProperty {
  init<Value>(_ key: String, _ path: WritableKeyPath<Owner, Value>, _ stops: Stops<Value>, codec: Codec<Value>) throws {
    let values: [Value] = stops.values
    let positions: [Double] = stops.positions
    guard (1...Limits.stops).contains(values.count) else {
      throw RetroBarError("there must be from 1 to the limit of \(Limits.stops) stops, not \(values.count)")
    }
    for index in values.indices {
      try positions[index].checked(in: stops.domain.range, as: "a stop's position")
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
    let isConstant = values.indices.dropLast().map {
      mix == nil || areEqual(values[$0], values[$0 + 1]) || names[$0] || names[$0 + 1]
    }
    timing = Timing(
      domain: stops.domain, source: stops.source?.normalized, positions: positions, curve: stops.curve,
      isConstant: isConstant, states: stops.states.map(\.normalized))
    try timing.period?.checked(in: Limits.periods, as: "the last stop, which is a period,")
    let isByState: Bool = stops.domain == .byState
    let curve: JSON.Members = stops.curve == .linear || isByState ? [] : [("curve", Codec.curve.write(stops.curve))]
    let source: JSON.Members = stops.source.map { [("of", .string($0))] } ?? []
    let entries: JSON =
      isByState
      ? .object(zip(stops.states, written).map { ($0, $1) })
      : .array(zip(positions, written).map { [.number($0), $1] })
    json = .object([(stops.domain.rawValue, entries)] + source + curve)
    self.key = key
    self.stops = values
    let blend: Blend<Value> = Blend(values, mix: mix)
    self.blend = blend
    set = { owner, stop, fraction, colors in
      owner[keyPath: path] = blend.value(at: stop, fraction: fraction, among: colors)
    }
  }
}

extension KeyedProperty where Owner: LayerKind {
  /// Erases the owner's type, so that a layer can store this keyed property for its content. Throws if any stop changes
  /// the content's period, because a loop would then have no fixed length.
  func erasedForContent(of kind: Owner) throws -> KeyedProperty<any ProgressAnimatable> {
    for stop in stops.indices {
      var changed = kind
      set(&changed, stop, 0, BarColors())
      guard changed.period == kind.period else {
        throw RetroBarError("\(key.quoted) sets a period, so it cannot be keyed")
      }
    }
    return KeyedProperty<any ProgressAnimatable>(key: key, timing: timing, json: json, stops: stops, blend: blend) {
      content, stop, fraction, colors in
      guard var kind = content as? Owner else { return }
      set(&kind, stop, fraction, colors)
      content = kind
    }
  }
}
