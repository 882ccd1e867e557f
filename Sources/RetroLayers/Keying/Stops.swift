/// The keyframes of a property: what it is at certain values or times. See ``LayerKind/keyed(_:_:)``.
///
/// Numbers, colours and equally long lists of them are interpolated between stops. Any other type holds until the next
/// stop. Before the first stop and after the last, the nearest stop holds.
public struct Stops<Value> {
  let domain: StopDomain
  let positions: [Double]
  let values: [Value]
  let curve: TimingCurve
  /// The name of the value that the stops follow, or nil for the layer's value.
  var source: String?
  /// For stops by state, the name of each one's state.
  var states: [String] = []

  /// Stops at values from 0 to 1, in non-decreasing order. `curve` applies between each pair.
  public static func byValue(_ stops: [(Double, Value)], curve: TimingCurve = .linear) -> Stops {
    Stops(domain: .byValue, positions: stops.map(\.0), values: stops.map(\.1), curve: curve)
  }

  /// Stops at times in seconds, in non-decreasing order. The animation repeats when it reaches the last stop.
  public static func byTime(_ stops: [(Double, Value)], curve: TimingCurve = .linear) -> Stops {
    Stops(domain: .byTime, positions: stops.map(\.0), values: stops.map(\.1), curve: curve)
  }

  func map<Other>(_ convert: (Value) -> Other) -> Stops<Other> {
    Stops<Other>(
      domain: domain, positions: positions, values: values.map(convert), curve: curve, source: source, states: states)
  }

  /// What the property is in each state of the scene's value `name`.
  ///
  /// The first state must be listed. Its entry also serves for any state that is left out.
  public static func byState(_ entries: KeyValuePairs<String, Value>, of name: String) -> Stops {
    byState(entries: entries.map { ($0.key, $0.value) }, of: name)
  }

  static func byState(entries: [(state: String, value: Value)], of name: String) -> Stops {
    let sorted: [(state: String, value: Value)] = entries.sorted { $0.state < $1.state }
    return Stops(
      domain: .byState, positions: sorted.indices.map(Double.init), values: sorted.map(\.value), curve: .hold,
      source: name,
      states: sorted.map(\.state))
  }
}

enum StopDomain: String, CaseIterable {
  case byValue, byTime, byState

  var range: ClosedRange<Double> { self == .byValue ? 0...1 : Limits.durations }
}

extension LayerKind {
  /// Returns a layer of this content in which one of the kind's ``properties`` follows the value or the time.
  ///
  /// ```swift
  /// ColorLayer().keyed(\.color, .byValue([0: .red, 0.3: .progress], curve: .hold))
  /// ```
  ///
  /// Invalid stops are reported when the scene is drawn.
  public func keyed<Value>(_ path: WritableKeyPath<Self, Value>, _ stops: Stops<Value>) -> Layer {
    Layer(self).keyed(path, stops)
  }
}

extension Layer {
  /// Returns the layer with one of its content's properties keyed.
  public func keyed<Kind: LayerKind, Value>(_ path: WritableKeyPath<Kind, Value>, _ stops: Stops<Value>) -> Layer {
    var layer = self
    layer.keyedContent.add {
      guard let kind = content as? Kind else {
        throw RetroBarError("it is a \(self.kind), so it has no key of a \(Kind.kind)")
      }
      return try Kind.properties.keyedProperty(for: path, stops).erasedForContent(of: kind)
    }
    return layer
  }

  /// Returns the layer with its `opacity`, `inset`, `frame`, `cornerRadius`, `shadow`, `transform`, `value` or `from` keyed.
  /// Setting the property later removes the stops.
  public func keyed<Value>(_ path: WritableKeyPath<Layer, Value>, _ stops: Stops<Value>) -> Layer {
    keyed(path, stops, among: Self.commonProperties)
  }
}

extension Scene {
  /// Returns the scene with its `progressColor` or `trackColor` keyed. Setting the property later removes the stops.
  public func keyed(_ path: WritableKeyPath<Scene, Color>, _ stops: Stops<Color>) -> Scene {
    keyed(path, stops, among: Self.properties)
  }
}

extension Layer.Shadow {
  /// Returns the shadow with one of its properties keyed. Setting the property later removes the stops.
  public func keyed<Value>(_ path: WritableKeyPath<Self, Value>, _ stops: Stops<Value>) -> Self {
    keyed(path, stops, among: Self.properties)
  }
}

extension Pin {
  /// Returns the pin with its `constant` keyed. Setting the constant later removes the stops.
  public func keyed(_ path: WritableKeyPath<Pin, Double>, _ stops: Stops<Double>) -> Pin {
    keyed(path, stops, among: Self.properties)
  }
}
