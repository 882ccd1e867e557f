import RetroExport

extension Command {
  static let themes: Command = Command(
    name: "themes", summary: "Print the names of the themes", operandCount: 0...0, examples: [""]
  ) { _ in
    try Terminal.print(Scene.themeNames.map { $0 + "\n" }.joined())
  }
}
