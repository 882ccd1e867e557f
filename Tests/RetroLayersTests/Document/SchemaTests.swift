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

  private var kinds: [String] { schema.definitions.layer.properties.kind.anyOf.items.compactMap(\.const.string) }

  private func objects(in value: JSONValue) -> [[String: JSONValue]] {
    [value.members] + (value.items + value.members.values).flatMap(objects)
  }

  /// The decoder reads these documents, so the two agree on every key. A new key needs a new document here.
  @Test func theSchemaHasExactlyTheKeysThatTheVersionOneDocumentsUse() {
    let described = Set(
      [schema.properties, schema.definitions].flatMap(objects).flatMap { ($0["properties"]?.members ?? [:]).keys })
    let used = Set(documents.flatMap(objects).flatMap(\.keys))
    let names =
      documents.flatMap { [$0.overrides.members.keys, $0.values.members.keys].joined() }
      + documents.flatMap(objects).flatMap { ($0["byState"]?.members ?? [:]).keys }
    #expect(described.union(schema.properties.members.keys).subtracting(used) == [])
    #expect(used.subtracting(names).subtracting(described).subtracting(schema.properties.members.keys) == [])
    #expect(Set(kinds) == Set(documents.flatMap(objects).compactMap { $0["kind"]?.string }))
  }

  @Test func theDecoderKnowsEachKindsKeys() {
    for kind in kinds {
      for key in schema.definitions["kind-" + kind].properties.members.keys where key != "kind" {
        let error = #expect(throws: RetroBarError.self) { try Scene(layers: "{ kind: '\(kind)', \(key): [[[]]] }") }
        #expect(error?.description.contains("layers[0].\(key)") == true)
        #expect(error?.description.contains("unknown key") == false, "\(kind).\(key)")
      }
    }
    #expect(!kinds.isEmpty)
  }

  @Test func keysHaveDescriptionsAndColorsHavePickers() {
    let tables = [schema.properties] + kinds.map { schema.definitions["kind-" + $0].properties }
    for (key, entry) in tables.flatMap(\.members) where entry.boolean == nil {
      #expect(
        (entry["description"].string ?? schema.definitions["shared-" + key]["description"].string)?.isEmpty == false,
        "\(key)")
    }
    #expect(schema.definitions.cssColor.anyOf[0].format.string == "color-hex")
  }

  /// Generated documents that the reader takes, and each again with one value or key spoilt.
  @Test(.needs("jsonschema")) func theSchemaAndTheReaderAgreeOnGeneratedDocuments() throws {
    let scratch = try Scratch()
    var texts = [
      "timeline: [{ at: 0, value: 1, curve: 'ease-in-out' }]",
      "timeline: [{ at: 0, value: '50%', curve: 'cubic-bezier(0.2, 0, 0, 1)' }]",
      "overrides: { shimmer: { sweep: 'slow' } }", "overrides: { shimmer: { swoop: 1 } }", "overrides: { nobody: {} }",
      "theme: 'xp', overrides: { blocks: { angle: 3 } }", "layers: [{ kind: 'image' }]", "zoom: 1.5",
      "size: { byValue: [[0, [1, 1]]] }",
    ].map { "{ version: 1, \($0) }" }
    for seed in 0..<40 {
      var generator = try RandomScene(seed: seed)
      let text = try generator.document()
      guard (try? Scene(json: text, registry: RandomScene.registry)) != nil else { continue }
      let place = generator.random.pick(text.ranges(of: #/\w+: (-?[\d.]+|true|false),/#))
      let key = text[place].prefix { $0 != ":" }
      // No schema can tell that a renamed value is still in use.
      guard key != "spare" else { continue }
      texts +=
        [text]
        + ["\(key): [true],", "\(key)x: 1,", "\(key): -1e15,"].map { text.replacingCharacters(in: place, with: $0) }
    }
    try scratch.write(RandomScene.registry.schema, to: "schema.json")
    let inputs = try texts.enumerated().flatMap { index, text in
      let strict = text.replacing("'", with: "\"").replacing(#/(\w+): /#) { "\"\($0.1)\": " }.replacing(
        #/,\s*\}/#, with: "}")
      try scratch.write(strict, to: "\(index).json")
      return ["-i", "\(index).json"]
    }
    let verdicts = try scratch.run(["jsonschema", "--output", "pretty"] + inputs + ["schema.json"]).output
    for (index, text) in texts.enumerated() {
      #expect(
        verdicts.contains("[SUCCESS]===(\(index).json)")
          == ((try? Scene(json: text, registry: RandomScene.registry)) != nil), "\(text)")
    }
    #expect(texts.count > 80)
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
