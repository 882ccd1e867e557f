/// One key of a scene document and the stored property that it sets.
///
/// This one description reads the key, writes it, and puts it in the schema and the preview.
public struct Property<Owner> {
  let key: String
  let summary: String
  let read: (Field, inout Owner) throws -> Void
  let write: (Owner) -> JSON
  let schema: () -> JSON

  /// The codec is built on first use, because most documents use few of the keys.
  init<Value>(
    _ key: String, _ path: WritableKeyPath<Owner, Value>, codec: @autoclosure @escaping () -> Codec<Value>,
    _ summary: String
  ) {
    self.key = key
    self.summary = summary
    read = { field, owner in owner[keyPath: path] = try codec().read(field) }
    write = { codec().write($0[keyPath: path]) }
    schema = { codec().schema() }
  }

  /// A number within a range.
  public init(
    _ key: String, _ path: WritableKeyPath<Owner, Double>, in range: ClosedRange<Double> = -1_000_000...1_000_000,
    _ summary: String
  ) {
    self.init(key, path, codec: .number(in: range), summary)
  }

  /// A whole number within a range.
  public init(
    _ key: String, _ path: WritableKeyPath<Owner, Int>, in range: ClosedRange<Int> = -1_000_000...1_000_000,
    _ summary: String
  ) {
    self.init(key, path, codec: .integer(in: range), summary)
  }

  /// A list of numbers within a range.
  public init(
    _ key: String, _ path: WritableKeyPath<Owner, [Double]>, in range: ClosedRange<Double> = -1_000_000...1_000_000,
    _ summary: String
  ) {
    self.init(key, path, codec: Codec.number(in: range).list(count: 0...Limits.stops), summary)
  }

  /// True or false.
  public init(_ key: String, _ path: WritableKeyPath<Owner, Bool>, _ summary: String) {
    self.init(key, path, codec: .boolean, summary)
  }

  /// Text.
  public init(_ key: String, _ path: WritableKeyPath<Owner, String>, _ summary: String) {
    self.init(key, path, codec: .text(), summary)
  }

  /// A colour, which may refer to the bar's.
  public init(_ key: String, _ path: WritableKeyPath<Owner, LayerColor>, _ summary: String) {
    self.init(key, path, codec: Codec.layerColor.described(by: .reference(to: "color")), summary)
  }

  /// A list of one or more colours.
  public init(_ key: String, _ path: WritableKeyPath<Owner, [LayerColor]>, _ summary: String) {
    self.init(
      key, path, codec: Codec.layerColor.described(by: .reference(to: "color")).list(count: 1...Limits.stops), summary)
  }

  /// One of an enumeration's names, in any letter case.
  public init<Choice: RawRepresentable<String> & CaseIterable>(
    _ key: String, _ path: WritableKeyPath<Owner, Choice>, _ summary: String
  ) {
    self.init(key, path, codec: .choice, summary)
  }
}

extension Array {
  /// Sets a property for each member. `otherKeys` are valid here too, and so worth suggesting.
  func read<Owner>(
    _ members: [(key: String, field: Field)], into owner: inout Owner, otherKeys: @autoclosure () -> [String] = []
  ) throws where Element == Property<Owner> {
    for (key, field) in members {
      let wanted = key.folded
      guard let property = first(where: { $0.key.lowercased() == wanted }) else {
        throw field.error(RetroBarError.unknown("key", key, among: map(\.key) + otherKeys()).description)
      }
      try property.read(field, &owner)
    }
  }

  /// The members to write. With `blank`, those that it already has are left out, unless they are in `required`.
  func members<Owner>(
    of owner: Owner, differingFrom blank: Owner? = nil, keeping required: [String] = []
  ) -> JSON.Members where Element == Property<Owner> {
    compactMap { property in
      let value = property.write(owner)
      let isDefault = blank.map { property.write($0).line == value.line } ?? false
      return isDefault && !required.contains(property.key) ? nil : (property.key, value)
    }
  }

  func schemas<Owner>() -> JSON.Members where Element == Property<Owner> {
    map { ($0.key, JSON.object([("description", .string($0.summary))]).adding($0.schema())) }
  }

  func schema<Owner>(required: [String]) -> JSON where Element == Property<Owner> {
    .closedObject(schemas(), required: required)
  }
}

extension JSON {
  static func reference(to definition: String) -> JSON { ["allOf": [["$ref": "#/definitions/\(definition)"]]] }

  static func closedObject(_ properties: Members, required: [String]) -> JSON {
    [
      "type": "object", "properties": .object(properties), "required": .strings(required),
      "additionalProperties": false,
    ]
  }
}
