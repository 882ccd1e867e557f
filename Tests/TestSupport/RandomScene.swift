import Foundation
import RetroProgressBar

/// Writes scene documents with every key that the schema lists, so that new keys are covered as they come.
struct RandomScene {
  static let registry = LayerRegistry.standard.registering(Doodle.self)
  private static let schema = Result { try JSONValue(parsing: registry.schema) }
  private static let extremes = [
    0, 1e-300, 1e-9, 1e-6, 0.001, 0.5, 1, 85, 359.999, 360, 999, 32_767, 1e5, 1e6, 1e9, 1e12,
  ]
  /// Keys whose ordinary numbers are not those from −2 to 10.
  private static let ranges: [String: ClosedRange<Double>] = [
    "angle": -360...360, "start": -400...400, "span": -360...360, "skew": -30...30, "slant": -50...50, "margin": 0...3,
    "fontSize": 4...16, "outlineWidth": 0...2, "borderWidth": 0...4, "trackInset": 0...2, "inset": -2...4,
    "zoom": 1...3,
    "center": 0...1, "imageScale": 0.5...4, "multiplier": 0...1.2, "blur": 0...4, "curve": 0...1, "opacity": 0.3...1,
    "weight": 100...900, "digits": 0...5,
    "strokeWidth": 0...4, "rotate": -200...200, "pivot": 0...1, "scale": -0.5...2, "move": -6...6,
    "stride": -0.5...1,
  ]

  private static let paths = [
    "M12 21C-8 8 6-4 12 6c6-10 20 2 0 15z", "M0 0H24", "M2 20 8 4l6 14q4-20 8-4t6 0",
    "M12 2a10 8 30 1 0 .1 0zM8 8h8v8H8z", "M12 0 19 22 0 8h24L5 22Z",
  ]

  var random: SeededRandom
  /// The share of numbers that are extreme.
  let wildness: Double
  /// Keys that are never written.
  var skipped: Set<String> = []
  private var names = ["parent", "bar", "track", "fill", "picture"]
  private let definitions: JSONValue
  /// People type whole numbers, and so shapes coincide as random ones never do.
  private let isTidy: Bool

  init(seed: Int, wildness: Double = 0, without skipped: Set<String> = []) throws {
    random = SeededRandom(seed: seed)
    self.wildness = wildness
    self.skipped = skipped
    definitions = try Self.schema.get().definitions
    isTidy = seed % 4 == 1
  }

  /// The scenes of these seeds that can be drawn.
  static func drawable(_ seeds: Range<Int>, without skipped: Set<String> = []) throws -> [(seed: Int, scene: Scene)] {
    try seeds.compactMap { seed in
      var generator = try RandomScene(seed: seed, without: skipped)
      guard let scene = try? generator.scene(), (try? scene.bitmap(value: 0.5)) != nil else { return nil }
      return (seed, scene)
    }
  }

  mutating func scene() throws -> Scene { try Scene(json: document(), registry: Self.registry) }

  mutating func document() throws -> String {
    // A frame of few pixels, at any number of points.
    let scale = random.chance(wildness) ? random.pick([0.001, 0.01, 100, 10_000]) : random.pick([1, 1.25, 1.5, 2])
    let least = wildness > 0 ? 0.5 : 20
    let size = [random.number(least, 90), random.number(least, 40)].map {
      isTidy ? ($0 / scale).rounded(.up) : $0 / scale
    }
    let layers = (0..<random.integer(1...3)).map { _ in layer(depth: 0) }
    let keys = members(
      of: try Self.schema.get().properties,
      except: ["$schema", "theme", "overrides", "size", "scale", "version", "values"])
    let start = random.chance(0.3) ? "theme: '\(random.pick(Scene.themeNames))', extraLayers" : "layers"
    let values =
      "values: { spare: \(random.number()), echo: { delay: \(random.number()) }, "
      + "mood: { states: ['calm', 'angry', 'tired'], start: '\(random.pick(["calm", "angry", "tired"]))' }, "
      + "jolt: { lasts: \(random.number(0.1, 1)), on: '\(random.pick(["falls", "rises", "fills", "empties"]))', start: \(random.number()) }, "
      + "both: { sum: ['bar', 'spare'] } }"
    return
      "{ version: 1, size: \(size), scale: \(scale), \(values), \(keys) \(start): [\(layers.joined(separator: ", "))] }"
  }

