extension Codec<Double> {
  /// A bar's value: 0.6 or "60%".
  static var progress: Codec<Double> {
    let percentage = Codec<String>.text()
      .converted({ try Double(parsingFraction: $0).checked(in: 0...1, as: "the value") }, back: { $0.plain })
      .described(by: ["type": "string", "pattern": "^[0-9.]+ ?%$"])
    return number(in: 0...1).or(percentage, when: { $0.string != nil }, fits: { _ in false })
  }

  /// A layer's corner radius, where null is as round as can be.
  static var radius: Codec<Double> {
    number(in: Limits.lengths).optional.converted({ $0 ?? .infinity }, back: { $0 == .infinity ? nil : $0 })
  }
}

extension Codec<Color> {
  /// Editors show a colour picker for a string with the format `color-hex`.
  static var color: Codec<Color> {
    Codec<String>.text("a CSS colour in quotes").converted(Color.init(css:), back: { $0.css })
      .described(by: ["anyOf": [["type": "string", "format": "color-hex"], ["type": "string"]], "format": "color"])
  }
}

extension Codec<LayerColor> {
  static var layerColor: Codec<LayerColor> {
    let base = Codec<String>.text("a CSS colour, \"progress\" or \"track\"").converted(
      LayerColor.Base.init, back: { $0.text }
    )
    .described(by: ["anyOf": [["enum": ["progress", "track"]], Codec<Color>.color.schema()], "format": "color"])
    return object(
      .progress, required: ["base"],
      [
        Property("base", \.base, codec: base, "A CSS colour, or the bar's own: progress or track."),
        Property("lighten", \.lighten, in: 0...1, "Added to each channel."),
        Property("darken", \.darken, in: 0...1, "The fraction then taken from each channel."),
        Property("opacity", \.opacity, in: 0...1, "The factor on the alpha."),
      ]
    ).or(
      base.converted({ LayerColor(base: $0) }, back: { $0.base }), when: { !$0.isObject }, fits: { $0 == $0.adjusted() }
    )
  }
}

extension LayerColor.Base {
  fileprivate init(_ text: String) throws {
    switch text.folded {
    case "progress": self = .progress
    case "track": self = .track
    case let name where name.allSatisfy(\.isLetter) && (try? Color(css: name)) == nil:
      throw RetroBarError.unknown("colour", text, among: ["progress", "track", "clear"] + Color.names.keys.sorted())
    default: self = .fixed(try Color(css: text))
    }
  }

  fileprivate var text: String {
    switch self {
    case .progress: "progress"
    case .track: "track"
    case .fixed(let color): color.css
    }
  }
}

extension Codec<Size> {
  static var size: Codec<Size> {
    Codec<Double>.number(in: 0...1e9).list(count: 2...2, expected: "a list such as [320, 20]")
      .converted({ Size(width: $0[0], height: $0[1]) }, back: { [$0.width, $0.height] })
  }
}

extension Codec<Insets> {
  static var insets: Codec<Insets> {
    let distance = Codec<Double>.number(in: Limits.offsets)
    return distance.list(count: 4...4)
      .converted(
        { Insets(top: $0[0], right: $0[1], bottom: $0[2], left: $0[3]) },
        back: { [$0.top, $0.right, $0.bottom, $0.left] }
      )
      .or(distance.converted({ Insets($0) }, back: { $0.top }), when: { !$0.isArray }, fits: { $0 == Insets($0.top) })
  }
}

extension Codec<ImageSource> {
  static var image: Codec<ImageSource> {
    Codec(
      schema: ["type": "string"],
      read: { field in
        let path = field.document.folder.appending(try Codec<String>.text("a path in quotes").read(field)).string
        let image = try field.document.images[path] ?? field.locating { try ImageSource(contentsOfFile: path) }
        field.document.images[path] = image
        return image
      }, write: { .string($0.path) })
  }
}

extension Codec<Timeline.Step> {
  static var step: Codec<Timeline.Step> {
    func name(of curve: TimingCurve) -> String? { TimingCurve.named.first { $0.curve == curve }?.name }
    let named = Codec<String>.text("a curve's name or four numbers")
      .converted(TimingCurve.init(parsing:), back: { name(of: $0) ?? "" })
      .described(by: ["enum": .strings(TimingCurve.named.map(\.name))])
    let curve = Codec<Double>.number(in: -1000...1000).list(count: 4...4)
      .converted(TimingCurve.init(numbers:), back: { curve in curve.controls.indices.map { curve.controls[$0] } })
      .or(named, when: { !$0.isArray }, fits: { name(of: $0) != nil })
    return object(
      Timeline.Step(at: 0, to: 0), required: ["at", "value"],
      [
        Property("at", \.time, in: Limits.durations, "When the change starts, in seconds."),
        Property("value", \.value, codec: .progress, "The value that it heads for."),
        Property("duration", \.duration, in: Limits.durations, "How long it takes, in seconds; 0 is instant."),
        Property("curve", \.curve, codec: curve, "A curve's name, or the control points [x1, y1, x2, y2]."),
      ])
  }
}

extension Codec<Pin.Target> {
  static var target: Codec<Pin.Target> {
    Codec<String>.text("a layer's name in quotes").converted(Pin.Target.layer(named:), back: { $0.name })
      .described(by: ["type": "string", "examples": ["parent", "bar", "track", "fill"]])
  }
}

extension Codec<Pin> {
  static var pin: Codec<Pin> {
    let priorities: [(name: String, value: Double)] = [("required", Pin.requiredPriority), ("high", 750), ("low", 250)]
    let named = Codec<String>.text()
      .converted({ try priorities.element(named: $0, "priority", by: \.name).value }, back: { $0.plain })
      .described(by: ["enum": .strings(priorities.map(\.name))])
    let priority = Codec<Double>.number(in: 1...Pin.requiredPriority).or(
      named, when: { $0.string != nil }, fits: { _ in false })
    return object(
      Pin(.left), required: ["anchor"],
      [
        Property("anchor", \.anchor, "The edge, centre or size that is pinned."),
        Property("relation", \.relation, "How it compares with what it is pinned to."),
        Property(
          "to", \.target, codec: Codec<Pin.Target>.target.optional,
          "parent, bar, track, fill or a layer's name. Default: the layer's 'within', or nothing for a plain size."),
        Property(
          "toAnchor", \.targetAnchor, codec: Codec<Pin.Anchor>.choice.optional,
          "The target's measure. Default: the same."),
        Property("multiplier", \.multiplier, "The factor on the target's measure."),
        Property("constant", \.constant, "The points added."),
        Property("travel", \.travel, "The further points added as the value goes from 0 to 1."),
        Property("priority", \.priority, codec: priority, "1 to 1000, or low (250), high (750) or required (1000)."),
      ])
  }
}
