import RetroExport

extension Command {
  static let render: Command = Command(
    name: "render", summary: "Write one frame as PNG, SVG or PDF", usage: "[SCENE] -o FILE [OPTIONS]",
    groups: [OptionGroup("Output", [.output("FILE", "The file: .png, .svg or .pdf")]), .moment, .style, .effort],
    examples: ["--value 60% -o bar.png", "aqua --size 240x16 --scale 2 --color crimson -o bar.svg"]
  ) { arguments in
    let scene = try arguments.timed(arguments.scene())
    try arguments.exporter(for: scene).writeStill(value: scene.stillValue(), time: scene.time, to: arguments.output())
    return .done
  }
}
