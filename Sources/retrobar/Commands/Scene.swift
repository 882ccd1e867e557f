import RetroExport

extension Command {
  static let scene: Command = Command(
    name: "scene", summary: "Print a scene as a full document, to edit", usage: "[SCENE] [OPTIONS]",
    groups: [.moment, .style],
    examples: ["xp --color orange > mine.json"]
  ) { arguments in
    try Terminal.print(arguments.timed(arguments.scene()).json())
  }
}
