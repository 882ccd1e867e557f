import RetroExport

extension Command {
  static let schema: Command = Command(
    name: "schema", summary: "Print the JSON Schema of scene documents", operandCount: 0...0,
    examples: ["> scene.schema.json"]
  ) { _ in
    try Terminal.print(LayerRegistry.standard.schema)
  }
}
