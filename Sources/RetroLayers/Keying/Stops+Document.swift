extension Field {
  /// Whether the field is meant as stops, even if `byValue` or `byTime` is misspelt.
  var isKeyed: Bool {
    guard isObject, let members = try? members() else { return false }
    return members.contains {
      $0.key.normalized.hasPrefix("by") && ($0.field.isArray || (try? StopDomain(named: $0.key, "key")) != nil)
    }
  }
}

extension Codec {
  func stops(from field: Field) throws -> Stops<Value> {
    var members = try field.members()
    let curve = try members.take("curve").map(Codec<TimingCurve>.curve.read) ?? .linear
    let of = members.take("of")
    let domains = try members.map { key, list in (try list.locating { try StopDomain(named: key, "key") }, list) }
    guard domains.count == 1, let (domain, list) = domains.first else {
      throw field.error("give only one of byValue, byTime and byState")
    }
    if let of, domain == .byTime { throw of.error("only stops that are byValue follow a value; remove this") }
    let source: String? = try of.map(Codec<String>.valueNameOrBar.read)
    field.document.isReadingStop = true
    defer { field.document.isReadingStop = false }
    if domain == .byState {
      guard let source else { throw field.error("the key 'of' is missing; name the value that has these states") }
      guard curve == .linear || curve == .hold else { throw field.error("a state changes at once; remove the curve") }
      return Stops.byState(entries: try list.members().map { ($0.key, try read($0.field)) }, of: source)
    }
    let stops = try list.items(limit: Limits.stops, expected: "a list of stops, such as [[0, …], [1, …]]") { stop in
      let pair = try stop.items(limit: 2, expected: "a stop: [position, what it is there]") { $0 }
      guard pair.count == 2 else { throw stop.error("a stop has two entries: [position, what it is there]") }
      return try (domain.position.read(pair[0]), read(pair[1]))
    }
    return Stops(domain: domain, positions: stops.map(\.0), values: stops.map(\.1), curve: curve, source: source)
  }
}

extension StopDomain {
  fileprivate var position: Codec<Double> { self == .byValue ? .progress : .number(in: range) }

  func schema(of plain: JSON) -> JSON {
    guard self != .byState else {
      let entries: JSON = ["type": "object", "additionalProperties": plain, "minProperties": 1]
      return .closedObject([(rawValue, entries), ("of", Codec.valueName.schema())], required: [rawValue, "of"])
    }
    let stop: JSON = ["type": "array", "items": [.reference(to: rawValue), plain], "minItems": 2, "maxItems": 2]
    let list: JSON = ["type": "array", "items": stop, "minItems": 1, "maxItems": .integer(Limits.stops)]
    let source: JSON.Members = self == .byValue ? [("of", Codec.valueName.schema())] : []
    return .closedObject([(rawValue, list), ("curve", .reference(to: "curve"))] + source, required: [rawValue])
  }

  /// The schema definitions that `schema(of:)` refers to.
  static var definitions: JSON.Members {
    [byValue, byTime].map { ($0.rawValue, $0.position.schema()) } + [("curve", Codec.curve.schema())]
  }
}
