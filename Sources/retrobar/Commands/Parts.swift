import RetroExport

extension Option {
  fileprivate static let ninePatch: Option = Option("nine-patch", "Also write .9.png files for Android")
}

extension Command {
  static let parts: Command = Command(
    name: "parts", summary: "Write under, fill and over pictures with nine-slice insets",
    usage: "[SCENE] -o DIR [OPTIONS]",
    groups: [OptionGroup("Output", [.output("DIR", "The folder"), .ninePatch, .name, .time]), .style, .effort],
    examples: ["--size 96x20 --scale 2 -o parts", "aero --nine-patch -o parts"]
  ) { arguments in
    try arguments.exporter(for: arguments.scene()).writeParts(
      to: arguments.output(), name: arguments.text(.name) ?? "bar", time: arguments.number(.time) ?? 0,
      includingNinePatches: arguments.has(.ninePatch))
    return .done
  }
}
