import RetroImages

extension Codec<Double> {
  /// A bar's value: 0.6 or "60%".
  static var progress: Codec<Double> {
    let percentage = Codec<String>.text()
      .converted({ try Double(parsingFraction: $0).checked(in: 0...1, as: "the value") }, back: { $0.plain })
      .described(by: ["type": "string", "pattern": #"^(100(\.0*)?|\d{1,2}(\.\d*)?|\.\d+) ?%$"#])
    return number(in: 0...1).or(percentage, when: { $0.string != nil }, fits: { _ in false })
  }

  /// A layer's corner radius. Null stands for infinity, which makes a capsule.
  static var radius: Codec<Double> {
    number(in: Limits.lengths).optional.converted({ $0 ?? .infinity }, back: { $0 == .infinity ? nil : $0 })
  }
}

extension Codec<Color> {
  static var color: Codec<Color> {
    Codec<String>.text("a CSS colour in quotes").converted(Color.init(css:), back: { $0.css })
      .described(by: .reference(to: "cssColor"))
      .mixing({ from, to, fraction, _ in from.mixed(with: to, by: fraction) }, checking: { try $0.validate() })
  }

  /// Editors show a colour picker for a string with the format `color-hex`.
  static var definition: JSON {
    let words = (Color.names.keys.sorted() + ["clear", "transparent"])
    let functions = Color.functionNames.joined(separator: "|")
    return [
      "anyOf": [
        ["type": "string", "format": "color-hex", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"],
        ["enum": .strings(words)], ["type": "string", "pattern": "^(\(functions))\\(.*\\)$"],
      ]
    ]
  }
}

extension Codec<LayerColor> {
  nonisolated(unsafe) static let layerColor: Codec<LayerColor> = {
    let base = Codec<String>.text("a CSS colour, \"progress\" or \"track\"").converted(
      LayerColor.Base.init, back: { $0.text }
    )
    .described(by: ["anyOf": [["enum": ["progress", "track"]], Codec<Color>.color.schema()]])
    return Codec.object(
      .progress, required: ["base"],
      [
        Property("base", \.base, codec: base, "A CSS colour, or the bar's own: progress or track."),
        Property("lighten", \.lighten, in: 0...1, "Added to each channel."),
        Property("darken", \.darken, in: 0...1, "The fraction then taken from each channel."),
        Property("opacity", \.opacity, in: 0...1, "The factor on the alpha."),
      ]
    ).or(
      base.converted({ LayerColor(base: $0) }, back: { $0.base }), when: { !$0.isObject }, fits: { $0 == $0.adjusted() }
    ).mixing({ $0.mixed(with: $1, by: $2, among: $3) }) { color in
      // A colour based on the bar's own colours can be validated only when it is drawn.
      if case .fixed = color.base { try color.resolved(among: BarColors()).validate() }
    }
  }()
}

extension LayerColor.Base {
  fileprivate init(_ text: String) throws {
    switch text.normalized {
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

extension Codec<Point> {
  static var point: Codec<Point> {
    Codec<Double>.number(in: Limits.offsets).list(count: 2...2, expected: "a list of x and y")
      .converted({ Point(x: $0[0], y: $0[1]) }, back: { [$0.x, $0.y] })
  }
}

extension Codec<Rect> {
  static var crop: Codec<Rect> { rect(at: 0...Double(Limits.side), sized: 0...Double(Limits.side)) }

  /// A rectangle with x and y in `places`, and width and height in `sizes`. `places` must contain `sizes`.
  static func rect(at places: ClosedRange<Double>, sized sizes: ClosedRange<Double>) -> Codec<Rect> {
    func checked(_ rect: Rect) throws -> Rect {
      try rect.width.checked(in: sizes, as: "the width")
      try rect.height.checked(in: sizes, as: "the height")
      return rect
    }
    let numbers = Codec<Double>.number(in: places).list(count: 4...4, expected: "a list of x, y, width and height")
    let items = [places, places, sizes, sizes].map { Codec<Double>.number(in: $0) }
    return numbers.converted(
      { try checked(Rect(x: $0[0], y: $0[1], width: $0[2], height: $0[3])) },
      back: { [$0.x, $0.y, $0.width, $0.height] }
    )
    .described(by: ["type": "array", "items": .array(items.map { $0.schema() }), "minItems": 4, "maxItems": 4])
    .mixing(
      { from, to, fraction, _ in
        Rect(
          x: from.x.mixed(with: to.x, by: fraction).clamped(to: places),
          y: from.y.mixed(with: to.y, by: fraction).clamped(to: places),
          width: from.width.mixed(with: to.width, by: fraction).clamped(to: sizes),
          height: from.height.mixed(with: to.height, by: fraction).clamped(to: sizes))
      },
      checking: { rect in
        try numbers.check([rect.x, rect.y, rect.width, rect.height])
        _ = try checked(rect)
      })
  }
}

extension Codec<Insets> {
  static func insets(in range: ClosedRange<Double>) -> Codec<Insets> {
    let distance = Codec<Double>.number(in: range)
    return distance.list(count: 4...4)
      .converted(
        { Insets(top: $0[0], right: $0[1], bottom: $0[2], left: $0[3]) },
        back: { [$0.top, $0.right, $0.bottom, $0.left] }
      )
      .or(distance.converted({ Insets($0) }, back: { $0.top }), when: { !$0.isArray }, fits: { $0 == Insets($0.top) })
  }
}

extension Codec {
  /// A file that is read once, however often the document names it.
  static func file(
    in known: ReferenceWritableKeyPath<Field.Document, [String: Value]>, open: @escaping (String) throws -> Value,
    path: @escaping (Value) -> String
  ) -> Codec<Value> {
    Codec(
      schema: ["type": "string"],
      read: { field in
        let name = try field.file()
        let file =
          try field.document[keyPath: known][FilePath(name).absolute.string] ?? field.locating { try open(name) }
        field.document[keyPath: known][path(file)] = file
        return file
      }, write: { .string(path($0)) })
  }
}

extension Codec<String> {
  /// A name from the scene's `values`.
  static var valueName: Codec<String> {
    let text = text("a name from 'values'")
    return Codec(
      schema: ["type": "string", "format": "value-name"],
      read: { field in
        let name = try text.read(field)
        field.document.valueNames.append((name, field.path))
        return name
      }, write: text.write)
  }

  /// The same, or `bar` for the main value. A named value that is called `bar` takes precedence when it is looked up.
  static var valueNameOrBar: Codec<String> {
    valueName.or(text(), when: { $0.string?.normalized == Timing.mainValue }, fits: { _ in false })
      .described(by: valueName.schema().adding(["examples": [.string(Timing.mainValue)]]))
  }
}

extension Codec<TimingCurve> {
  static var curve: Codec<TimingCurve> {
    func name(of curve: TimingCurve) -> String? { TimingCurve.named.first { $0.curve == curve }?.name }
    let named = Codec<String>.text("a curve's name or four numbers")
      .converted(TimingCurve.init(parsing:), back: { name(of: $0) ?? "" })
      .described(by: [
        "anyOf": [
          ["enum": .strings(TimingCurve.named.map(\.name) + TimingCurve.otherNames.map(\.name))],
          ["type": "string", "pattern": #"^(cubic-bezier\()?([-+.\d ]+,){3}[-+.\d ]+\)?$"#],
        ]
      ])
    let x = Codec<Double>.number(in: 0...1)
    let y = Codec<Double>.number(in: -1000...1000)
    return y.list(count: 4...4)
      .converted(TimingCurve.init(numbers:), back: { curve in curve.controls.indices.map { curve.controls[$0] } })
      .described(by: [
        "type": "array", "items": .array([x, y, x, y].map { $0.schema() }), "minItems": 4, "maxItems": 4,
      ])
      .or(named, when: { !$0.isArray }, fits: { name(of: $0) != nil })
  }

  static var sharedCurve: Codec<TimingCurve> { curve.described(by: .reference(to: "curve")) }
}

extension Codec<Timeline.Step> {
  static var step: Codec<Timeline.Step> {
    typealias Target = (number: Double, state: String?)
    let state: Codec<Target> = Codec<String>.text().converted({ (0, $0) }, back: { $0.state ?? "" })
      .described(by: ["type": "string", "format": "state-name"])
    let number: Codec<Target> = Codec<Double>.progress.converted({ ($0, nil) }, back: { $0.number })
    let target: Codec<Target> = state.or(
      number, when: { $0.string?.trimmed.first?.isLetter != true }, fits: { $0.state == nil })
    return object(
      Timeline.Step(at: 0, to: 0), required: ["at", "value"],
      [
        Property("at", \.time, in: Limits.durations, "When the change starts, in seconds."),
        Property(
          "of", \.name, codec: Codec<String>.valueName.optional,
          "The one of 'values' that changes. Default: the main value."),
        Property("value", \.target, codec: target, "The value that it heads for, or the state that it chooses."),
        Property("duration", \.duration, in: Limits.durations, "How long it takes, in seconds; 0 is instant."),
        Property("curve", \.curve, codec: .sharedCurve, "A curve's name, or the control points [x1, y1, x2, y2]."),
      ])
  }
}

extension Timeline.Step {
  /// What a document's `value` key sets.
  fileprivate var target: (number: Double, state: String?) {
    get { (value, state) }
    set { (value, state) = newValue }
  }
}
