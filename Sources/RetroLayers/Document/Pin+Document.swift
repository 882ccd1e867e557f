extension Codec<Pin.Target> {
  static var target: Codec<Pin.Target> {
    Codec<String>.text("a layer's name in quotes").converted(Pin.Target.layer(named:), back: { $0.name })
      .described(by: ["type": "string", "examples": .strings(Layout.builtInFrames.map(\.name))])
  }
}

extension Codec<Pin> {
  static var pin: Codec<Pin> {
    object(Pin(.left), required: ["anchor"], keyedProperties: \.keyedProperties, Pin.properties)
  }
}

extension Pin: Keyable {
  static var properties: [Property<Pin>] {
    let priority = Codec<Double>.number(in: 1...requiredPriority).or(
      .named(["required": requiredPriority, "high": 750, "low": 250]), when: { $0.string != nil }, fits: { _ in false })
    return [
      Property("anchor", \.anchor, "The edge, centre or size that is pinned."),
      Property("relation", \.relation, "How it compares with what it is pinned to."),
      Property(
        "to", \.target, codec: Codec<Pin.Target>.target.optional,
        "parent, bar, track, fill, picture or a layer's name. Default: the layer's 'within', or nothing for a plain size."
      ),
      Property(
        "toAnchor", \.targetAnchor, codec: Codec<Pin.Anchor>.choice.optional, "The target's measure. Default: the same."
      ),
      Property("multiplier", \.multiplier, "The factor on the target's measure."),
      Property(
        "timesCopiesOf", \.timesCopiesOf, codec: Codec.text().optional,
        "A layer whose number of copies multiplies that measure."),
      Property(
        "perCopyOf", \.perCopyOf, codec: Codec.text().optional, "A layer whose number of copies divides that measure."),
      Property("constant", \.constant, "The points added."),
      Property("travel", \.travel, "The further points added as the value goes from 0 to 1."),
      Property("priority", \.priority, codec: priority, "1 to 1000, or low (250), high (750) or required (1000)."),
    ].keyable(["constant"])
  }
}
