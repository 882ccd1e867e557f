/// Describes how one type of value is read from a document, written to one, shown in the schema and
/// interpolated between stops.
///
/// Defining all four in one place keeps them consistent.
struct Codec<Value> {
  typealias Mix = (_ from: Value, _ to: Value, _ fraction: Double, BarColors) -> Value

  let read: (Field) throws -> Value
  let write: (Value) -> JSON
  private(set) var schema: () -> JSON
  /// Interpolates two values, staying within the type's range. If nil, a keyed value holds until the next stop.
  private(set) var mix: Mix?
  /// Throws for a value set in Swift that a document would not be allowed to contain.
  private(set) var check: (Value) throws -> Void = { _ in }
  /// Whether the values are lists that can differ in length.
  private(set) var isList: Bool = false

  init(
    schema: @autoclosure @escaping () -> JSON, read: @escaping (Field) throws -> Value, write: @escaping (Value) -> JSON
  ) {
    self.schema = schema
    self.read = read
    self.write = write
  }

  func mixing(_ mix: Mix?, checking check: ((Value) throws -> Void)? = nil) -> Codec<Value> {
    var codec = self
    codec.mix = mix
    codec.check = check ?? self.check
    return codec
  }

  var optional: Codec<Value?> {
    Codec<Value?>(
      schema: ["anyOf": [schema(), ["type": "null"]]], read: { $0.isNull ? nil : try read($0) },
      write: { $0.map(write) ?? .null }
    ).mixing(
      mix.map { mix in
        { from, to, fraction, colors in
          guard let from, let to else { return from }
          return mix(from, to, fraction, colors)
        }
      }, checking: { try $0.map(check) })
  }

  func list(count: ClosedRange<Int>, expected: String = "a list") -> Codec<[Value]> {
    var codec = Codec<[Value]>(
      schema: [
        "type": "array", "items": schema(), "minItems": .integer(count.lowerBound),
        "maxItems": .integer(count.upperBound),
      ],
      read: { field in
        let values = try field.items(limit: count.upperBound, expected: expected, read)
        guard count.contains(values.count) else {
          throw field.error("the list needs \(count.lowerBound) or more entries")
        }
        return values
      }, write: { .array($0.map(write)) })
    codec.isList = count.count > 1
    return codec.mixing(
      mix.map { mix in { from, to, fraction, colors in zip(from, to).map { mix($0, $1, fraction, colors) } } },
      checking: { values in
        guard count.contains(values.count) else {
          throw RetroBarError("the list needs from \(count.lowerBound) to the limit of \(count.upperBound) entries")
        }
        try values.forEach(check)
      })
  }

  /// Returns a codec for another type, which is stored and interpolated by converting it to this codec's type.
  func converted<Other>(_ convert: @escaping (Value) throws -> Other, back: @escaping (Other) -> Value) -> Codec<Other>
  {
    Codec<Other>(
      schema: schema(),
      read: { field in
        let value = try read(field)
        return try field.locating { try convert(value) }
      }, write: { write(back($0)) }
    ).mixing(
      mix.map { mix in
        { from, to, fraction, colors in (try? convert(mix(back(from), back(to), fraction, colors))) ?? from }
      },
      checking: { try check(back($0)) })
  }

  /// Returns a codec that also reads a short form, and writes that form for any value that `fits` it.
  func or(_ short: Codec<Value>, when isShort: @escaping (Field) -> Bool, fits: @escaping (Value) -> Bool) -> Codec<
    Value
  > {
    Codec(
      schema: ["anyOf": [short.schema(), schema()]], read: { try isShort($0) ? short.read($0) : read($0) },
      write: { fits($0) ? short.write($0) : write($0) }
    ).mixing(mix, checking: check)
  }

  func described(by replacement: @autoclosure @escaping () -> JSON) -> Codec<Value> {
    var codec = self
    codec.schema = replacement
    return codec
  }

