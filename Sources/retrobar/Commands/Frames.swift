import RetroExport
import RetroPlatform

extension Option {
  fileprivate static let pixelFormat: Option = Option(
    "pixel-format", "NAME", choices: PixelFormat.allCases.map(\.rawValue), "The bytes of raw frames (default rgba)")
}

extension Command {
  static let frames: Command = Command(
    name: "frames", summary: "Write a PNG for each frame, or raw frames to standard output",
    usage: "[SCENE] -o DIR|PATTERN|- [OPTIONS]",
    groups: [
      OptionGroup(
        "Output", [.output("PLACE", "A folder, a pattern such as bar_%03d.png, or - for raw frames"), .pixelFormat]),
      .frames, .style, .effort,
    ],
    examples: [
      "--values 51 -o splash/progress-%02d.png", "--step 0:100%:2 --fps 60 --pixel-format bgra -o - > bar.raw",
    ]
  ) { arguments in
    let scene = try arguments.scene()
    let destination = try arguments.output()
    let frames = try arguments.frames(of: scene)
    let format: PixelFormat = try arguments.choice(.pixelFormat) ?? .rgba
    if destination == "-" {
      guard isatty(1) == 0 else { throw RetroBarError("raw frames are not text; send them to a file or a pipe") }
      try arguments.exporter(for: scene, writingFiles: false).streamFrames(
        frames, format: format, to: OutputFile.standardOutput.append)
    } else {
      guard format == .rgba else { throw RetroBarError("PNG frames are always rgba; --pixel-format goes with -o -") }
      try arguments.exporter(for: scene).writeFrames(frames, to: destination)
    }
    return .done
  }
}
