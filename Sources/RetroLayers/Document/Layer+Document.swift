extension Codec<Layer> {
  static var layer: Codec<Layer> {
    Codec(
      schema: .reference(to: "layer"), read: Layer.init(from:),
      write: { layer in
        .object(
          layer.ownMembers + Layer.nestedProperties.members(of: layer, keyed: { _ in nil }, differingFrom: Layer()))
      })
  }
}

extension Codec<Layer.Value> {
  fileprivate static func layerValue(names: Codec<String>) -> Codec<Layer.Value> {
    let number = Codec<Double>.progress
    return number.converted(Layer.Value.fixed, back: { $0.number })
      .or(
        names.converted(Layer.Value.named, back: { $0.name ?? "" }),
        when: { $0.string?.trimmed.hasSuffix("%") == false }, fits: { $0.name != nil }
      )
      .mixing(
        { $0.name == nil && $1.name == nil ? .fixed(number.mix?($0.number, $1.number, $2, $3) ?? 0) : $0 },
        checking: { try number.check($0.number) })
  }
}

extension Layer.Shadow {
  nonisolated(unsafe) static let properties: [Property<Self>] = [
    Property("color", \.color, "The shadow's colour."),
    Property("blur", \.blur, in: Limits.lengths, "The Gaussian's σ in points; at most 1000 pixels."),
    Property("offset", \.offset, "[x, y] in points, on screen."),
  ]
}

extension Codec<Layer.Shadow> {
  fileprivate static var shadow: Codec<Layer.Shadow> {
    object(Layer.Shadow(), keyedProperties: \.keyedProperties, Layer.Shadow.properties).mixing {
      from, to, fraction, colors in
      Layer.Shadow(
        color: from.color.mixed(with: to.color, by: fraction, among: colors),
        blur: max(from.blur.mixed(with: to.blur, by: fraction), 0),
        offset: from.offset + (to.offset - from.offset) * fraction)
    }
  }
}

extension Codec<Layer.Visibility> {
  fileprivate static var visibility: Codec<Layer.Visibility> {
    Codec(
      schema: choice.schema(),
      read: { field in
        guard let isShown = field.boolean else { return try choice.read(field) }
        throw field.error("this takes a name, not \(isShown); write \"\(isShown ? "always" : "never")\"")
      }, write: choice.write)
  }
}

extension Layer: Keyable {
  /// The keys that every kind of layer has, apart from those that hold further layers.
  nonisolated(unsafe) static let commonProperties: [Property<Layer>] = [
    Property("name", \.name, codec: Codec.text().optional, "The name by which pins and overrides refer to the layer."),
    Property(
      "within", \.within, codec: .target,
      "The frame that the layer fills where its pins leave it free: parent, bar, track, fill, picture or a layer's name."
    ),
    Property(
      "inset", \.inset, codec: .insets(in: Limits.offsets),
      "How far inside that frame: one number, or [top, right, bottom, left]."),
    Property(
      "frame", \.frame, codec: Codec.rect(at: Limits.offsets, sized: Limits.lengths).optional,
      "[x, y, width, height] in points, from the top left of its 'within'. It takes the place of an inset."),
    Property(
      "pins", \.pins, codec: Codec.pin.list(count: 0...Limits.pins), "Rules for the layer's edges, centre and size."),
    Property("opacity", \.opacity, in: 0...1, "The opacity of the layer and its layers as a whole."),
    Property(
      "cornerRadius", \.cornerRadius, codec: .radius,
      "Above 0, cuts the layer and its layers to its rounded frame; null for capsule ends."
    ).checked { try $0.cornerRadius.checked(in: 0...Double.infinity, as: "the corner radius") },
    Property("visible", \.visibility, codec: .visibility, "The modes of the bar in which the layer is shown."),
    Property(
      "value", \.value, codec: Codec.layerValue(names: .valueName).optional,
      "A number or a name from 'values', which the layer, its mask and its layers show. Default: the parent's."
    ).checked(),
    Property(
      "from", \.from, codec: Codec.layerValue(names: .valueNameOrBar).optional,
      "Where the fill begins: a number, bar or a name from 'values'. It lies between this and the layer's value."
    ).checked(),
    Property("shadow", \.shadow, codec: Codec.shadow.optional, "A shadow or a glow, cast by the layer's alpha."),
    Property(
      "transform", \.transform, codec: Codec.transform.optional,
      "Scales, turns and then moves the layer, with its mask and its layers, after layout."),
    Property(
      "copies", \.copies, codec: Codec.copies.optional, "Draws the layer several times, each turned and moved on."),
    Property("clipped", \.isClipped, "Whether the bar's outline cuts this top-level layer."),
  ].keyable(["opacity", "inset", "frame", "cornerRadius", "value", "from", "shadow", "transform"])

  nonisolated(unsafe) fileprivate static let nestedProperties: [Property<Layer>] = [
    Property("mask", \.mask, codec: Codec.layer.optional, "A layer through whose alpha this one is seen."),
    Property(
      "layers", \.sublayers, codec: Codec.layer.list(count: 0...Limits.layers),
      "The layers over this one, bottom first."),
  ].keyable([])