  /// A JSON object with the properties in `table`. `blank` supplies the defaults, and `required` keys must be present.
  static func object(
    _ blank: Value, required: [String] = [], keyedProperties: WritableKeyPath<Value, KeyedProperties<Value>>? = nil,
    _ table: [Property<Value>]
  ) -> Codec<Value> {
    let properties = keyedProperties == nil ? table.keyable([]) : table
    return Codec(
      schema: .closedObject(
        properties.schemas().withDefaults(from: properties.members(of: blank, keyed: { _ in nil })), required: required),
      read: { field in
        var value = blank
        let members = try field.members()
        let keyed = try properties.read(members, into: &value)
        for (key, keyedProperty) in keyed {
          if let keyedProperties { value[keyPath: keyedProperties][key] = keyedProperty }
        }
        for key in required where !members.contains(where: { $0.key.normalized == key.lowercased() }) {
          throw field.error("the key '\(key)' is missing")
        }
        return value
      },
      write: { value in
        .object(
          properties.members(
            of: value, keyed: { key in keyedProperties.flatMap { value[keyPath: $0][key]?.json } },
            differingFrom: blank,
            keeping: required))
      }
    ).mixing(nil) { value in
      try keyedProperties.map { try value[keyPath: $0].check() }
      try properties.check(value)
    }
  }

  /// One of a few values, by name.
  static func named(_ choices: KeyValuePairs<String, Value>) -> Codec<Value> where Value: Equatable {
    Codec<String>.text("a name in quotes")
      .converted(
        { try choices.element(named: $0, "name", by: \.key).value },
        back: { value in choices.first { $0.value == value }?.key ?? "" }
      )
      .described(by: ["enum": .strings(choices.map(\.key))])
  }
}

extension Codec<Double> {
  static func number(in range: ClosedRange<Double>) -> Codec<Double> {
    Codec(
      schema: ["type": "number", "minimum": .number(range.lowerBound), "maximum": .number(range.upperBound)],
      read: { field in
        guard let number = field.number else { throw field.mismatch("a number") }
        return try field.locating { try number.checked(in: range, as: "the number") }
      }, write: JSON.number
    ).mixing(
      { from, to, fraction, _ in from.mixed(with: to, by: fraction).clamped(to: range) },
      checking: { try $0.checked(in: range, as: "the number") })
  }

  /// A list of numbers. Interpolating two sorted lists gives a sorted list, even if the curve overshoots.
  var numbers: Codec<[Double]> {
    let list = list(count: 0...Limits.stops)
    return list.mixing(
      { from, to, fraction, colors in
        let mixed = list.mix?(from, to, fraction, colors) ?? from
        return from == from.sorted() && to == to.sorted() ? mixed.sorted() : mixed
      }, checking: list.check)
  }
}

extension Codec<Int> {
  static func integer(in range: ClosedRange<Int>) -> Codec<Int> {
    let limits = Double(range.lowerBound)...Double(range.upperBound)
    return Codec(
      schema: ["type": "integer", "minimum": .integer(range.lowerBound), "maximum": .integer(range.upperBound)],
      read: { field in
        guard let number = field.number.flatMap(Int.init(exactly:)), range.contains(number) else {
          throw field.mismatch("a whole number from \(range.lowerBound) to \(range.upperBound)")
        }
        return number
      }, write: JSON.integer
    ).mixing(
      { from, to, fraction, _ in
        Int(exactly: Double(from).mixed(with: Double(to), by: fraction).rounded().clamped(to: limits)) ?? to
      },
      checking: { try Double($0).checked(in: limits, as: "the number") })
  }
}

extension Codec<Bool> {
  static var boolean: Codec<Bool> {
    Codec(
      schema: ["type": "boolean"],
      read: { field in
        guard let flag = field.boolean else { throw field.mismatch("true or false") }
        return flag
      }, write: JSON.boolean)
  }
}

extension Codec<String> {
  static func text(_ expected: String = "text in quotes") -> Codec<String> {
    Codec(
      schema: ["type": "string"],
      read: { field in
        guard let string = field.string else { throw field.mismatch(expected) }
        return string
      }, write: JSON.string)
  }
}

extension Codec where Value: RawRepresentable<String> & CaseIterable {
  static var choice: Codec<Value> {
    Codec<String>.text("a name in quotes").converted({ try Value(named: $0, "name") }, back: { $0.rawValue })
      .described(by: ["enum": .strings(Value.allCases.map(\.rawValue))])
  }
}
