import Foundation
import RetroProgressBar

@testable import TestSupport

/// Writes scene documents with every key that the schema lists, so that new keys are covered as they come.
struct RandomScene {
  private static let schema = Result { try JSONValue(parsing: LayerRegistry.standard.schema) }
  private static let extremes = [0, 1e-300, 1e-9, 1e-6, 0.001, 0.5, 1, 999, 32_767, 1e5, 1e6, 1e9, 1e12]

  var random: SeededRandom
  /// The share of numbers that are extreme.
  let wildness: Double
  private var names = ["parent", "bar", "track", "fill"]

  init(seed: Int, wildness: Double) {
    random = SeededRandom(seed: seed)
    self.wildness = wildness
  }

  mutating func document() throws -> String {
    let schema = try Self.schema.get()
    // A frame of few pixels, at any number of points.
    let scale = random.chance(wildness) ? random.pick([0.001, 0.01, 100, 10_000]) : random.pick([1, 1.5, 2])
    let size = [random.number(0.5, 90), random.number(0.5, 30)].map { $0 / scale }
    let layers = (0..<random.integer(1...3)).map { _ in layer(of: schema.definitions.layer, depth: 0) }
    let keys = members(of: schema.properties, except: ["$schema", "theme", "overrides", "size", "scale", "version"])
    let start = random.chance(0.3) ? "theme: '\(random.pick(Scene.themeNames))', extraLayers" : "layers"
    return "{ version: 1, size: \(size), scale: \(scale), \(keys) \(start): [\(layers.joined(separator: ", "))] }"
  }

  private mutating func layer(of schema: JSONValue, depth: Int) -> String {
    let rule = random.pick(schema.allOf.items)
    let kind = rule["if"].properties.kind.const.string ?? ""
    var text = "kind: '\(kind)', " + members(of: rule.then.properties, except: ["path", "font"])
    text += members(of: schema.properties, except: ["kind", "name", "mask"])
    if kind == "image" { text += "path: '\(fixture("layout/sunset.png"))', " }
    names.append("layer\(names.count)")
    text += "name: 'layer\(names.count - 1)', "
    if depth < 4, random.chance(0.3) { text += "mask: \(layer(of: schema, depth: depth + 1)), " }
    let sublayers = (0..<(depth < 3 ? random.pick([0, 0, 1, 2]) : 0)).map { _ in layer(of: schema, depth: depth + 1) }
    return "{ \(text) layers: [\(sublayers.joined(separator: ", "))] }"
  }

  private mutating func members(of table: JSONValue, except skipped: Set<String> = [], required: [String] = [])
    -> String
  {
    table.members.sorted { $0.key < $1.key }.map { key, schema in
      let isLeftOut = skipped.contains(key) || key.lowercased().hasSuffix("layers") || schema.boolean != nil
      guard !isLeftOut, key != "locations", required.contains(key) || random.chance(0.3) else { return "" }
      return "\(key): \(value(of: schema, key: key)), "
    }.joined()
  }

  private mutating func value(of schema: JSONValue, key: String) -> String {
    if key.lowercased().contains("color") && schema.type.string != "array" || !schema.allOf.items.isEmpty
      || key == "background"
    {
      return "'\(random.pick([random.color(), random.color(alpha: 0.5), .clear]).css)'"
    }
    if !schema.anyOf.items.isEmpty { return value(of: random.pick(schema.anyOf.items), key: key) }
    if !schema.enum.items.isEmpty { return "'\(random.pick(schema.enum.items).string ?? "")'" }
    switch schema.type.string {
    case "number":
      return "\(number(in: (schema.minimum.number ?? 0)...(schema.maximum.number ?? 1), isSmall: key == "curve"))"
    case "boolean": return "\(random.chance(0.5))"
    case "array":
      let count = random.integer(schema.minItems.integer...min(schema.maxItems.integer, 4))
      return "[\((0..<count).map { _ in value(of: schema["items"], key: key) }.joined(separator: ", "))]"
    case "object":
      // Pins that may give way, so that most scenes get as far as being drawn.
      let priority = key == "pins" ? "priority: \(random.pick([250, 500, 750, 999, 1000]))" : ""
      let keys = members(
        of: schema.properties, except: ["priority"], required: schema.required.items.compactMap(\.string))
      return "{ \(keys) \(priority) }"
    case "string": return key == "value" ? "'40%'" : "'\(key == "text" ? "Wg {percent}" : random.pick(names))'"
    default: return "null"
    }
  }

  private mutating func number(in range: ClosedRange<Double>, isSmall: Bool) -> Double {
    guard random.chance(wildness), !isSmall else {
      return random.number(max(range.lowerBound, isSmall ? 0 : -2), min(range.upperBound, isSmall ? 1 : 10))
    }
    return min(max(random.pick(Self.extremes) * random.pick([1, 1, -1]), range.lowerBound), range.upperBound)
  }
}
