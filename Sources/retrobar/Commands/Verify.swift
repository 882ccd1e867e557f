import RetroSnapshot

extension Option {
  fileprivate static let record: Option = Option(
    "record", "MODE", choices: RecordMode.allCases.map(\.rawValue),
    "When to write goldens (default missing, or never under CI)")
}

extension Command {
  static let verify: Command = Command(
    name: "verify", summary: "Render each scene file in a folder and compare it with its golden",
    usage: "DIR [OPTIONS]",
    operandCount: 1...1, groups: [OptionGroup("Output", [.record, .report]), .tolerance],
    examples: ["scenes", "scenes --record failed", "scenes --report report"]
  ) { arguments in
    let folder = SceneFolder(path: arguments.operands[0])
    let tolerance = try arguments.tolerance()
    let record: RecordMode? = try arguments.choice(.record)
    return try arguments.summarize(
      arguments.reporting {
        try folder.verify(
          tolerance: tolerance, record: record, report: $0, onNotice: Terminal.tell, beforeEach: Interruption.check)
      })
  }
}
