/// The keyed properties of one layer, scene, pin or other owner. A keyed property follows a value or the time through a
/// list of stops (keyframes).
struct KeyedProperties<Owner>: Sendable, Hashable {
  private(set) var all: [KeyedProperty<Owner>] = []
  /// The first error from keying a property in Swift. Builder methods cannot throw, so `check()` reports it later.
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

  /// Returns a property's value in `context` if the property is keyed, and otherwise `plain`.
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

  /// Returns the owner as it is at each stop of each keyed property, or `fraction` of the way to the next stop.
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
        // Set the stop explicitly. Looking up its position misses a stop that coincides with a later one or ends a
        // loop, yet the property still blends towards that stop.
        if stop < keyedProperty.timing.isConstant.count || isByValue || keyedProperty.timing.isConstant.last != true {
          keyedProperty.set(&resolved, stop, stop < keyedProperty.timing.isConstant.count ? fraction : 0, colors)
        }
        return Sample(
          owner: resolved, value: isByValue ? position : nil, title: "at stop \(stop) of \(keyedProperty.key)")
      }
    }
  }

  struct Sample {
    let owner: Owner
    /// The stop's position if the property is keyed by value, or nil if it is keyed by time.
    let value: Double?
    let title: String
  }

  func hash(into hasher: inout Hasher) { hasher.combine(all.count) }
}

/// A type that stores its own keyed properties.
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

  /// Returns a copy in which each keyed property is replaced by its value in `context`.
  func resolved(in context: LayerContext) -> Self {
    var copy: Self = self
    copy.keyedProperties = KeyedProperties()
    for keyedProperty in keyedProperties.all { keyedProperty.apply(to: &copy, in: context) }
    return copy
  }
}
