import RetroSnapshot

extension Option {
  fileprivate static let record: Option = Option(
    "record", "MODE", choices: RecordMode.allCases.map(\.rawValue),
    "When to write goldens (default missing, or never under CI)")
  fileprivate static let edges: Option = Option(
    "edges", "Also compare NAME.edges.png, which shows the values where bars go wrong")
}

extension Command {
  static let verify: Command = Command(
    name: "verify", summary: "Render each scene file in a folder and compare it with its golden",
    usage: "DIR [OPTIONS]",
    operandCount: 1...1, groups: [OptionGroup("Output", [.record, .edges, .report]), .tolerance],
    examples: ["scenes", "scenes --record failed", "scenes --edges --report report"]
  ) { arguments in
    let folder = SceneFolder(path: arguments.operands[0])
    let tolerance = try arguments.tolerance()
    let record: RecordMode? = try arguments.choice(.record)
    return try arguments.summarize(
      arguments.reporting {
        try folder.verify(
          tolerance: tolerance, record: record, needsEdges: arguments.has(.edges), report: $0, onNotice: Terminal.tell,
          beforeEach: Interruption.check)
      })
  }
}
