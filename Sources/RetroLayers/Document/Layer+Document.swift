extension Codec<Layer> {
  static var layer: Codec<Layer> {
    Codec(
      schema: .reference(to: "layer"), read: Layer.init(from:),
      write: { layer in
        .object(layer.ownMembers + Layer.nestedProperties.members(of: layer, differingFrom: Layer()))
      })
  }
}

extension Layer {
  /// The keys that every kind of layer has, apart from those that hold further layers.
  private static var commonProperties: [Property<Layer>] {
    [
      Property(
        "name", \.name, codec: Codec.text().optional, "The name by which pins and overrides refer to the layer."),
      Property(
        "within", \.within, codec: .target,
        "The frame that the layer fills where its pins leave it free: parent, bar, track, fill or a layer's name."),
      Property(
        "inset", \.inset, codec: .insets, "How far inside that frame: one number, or [top, right, bottom, left]."),
      Property(
        "pins", \.pins, codec: Codec.pin.list(count: 0...Limits.pins), "Rules for the layer's edges, centre and size."),
      Property("opacity", \.opacity, in: 0...1, "The opacity of the layer and its layers as a whole."),
      Property(
        "cornerRadius", \.cornerRadius, codec: .radius,
        "Above 0, cuts the layer and its layers to its rounded frame; null for capsule ends."),
      Property("visible", \.visibility, "The modes of the bar in which the layer is shown."),
    ]
  }

  fileprivate static var nestedProperties: [Property<Layer>] {
    [
      Property("mask", \.mask, codec: Codec.layer.optional, "A layer through whose alpha this one is seen."),
      Property(
        "layers", \.sublayers, codec: Codec.layer.list(count: 0...Limits.layers),
        "The layers over this one, bottom first."),
    ]
  }

  /// The schema of the keys that all kinds share.
  static var sharedSchemas: JSON.Members { (commonProperties + nestedProperties).schemas() }

  var ownMembers: JSON.Members {
    let common = Self.commonProperties.members(of: self, differingFrom: Layer())
    return [("kind", .string(kind))] + common + ((content as? any LayerKind)?.members ?? [])
  }

  fileprivate init(from field: Field) throws {
    let document = field.document
    document.layerCount += 1
    document.layerDepth += 1
    defer { document.layerDepth -= 1 }
    try field.locating { try LayerTree.checkLimits(count: document.layerCount, depth: document.layerDepth) }
    var members = try field.members()
    guard let kindField = members.take("kind") else {
      let misspelt = members.first { Set($0.key.folded).intersection("kind").count >= 3 && $0.key.count <= 5 }
      throw field.error("the key 'kind' is missing" + (misspelt.map { "; is \($0.key.quoted) a slip for it?" } ?? ""))
    }
    let name = try Codec.text("a kind's name in quotes").read(kindField)
    let kind = try kindField.locating { try document.registry.kinds.element(named: name, "kind") { $0.kind } }
    self.init(kind.init())
    try apply(members, of: field)
  }

  /// Sets the layer's keys and those of its kind.
  mutating func apply(_ members: [(key: String, field: Field)], of field: Field) throws {
    guard var kind = content as? any LayerKind else { throw field.error("this layer has no keys") }
    var remaining = members
    let shared = Self.commonProperties + Self.nestedProperties
    // A kind's own key comes first, so that a later release's shared key cannot take it away.
    let ownKeys = kind.keys
    for property in shared where !ownKeys.contains(property.key) {
      if let value = remaining.take(property.key) { try property.read(value, &self) }
    }
    try kind.apply(remaining, otherKeys: shared.map(\.key))
    try field.locating(kind.validate)
    content = kind
  }
}

extension LayerKind {
  fileprivate var keys: [String] { Self.properties.map(\.key) }

  fileprivate var members: JSON.Members { Self.properties.members(of: self) }

  fileprivate mutating func apply(_ members: [(key: String, field: Field)], otherKeys: [String]) throws {
    try Self.properties.read(members, into: &self, otherKeys: otherKeys)
  }

  static var ownSchemas: JSON.Members { properties.schemas() }
}
