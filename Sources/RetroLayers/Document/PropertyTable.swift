/// Operations on a table of properties: reading, writing, keying and generating the schema.
extension Array {
  /// The same table, in which only these keys can be keyed.
  func keyable<Owner>(_ keys: [String]) -> Self where Element == Property<Owner> {
    map { keys.contains($0.key) ? $0 : $0.fixed }
  }

  /// Sets the property for each member, using the first stop if the member is keyed. Returns each member's key, with
  /// its keyed property if it has one.
  ///
  /// `otherKeys` are also valid in this object, and are offered as suggestions for an unknown key.
  func read<Owner>(
    _ members: [(key: String, field: Field)], into owner: inout Owner, otherKeys: @autoclosure () -> [String] = []
  ) throws -> [(key: String, keyedProperty: KeyedProperty<Owner>?)] where Element == Property<Owner> {
    try members.map { key, field in
      let wanted = key.normalized
      guard let property = first(where: { $0.key == key }) ?? first(where: { $0.key.lowercased() == wanted }) else {
        throw field.error(RetroBarError.unknown("key", key, among: map(\.key) + otherKeys()).description)
      }
      guard field.isKeyed else {
        try property.read(field, &owner)
        return (property.key, nil)
      }
      guard property.isKeyable, !field.document.isReadingStop else {
        throw field.error(
          "\(property.key.quoted) cannot be keyed\(property.isKeyable ? " within a stop" : ""); give it one plain value"
        )
      }
      let keyedProperty = try property.keyedProperty(field)
      if keyedProperty.timing.domain == .byState {
        field.document.stateTimings.append((keyedProperty.timing, field.path))
      }
      keyedProperty.set(&owner, 0, 0, BarColors())
      return (property.key, keyedProperty)
    }
  }

  func check<Owner>(_ owner: Owner) throws where Element == Property<Owner> {
    for property in self { try property.check(owner) }
  }

  func keyedProperty<Owner, Value>(for path: WritableKeyPath<Owner, Value>, _ stops: Stops<Value>) throws
    -> KeyedProperty<Owner>
  where Element == Property<Owner> {
    guard let property = first(where: { $0.path == path }), property.isKeyable else {
      let subject = first { $0.path == path }?.key.quoted ?? "that property"
      throw RetroBarError(
        "\(subject) cannot be keyed; these can: \(filter(\.isKeyable).map(\.key).joined(separator: ", "))")
    }
    return try property.keyedProperty(stops)
  }

  /// Returns the members to write. Values equal to those in `blank` are omitted, unless their keys are in `required`.
  func members<Owner>(
    of owner: Owner, keyed: (String) -> JSON?, differingFrom blank: Owner? = nil, keeping required: [String] = []
  ) -> JSON.Members where Element == Property<Owner> {
    compactMap { property in
      let value = keyed(property.key) ?? property.write(owner)
      let isDefault = blank.map { property.write($0).line == value.line } ?? false
      return isDefault && !required.contains(property.key) ? nil : (property.key, value)
    }
  }

  func schemas<Owner>() -> JSON.Members where Element == Property<Owner> {
    map { property in
      let plain = property.schema()
      let whole: JSON =
        property.isKeyable ? ["anyOf": .array([plain] + StopDomain.allCases.map { $0.schema(of: plain) })] : plain
      return (property.key, JSON.object([("description", .string(property.summary))]).adding(whole))
    }
  }
}

extension JSON {
  static func reference(to definition: String) -> JSON {
    ["allOf": [["$ref": "#/definitions/\(definition.percentEncoded)"]]]
  }

  static func closedObject(_ properties: Members, required: [String]) -> JSON {
    [
      "type": "object", "properties": .object(properties), "required": .strings(required),
      "additionalProperties": false,
    ]
  }
}
