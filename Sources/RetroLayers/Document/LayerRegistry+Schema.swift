extension LayerRegistry {
  /// The JSON Schema (draft 7) of documents that use these kinds, for editors to complete and check them with.
  public var schema: String {
    let layers = Codec.layer.list(count: 0...Limits.layers).schema()
    let opening: JSON = [
      "$schema": ["description": "Where editors find this schema.", "type": "string"],
      "version": ["description": "The document format.", "const": .integer(Scene.documentVersion)],
      "theme": [
        "description": "What the document starts from: a theme's name, or the path of another document.",
        "anyOf": [["enum": .strings(Scene.themeNames)], ["type": "string", "pattern": "[./]"]],
      ],
      "overrides": [
        "description": "Keys to change in the theme's layers, under each layer's name.", "type": "object",
        "additionalProperties": [
          "not": ["required": ["kind"]], "anyOf": .array(kinds.map { .reference(to: $0.definition) }),
        ],
      ],
      "extraLayers": JSON(dictionaryLiteral: ("description", "Layers to put over the theme's.")).adding(layers),
    ]
    let definitions: JSON = [
      "layer": layerSchema, "color": Codec.layerColor.schema(), "cssColor": Codec<Color>.definition,
    ]
    let heading: JSON = ["$schema": "http://json-schema.org/draft-07/schema#", "title": "RetroProgressBar scene"]
    let keys = Scene.properties.schemas().withDefaults(from: Scene.properties.members(of: Scene()) { _ in nil })
    return heading.adding(.closedObject(opening.members + keys, required: ["version"]))
      .adding([
        "allOf": .array(Scene.themeNames.map(overridesSchema)), "allowComments": true, "allowTrailingCommas": true,
        "definitions": .object(definitions.members + StopDomain.definitions + keySchemas),
      ]).text
  }

  private var layerSchema: JSON {
    let choices: [JSON] = kinds.map { ["const": .string($0.kind), "description": .string($0.summary)] }
    let cases: [JSON] = kinds.map { kind in
      let path: JSON = ["required": ["path"]]
      return [
        "if": ["properties": ["kind": ["const": .string(kind.kind)]], "required": ["kind"]],
        "then": JSON.reference(to: kind.definition).adding(kind is ImageLayer.Type ? path : [:]),
      ]
    }
    let kind: JSON = ["description": "What the layer draws.", "anyOf": .array(choices)]
    return ["type": "object", "properties": ["kind": kind], "required": ["kind"], "allOf": .array(cases)]
  }

  /// The schema definitions: one for each shared key, then one for each kind. A kind's own keys override shared ones.
  private var keySchemas: JSON.Members {
    let shared = Layer.sharedSchemas.withDefaults(from: Layer.commonProperties.members(of: Layer()) { _ in nil })
    return shared.map { ("shared-" + $0.key, $0.value) }
      + kinds.map { kind in
        let own = kind.ownSchemas.withDefaults(from: Layer(kind.init()).contentMembers)
        let inherited = shared.map(\.key).filter { key in !own.contains { $0.key.normalized == key.normalized } }
        return (
          kind.definition,
          .closedObject([("kind", true)] + own + inherited.map { ($0, .reference(to: "shared-" + $0)) }, required: [])
        )
      }
  }

  /// The schema for overrides of a built-in theme. Each override is checked against its layer's kind. The layer names
  /// are checked too, unless the document has `extraLayers`.
  private func overridesSchema(of theme: String) -> JSON {
    let layers = ((try? Scene(theme: theme).tree.get().declared) ?? []).map(\.layer)
    let named: JSON.Members = layers.compactMap { layer in layer.name.map { ($0, .reference(to: "kind-" + layer.kind)) }
    }
    let isChosen: JSON = [
      "properties": ["theme": ["const": .string(theme)]], "required": theme == "classic" ? [] : ["theme"],
    ]
    return [
      "if": isChosen.adding(["not": ["required": ["layers"]]]),
      "then": [
        "properties": ["overrides": ["properties": .object(named)]], "if": ["not": ["required": ["extraLayers"]]],
        "then": ["properties": ["overrides": ["propertyNames": ["enum": .strings(named.map(\.key))]]]],
      ],
    ]
  }
}

extension LayerKind {
  fileprivate static var definition: String { "kind-" + kind }
}

extension JSON.Members {
  /// Returns these schemas, each with its value in `blank` as its default, unless that value is null.
  func withDefaults(from blank: JSON.Members) -> JSON.Members {
    map { key, schema in
      guard let value = blank.first(where: { $0.key == key })?.value, value.line != "null" else { return (key, schema) }
      return (key, schema.adding(["default": value]))
    }
  }
}
