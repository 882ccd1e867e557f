/// How one type of value is read from a document, written to one and described in the schema.
///
/// Keeping the three together keeps them in step.
struct Codec<Value> {
  let read: (Field) throws -> Value
  let write: (Value) -> JSON
  let schema: () -> JSON

  init(
    schema: @autoclosure @escaping () -> JSON, read: @escaping (Field) throws -> Value, write: @escaping (Value) -> JSON
  ) {
    self.schema = schema
    self.read = read
    self.write = write
  }

  var optional: Codec<Value?> {
    Codec<Value?>(
      schema: ["anyOf": [schema(), ["type": "null"]]], read: { $0.isNull ? nil : try read($0) },
      write: { $0.map(write) ?? .null })
  }

  func list(count: ClosedRange<Int>, expected: String = "a list") -> Codec<[Value]> {
    Codec<[Value]>(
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
  }

  /// A codec for a type that is stored as this one.
  func converted<Other>(_ convert: @escaping (Value) throws -> Other, back: @escaping (Other) -> Value) -> Codec<Other>
  {
    Codec<Other>(
      schema: schema(),
      read: { field in
        let value = try read(field)
        return try field.locating { try convert(value) }
      }, write: { write(back($0)) })
  }

  /// A codec that also accepts, and where it can writes, a shorter form.
  func or(_ short: Codec<Value>, when isShort: @escaping (Field) -> Bool, fits: @escaping (Value) -> Bool) -> Codec<
    Value
  > {
    Codec(
      schema: ["anyOf": [short.schema(), schema()]], read: { try isShort($0) ? short.read($0) : read($0) },
      write: { fits($0) ? short.write($0) : write($0) })
  }

  func described(by replacement: @autoclosure @escaping () -> JSON) -> Codec<Value> {
    Codec(schema: replacement(), read: read, write: write)
  }

  /// An object with these properties, of which the `required` ones have no default.
  static func object(_ blank: Value, required: [String] = [], _ properties: [Property<Value>]) -> Codec<Value> {
    Codec(
      schema: properties.schema(required: required),
      read: { field in
        var value = blank
        let members = try field.members()
        try properties.read(members, into: &value)
        for key in required where !members.contains(where: { $0.key.folded == key.lowercased() }) {
          throw field.error("the key '\(key)' is missing")
        }
        return value
      }, write: { .object(properties.members(of: $0, differingFrom: blank, keeping: required)) })
  }
}

extension Codec<Double> {
  static func number(in range: ClosedRange<Double>) -> Codec<Double> {
    Codec(
      schema: ["type": "number", "minimum": .number(range.lowerBound), "maximum": .number(range.upperBound)],
      read: { field in
        guard let number = field.number else { throw field.mismatch("a number") }
        return try field.locating { try number.checked(in: range, as: "the number") }
      }, write: JSON.number)
  }
}

extension Codec<Int> {
  static func integer(in range: ClosedRange<Int>) -> Codec<Int> {
    Codec(
      schema: ["type": "integer", "minimum": .integer(range.lowerBound), "maximum": .integer(range.upperBound)],
      read: { field in
        guard let number = field.number.flatMap(Int.init(exactly:)), range.contains(number) else {
          throw field.mismatch("a whole number from \(range.lowerBound) to \(range.upperBound)")
        }
        return number
      }, write: JSON.integer)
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
