extension LayerRegistry {
  /// The JSON Schema (draft 7) of documents that use these kinds, for editors to complete and check them with.
  public var schema: String {
    let layers = Codec.layer.list(count: 0...Limits.layers).schema()
    let opening: JSON = [
      "$schema": ["description": "Where editors find this schema.", "type": "string"],
      "version": ["description": "The document format.", "const": .integer(Scene.documentVersion)],
      "theme": ["description": "The theme that the document starts from.", "enum": .strings(Scene.themeNames)],
      "overrides": [
        "description": "Keys to change in the theme's layers, under each layer's name.", "type": "object",
        "additionalProperties": ["type": "object"],
      ],
      "extraLayers": JSON(dictionaryLiteral: ("description", "Layers to put over the theme's.")).adding(layers),
    ]
    let heading: JSON = ["$schema": "http://json-schema.org/draft-07/schema#", "title": "RetroProgressBar scene"]
    return heading.adding(.closedObject(opening.members + Scene.properties.schemas(), required: ["version"]))
      .adding([
        "allowComments": true, "allowTrailingCommas": true,
        "definitions": ["layer": layerSchema, "color": Codec.layerColor.schema()],
      ]).text
  }

  private var layerSchema: JSON {
    let choices: [JSON] = kinds.map { ["const": .string($0.kind), "description": .string($0.summary)] }
    let shared = [("kind", ["description": "What the layer draws.", "anyOf": .array(choices)])] + Layer.sharedSchemas
    let cases: [JSON] = kinds.map { kind in
      let own = kind.ownSchemas
      let inherited: JSON.Members = shared.filter { key, _ in !own.contains { $0.key == key } }.map { ($0.0, true) }
      return [
        "if": ["properties": ["kind": ["const": .string(kind.kind)]], "required": ["kind"]],
        "then": .closedObject(inherited + own, required: []),
      ]
    }
    return ["type": "object", "properties": .object(shared), "required": ["kind"], "allOf": .array(cases)]
  }
}
