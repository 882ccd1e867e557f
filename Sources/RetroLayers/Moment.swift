/// The inputs of a frame besides its scene: the main value, the named values and the time.
///
/// ```swift
/// try scene.bitmap(at: Moment(value: 0.3, time: 1.5, values: ["buffer": 0.8]))
/// ```
///
/// Values are clamped to 0 … 1 when the moment is drawn. Drawing throws if a value is not finite, or if the scene has
/// no value of a given name.
public struct Moment: Hashable, Sendable {
  /// The bar's value, from 0 to 1.
  public var value: Double
  /// The time in seconds.
  public var time: Double
  /// The named values, keyed by normalised name.
  package var named: [String: Double]

  /// The named values that this moment sets, keyed by their names in lower case.
  public var values: [String: Double] { named }

  /// Creates a moment. Any of the scene's ``Scene/values`` that `values` omits has its starting value.
  public init(value: Double, time: Double = 0, values: [String: Double] = [:]) {
    let normalized: [String: Double] = Dictionary(values.map { ($0.key.normalized, $0.value) }) { first, _ in first }
    // If two names normalise to the same key, keep the original spellings so that drawing can report the clash.
    self.init(value: value, time: time, named: normalized.count == values.count ? normalized : values)
  }

  /// Creates a moment from names that are already normalised, which saves a live bar that work in every frame.
  package init(value: Double, time: Double, named: [String: Double]) {
    self.value = value
    self.time = time
    self.named = named
  }

  /// A named value, or nil if it is left out. Letter case and the spaces around a name do not matter.
  public subscript(name: String) -> Double? {
    get { named[name.normalized] }
    set { named[name.normalized] = newValue }
  }
}

extension Moment {
  /// Returns the named values in the order of `rules`. A value that the moment omits has its rule's starting value.
  func namedValues(following rules: [ValueRule], main: Double) throws -> [Double] {
    var values: [Double] = []
    values.reserveCapacity(rules.count - 1)
    var givenCount: Int = 0
    for index in rules.indices.dropFirst() {
      let given: Double? = named[rules[index].name]
      if given != nil { givenCount += 1 }
      if given != nil, rules[index].weights != nil { throw RetroBarError.settingSum(rules[index].name) }
      try reportingErrors(in: rules[index].name.quoted) {
        try values.append(given?.asProgress() ?? value(of: index, following: rules, main: main))
      }
    }
    guard givenCount < named.count else { return values }
    for name in named.keys.sorted() { _ = try rules.index(ofValueNamed: name) }
    throw RetroBarError(
      "a moment has one name in two spellings, among \(named.keys.sorted().map(\.quoted).joined(separator: ", "))")
  }

  private func value(of index: Int, following rules: [ValueRule], main: Double) -> Double {
    guard index > 0 else { return main }
    return named[rules[index].name]?.clamped(to: 0...1)
      ?? rules[index].shown(nil) { value(of: $0, following: rules, main: main) }
  }
}
