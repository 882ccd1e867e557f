import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct SchemaTests {
  private let schema: JSONValue
  private let documents: [JSONValue]

  init() throws {
    schema = try JSONValue(parsing: LayerRegistry.standard.schema)
    documents = try FileManager.default.subpathsOfDirectory(atPath: fixture("version-1")).filter {
      $0.hasSuffix(".json")
    }
    .map { try JSONValue(parsing: String(contentsOfFile: fixture("version-1/\($0)"), encoding: .utf8)) }
  }

  private func objects(in value: JSONValue) -> [[String: JSONValue]] {
    [value.members] + (value.items + value.members.values).flatMap(objects)
  }

  /// The decoder reads these documents, so the two agree on every key. A new key needs a new document here.
  @Test func theSchemaHasExactlyTheKeysThatTheVersionOneDocumentsUse() {
    let described = Set(objects(in: schema).flatMap { ($0["properties"]?.members ?? [:]).keys })
    let used = Set(documents.flatMap(objects).flatMap(\.keys))
    let layerNames = documents.flatMap(\.overrides.members.keys)
    #expect(described.symmetricDifference(used.subtracting(layerNames)) == [])
    let kinds = schema.definitions.layer.properties.kind.anyOf.items.compactMap(\.const.string)
    #expect(Set(kinds) == Set(documents.flatMap(objects).compactMap { $0["kind"]?.string }))
  }

  @Test func theDecoderKnowsEachKindsKeys() {
    for rule in schema.definitions.layer.allOf.items {
      let kind = rule["if"].properties.kind.const.string ?? ""
      for key in rule.then.properties.members.keys where key != "kind" {
        expectError("layers[0].\(key)", "expected") { try Scene(layers: "{ kind: '\(kind)', \(key): [[[]]] }") }
      }
    }
  }

  @Test func keysHaveDescriptionsAndColorsHavePickers() {
    let tables = [schema.properties] + schema.definitions.layer.allOf.items.map(\.then.properties)
    for (key, entry) in tables.flatMap(\.members) where entry.boolean == nil {
      #expect(entry["description"].string?.isEmpty == false, "\(key)")
    }
    #expect(schema.properties.color.anyOf[0].format.string == "color-hex")
  }

  @Test(.needs("jsonschema")) func aValidatorTakesEveryPrintedSceneAndNoMisspeltOne() throws {
    let scratch = try Scratch()
    try scratch.write(LayerRegistry.standard.schema, to: "schema.json")
    let scenes =
      try Scene.themeNames.map(Scene.init(theme:))
      + ["scene-keys", "layer-keys"].map { try Scene(contentsOfFile: fixture("version-1/shapes/\($0).json")) }
    let inputs = try scenes.enumerated().flatMap { ["-i", try scratch.write($1.json(), to: "\($0).json")] }
    let verdict = try scratch.run(["jsonschema"] + inputs + ["schema.json"])
    #expect(verdict.status == 0, "\(verdict.errors)")
    try scratch.write(Scene.classic.json().replacing("\"sweep\"", with: "\"swoop\""), to: "bad.json")
    #expect(try scratch.run(["jsonschema", "-i", "bad.json", "schema.json"]).errors.contains("swoop"))
  }
}