  private mutating func layer(depth: Int) -> String {
    let kinds = definitions.layer.properties.kind.anyOf.items.compactMap(\.const.string).filter {
      !skipped.contains($0)
    }
    let kind = random.pick(kinds + ["arc", "image", "label", "path"].filter(kinds.contains))
    var except: Set<String> = ["kind", "name", "mask", "path", "fontFile", "repeats"]
    except.insert(random.chance(0.4) ? "inset" : "frame")
    if depth > 0 { except.insert("clipped") }
    let repeats = kind == "image" && random.chance(0.4)
    if kind == "image", !repeats { except.insert("period") }
    var text = "kind: '\(kind)', " + members(of: definitions["kind-" + kind].properties, except: except)
    if kind == "image" { text += "path: '\(fixture("layout/sunset.png"))', repeats: \(repeats), " }
    names.append("layer\(names.count)")
    text += "name: 'layer\(names.count - 1)', "
    if depth < 4, random.chance(0.25) { text += "mask: \(layer(depth: depth + 1)), " }
    let sublayers = (0..<(depth < 2 ? random.pick([0, 0, 1, 2]) : 0)).map { _ in layer(depth: depth + 1) }
    return "{ \(text) layers: [\(sublayers.joined(separator: ", "))] }"
  }

  private mutating func members(of table: JSONValue, except: Set<String> = [], required: [String] = []) -> String {
    table.members.sorted { $0.key < $1.key }.map { key, schema in
      let isLeftOut =
        except.contains(key) || skipped.contains(key) || key.lowercased().hasSuffix("layers") || key == "locations"
      let chance = ["from", "pins", "visible", "palette", "zoom", "timeline", "copies"].contains(key) ? 0.12 : 0.25
      guard !isLeftOut, required.contains(key) || random.chance(chance) else { return "" }
      return "\(key): \(value(of: schema, key: key)), "
    }.joined()
  }

  private mutating func value(of schema: JSONValue, key: String) -> String {
    if let name = schema.allOf[0]["$ref"].string?.split(separator: "/").last.map(String.init) {
      guard name.lowercased().hasSuffix("color") else { return value(of: definitions[name], key: key) }
      return "'\(random.pick([random.color(), random.color(), random.color(alpha: 0.5), .clear]).css)'"
    }
    if !schema.anyOf[1].properties.byValue.members.isEmpty {
      return random.chance(0.25) && !skipped.contains("keying")
        ? stops(of: schema.anyOf[0], key: key) : value(of: schema.anyOf[0], key: key)
    }
    if let text = particular(to: key) { return text }
    if !schema.anyOf.items.isEmpty { return value(of: random.pick(schema.anyOf.items), key: key) }
    if !schema.enum.items.isEmpty {
      let choice = random.pick(schema.enum.items)
      return choice.string.map { "'\($0)'" } ?? "\(choice.integer)"
    }
    switch schema.type.string {
    case "number": return "\(number(for: key, in: schema))"
    case "integer": return "\(Int(number(for: key, in: schema).rounded()))"
    case "boolean": return "\(random.chance(0.5))"
    case "array":
      let count = random.integer(
        schema.minItems.integer...min(schema.maxItems.integer, max(schema.minItems.integer, 3)))
      let item = schema["items"].items.first ?? schema["items"]
      return "[\((0..<count).map { _ in value(of: item, key: key) }.joined(separator: ", "))]"
    case "object":
      // Pins that may give way, so that most scenes get as far as being drawn.
      let priority = key == "pins" ? "priority: \(random.pick([250, 500, 750, 999, 1000]))" : ""
      return
        "{ \(members(of: schema.properties, except: ["priority", "of"], required: schema.required.items.compactMap(\.string))) \(priority) }"
    case "string":
      if key == "value" || key == "from" {
        let names = ["'spare'", "'echo'", "'jolt'", "'both'"] + (key == "from" ? ["'bar'"] : [])
        return schema.format.string == "value-name" ? random.pick(names) : "'40%'"
      }
      return key == "curve" ? "'0.3,-1,0.6,2'" : "'\(random.pick(names))'"
    default: return "null"
    }
  }

