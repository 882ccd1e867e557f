/// The keyed properties of one owner.
struct KeyedProperties<Owner>: Sendable, Hashable {
  private(set) var all: [KeyedProperty<Owner>] = []
  /// The first that Swift code got wrong. Builders cannot throw, so it is reported later.
  private var problem: RetroBarError?

  var isEmpty: Bool { all.isEmpty && problem == nil }
  var timings: [Timing] { all.map(\.timing) }

  subscript(key: String) -> KeyedProperty<Owner>? {
    get { all.first { $0.key == key } }
    set { if newValue != nil || !all.isEmpty { all = all.filter { $0.key != key } + (newValue.map { [$0] } ?? []) } }
  }

  mutating func add(_ make: () throws -> KeyedProperty<Owner>) {
    do {
      let keyedProperty = try make()
      self[keyedProperty.key] = keyedProperty
    } catch {
      problem = problem ?? RetroBarError("\(error)")
    }
  }

  /// What one property is in `context`: `plain`, unless it is keyed.
  @inline(__always)
  func value<Value>(of key: String, in context: LayerContext, else plain: @autoclosure () -> Value) -> Value {
    guard !all.isEmpty, let keyed: Value = keyedValue(of: key, in: context) else { return plain() }
    return keyed
  }

  private func keyedValue<Value>(of key: String, in context: LayerContext) -> Value? {
    all.withUnsafeBufferPointer { all in
      guard let index = all.indices.first(where: { all[$0].key == key }), let blend = all[index].blend as? Blend<Value>
      else { return nil }
      let (stop, fraction) = all[index].timing.position(in: context)
      return blend.value(at: stop, fraction: fraction, among: context.colors)
    }
  }

  func check() throws { if let problem { throw problem } }

  /// The owner as it is at each stop of each track, or a share of the way on from it.
  func samples(of owner: Owner, beyondBy fraction: Double = 0) -> [Sample] {
    let colors: BarColors = BarColors()
    return all.flatMap { keyedProperty in
      keyedProperty.timing.positions.enumerated().map { stop, position in
        let isByValue: Bool = keyedProperty.timing.domain == .byValue
        var resolved: Owner = owner
        for other in all {
          let sharesInput: Bool =
            other.timing.domain == keyedProperty.timing.domain && other.timing.source == keyedProperty.timing.source
          other.apply(to: &resolved, at: sharesInput ? position : 0, colors: colors)
        }
        // A stop that a later one hides, or that a loop starts again at, still shows on the way to it.
        if stop < keyedProperty.timing.rests.count || isByValue || keyedProperty.timing.rests.last != true {
          keyedProperty.set(&resolved, stop, stop < keyedProperty.timing.rests.count ? fraction : 0, colors)
        }
        return Sample(
          owner: resolved, value: isByValue ? position : nil, title: "at stop \(stop) of \(keyedProperty.key)")
      }
    }
  }

  struct Sample {
    let owner: Owner
    /// The value at which the stop lies, unless it lies at a time.
    let value: Double?
    let title: String
  }

  func hash(into hasher: inout Hasher) { hasher.combine(all.count) }
}

/// What holds the tracks of its own properties.
protocol Keyable {
  var keyedProperties: KeyedProperties<Self> { get set }
}

extension Keyable {
  func keyed<Value>(_ path: WritableKeyPath<Self, Value>, _ stops: Stops<Value>, among properties: [Property<Self>])
    -> Self
  {
    var copy = self
    copy.keyedProperties.add { try properties.keyedProperty(for: path, stops) }
    return copy
  }

  /// A copy in which each keyed property is what it is in `context`.
  func resolved(in context: LayerContext) -> Self {
    var copy: Self = self
    copy.keyedProperties = KeyedProperties()
    for keyedProperty in keyedProperties.all { keyedProperty.apply(to: &copy, in: context) }
    return copy
  }
}
