import RetroExport
import RetroPlatform

extension Command {
  static let render: Command = Command(
    name: "render", summary: "Write one frame as PNG, SVG or PDF", usage: "[SCENE] -o FILE [OPTIONS]",
    groups: [
      OptionGroup("Output", [.output("FILE", "The file: .png, .svg or .pdf, or - for a PNG on standard output")]),
      .moment, .style, .effort,
    ],
    examples: ["--value 60% -o bar.png", "aqua --size 240x16 --scale 2 --color crimson -o bar.svg"]
  ) { arguments in
    let scene = try arguments.timed(arguments.scene())
    let path = try arguments.output()
    if path == "-" {
      guard isatty(1) == 0 else { throw RetroBarError("a PNG is not text; send it to a file or a pipe") }
      try OutputFile.standardOutput.append(
        arguments.exporter(for: scene, writingFiles: false).still(at: scene.stillMoment(), type: "png"))
    } else {
      try arguments.exporter(for: scene).writeStill(at: scene.stillMoment(), to: path)
    }
    return .done
  }
}