  /// What a schema cannot say.
  private mutating func particular(to key: String) -> String? {
    switch key {
    case "text":
      "'\(random.pick(["Wg {percent}", "{value}/{max}", "{remaining:clock}", "{percent:1}%", "{value:short}"]))'"
    case "d": "'\(random.pick(Self.paths))'"
    case "viewBox" where !random.chance(wildness), "frame" where !random.chance(wildness):
      "[\(random.integer(-3...6)), \(random.integer(-3...6)), \(random.integer(8...40)), \(random.integer(8...24))]"
    case "timesCopiesOf", "perCopyOf", "sharesAmong":
      names.count > 5 ? "'\(names[random.integer(5...names.count - 1)])'" : "null"
    case "font": random.pick(["'5x7'", "'sans-serif'"])
    case "grouping", "decimalMark", "glyphs": random.pick(["' '", "','"])
    case "palette": "'\(random.pick(Scene.Palette.names))'"
    case "range" where !random.chance(wildness): "[\(random.integer(-30...0)), \(random.integer(1...5000))]"
    case "crop" where !random.chance(wildness):
      "[\(random.integer(0...8)), \(random.integer(0...4)), \(random.integer(20...24)), 20]"
    default: nil
    }
  }

  private mutating func stops(of plain: JSONValue, key: String) -> String {
    let entries = [random.number(0, 0.3), random.number(0.3, 1), 1].map { "[\($0), \(value(of: plain, key: key))]" }
    let curve = key.hasSuffix("olors") ? "'hold'" : value(of: definitions.curve, key: "curve")
    if random.chance(0.15) {
      return "{ of: 'mood', byState: { calm: \(value(of: plain, key: key)), angry: \(value(of: plain, key: key)) } }"
    }
    let start = random.pick(
      ["byValue", "byValue", "of: 'bar', byValue", "of: 'spare', byValue", "of: 'jolt', byValue"]
        + repeatElement("byTime", count: 3))
    return "{ \(start): [\(entries.joined(separator: ", "))], curve: \(curve) }"
  }

  private mutating func number(for key: String, in schema: JSONValue) -> Double {
    let least = schema.minimum.number ?? 0
    let most = schema.maximum.number ?? 1
    let usual = Self.ranges[key] ?? -2...10
    guard random.chance(wildness), key != "curve" else {
      let number = random.number(max(least, usual.lowerBound), min(most, usual.upperBound))
      return !isTidy
        ? number
        : key == "cornerRadius" ? 6 : usual.upperBound > 2 && least <= 0 && most > 2 ? number.rounded() : number
    }
    return min(max(random.pick(Self.extremes) * random.pick([1, 1, -1]), least), most)
  }
}

/// A user's kind, which draws what the standard kinds do not: polygons, curves and paints in them.
struct Doodle: LayerKind {
  var shape = 0, paint = 0, reach = 1.0
  static let kind = "doodle"
  static let summary = "A shape that follows the fill."
  static var properties: [Property<Self>] {
    [
      Property("shape", \.shape, in: 0...2, "Which shape."), Property("paint", \.paint, in: 0...3, "Which paint."),
      Property("reach", \.reach, "How far it bulges."),
    ]
  }
  private static let image = Result { try ImageSource(contentsOfFile: fixture("layout/sunset.png")) }

  func drawing(in context: LayerContext) throws -> Drawing {
    let frame = context.frame
    let tip = Point(x: context.fill.maxX, y: context.frame.maxY)
    let corner = Point(x: frame.x, y: frame.y)
    let bulge = Point(x: frame.maxX * reach, y: frame.y)
    let shapes: [Shape] = [
      .polygon([corner, tip, bulge]), .rectangle(frame, cornerRadius: reach),
      .path {
        $0.addArc(center: frame.center, radius: frame.height / 2, start: reach, span: 300 * context.value)
        $0.addCurve(to: corner, control1: tip, control2: bulge)
      },
    ]
    let paints: [Paint] = [
      .color(context.progressColor), .gradient([.white, context.progressColor], from: corner, to: frame.center),
      .radialGradient([.black, context.progressColor, .clear], in: frame),
      .image(try Self.image.get(), in: frame.inset(by: reach), repeats: true),
    ]
    return .fill(shapes[shape], with: paints[paint])
  }
}