  /// The schema of the keys that all kinds share.
  static var sharedSchemas: JSON.Members { (commonProperties + nestedProperties).schemas() }

  var ownMembers: JSON.Members {
    let common = Self.commonProperties.members(of: self, keyed: { keyedProperties[$0]?.json }, differingFrom: Layer())
    return [("kind", .string(kind))] + common + contentMembers
  }

  var contentMembers: JSON.Members { (content as? any LayerKind)?.members(keyed: keyedContent) ?? [] }

  fileprivate init(from field: Field) throws {
    let document = field.document
    document.layerCount += 1
    document.layerDepth += 1
    defer { document.layerDepth -= 1 }
    try field.locating { try LayerTree.checkLimits(count: document.layerCount, depth: document.layerDepth) }
    var members = try field.members()
    guard let kindField = members.take("kind") else {
      let misspelt = members.first { Set($0.key.normalized).intersection("kind").count >= 3 && $0.key.count <= 5 }
      throw field.error("the key 'kind' is missing" + (misspelt.map { "; is \($0.key.quoted) a slip for it?" } ?? ""))
    }
    guard !kindField.isKeyed else { throw kindField.error("'kind' cannot be keyed; give it one plain value") }
    let name = try Codec.text("a kind's name in quotes").read(kindField)
    let kind = try kindField.locating { try document.registry.kinds.element(named: name, "kind") { $0.kind } }
    self.init(kind.init())
    try apply(members, of: field)
    try field.locating { try checkClipping(depth: document.layerDepth) }
  }

  /// Sets the layer's keys and those of its kind.
  mutating func apply(_ members: [(key: String, field: Field)], of field: Field) throws {
    guard let kind = content as? any LayerKind else { throw field.error("this layer has no keys") }
    try apply(members, to: kind)
    try field.locating(validateContent)
    warnOfIgnoredKeys(among: members)
    let pins = (try? members[key: "pins"]?.items(limit: Limits.pins, expected: "a list") { try $0.members() }) ?? []
    for case let target? in [members[key: "within"]] + pins.map({ $0[key: "to"] }) {
      if let name = target.string { field.document.layerNames.append((name, target.path)) }
    }
  }

  /// Warns about keys that have no effect. A key at its default is not reported, because a printed scene has every key.
  private func warnOfIgnoredKeys(among members: [(key: String, field: Field)]) {
    if let image = content as? ImageLayer, image.fit != .stretch, image.isSlicedOrRepeated {
      members[key: "fit"]?.warn("this is ignored in an image that has a slice or repeats; remove one of them")
    }
    if let label = content as? LabelLayer, label.font.file != nil, label.font.family != Font().family {
      members[key: "font"]?.warn("this is ignored, because the label has a fontFile; remove one of them")
    }
  }

  private mutating func apply<Kind: LayerKind>(_ members: [(key: String, field: Field)], to original: Kind) throws {
    let own = Kind.properties
    let shared = Self.commonProperties + Self.nestedProperties
    var kind = original
    var remaining = members
    let oldCopies: Copies? = copies
    // A kind's own key takes precedence, so that a shared key added in a later release cannot shadow it.
    var given: [String: Field] = [:]
    for property in shared where !own.contains(where: { $0.key.lowercased() == property.key.lowercased() }) {
      guard let field = remaining.take(property.key) else { continue }
      given[property.key] = field
      for (key, keyedProperty) in try shared.read([(property.key, field)], into: &self) {
        keyedProperties[key] = keyedProperty
      }
    }
    // An override that gives only `count` keeps the other keys of `copies`. Otherwise all the copies would coincide.
    if var kept = oldCopies, let count = copies?.count, (try? given["copies"]?.members().count) == 1 {
      kept.count = count
      copies = kept
    }
    // In an override, `frame` replaces an existing `inset`, and `inset` replaces an existing `frame`.
    if let field = given["frame"], !field.isNull {
      guard given["inset"] == nil else { throw field.error(Self.frameWithInset) }
      inset = Insets()
    } else if given["inset"] != nil {
      frame = nil
    }
    // Read the plain keys first. They set the period, which the keyed properties are then checked not to change.
    for member in remaining.filter({ !$0.field.isKeyed }) + remaining.filter(\.field.isKeyed) {
      let before = kind
      for (key, keyedProperty) in try own.read([member], into: &kind, otherKeys: shared.map(\.key)) {
        keyedContent[key] = try member.field.locating { try keyedProperty?.erasedForContent(of: before) }
      }
    }
    content = kind
  }
}

extension LayerKind {
  fileprivate func members(keyed keyedProperties: KeyedProperties<any ProgressAnimatable>) -> JSON.Members {
    Self.properties.members(of: self, keyed: { keyedProperties[$0]?.json })
  }

  static var ownSchemas: JSON.Members { properties.schemas() }
}
