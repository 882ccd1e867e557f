import RetroExport

extension Option {
  fileprivate static let loop: Option = Option(
    "loop", "N", "How many times it plays (default 0: for ever, or once for a video)")
}

extension Command {
  static let animate: Command = Command(
    name: "animate", summary: "Write an animation: APNG, or through ffmpeg GIF, WebP or video",
    usage: "[SCENE] -o FILE [OPTIONS]",
    groups: [
      OptionGroup("Output", [.output("FILE", "The file: .apng, .png, .gif, .webp, .webm, .mov or .mp4"), .loop]),
      .frames, .style, .effort,
    ],
    examples: ["-o bar.apng", "aero --step 0:100%:4:linear --fps 30 --scale 2 -o overlay.mov"]
  ) { arguments in
    let scene = try arguments.scene()
    let frames = try arguments.frames(of: scene) { try .demonstration(of: scene, framesPerSecond: $0 ?? 50) }
    try arguments.exporter(for: scene).writeAnimation(
      frames, to: arguments.output(), plays: arguments.integer(.loop) ?? 0)
    return .done
  }
}
