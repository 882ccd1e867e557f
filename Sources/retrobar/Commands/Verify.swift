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
    operandCount: 1...1, groups: [OptionGroup("Recording", [.record]), .tolerance],
    examples: ["scenes", "scenes --record failed"]
  ) { arguments in
    let outcomes = try SceneFolder(path: arguments.operands[0]).verify(
      tolerance: arguments.tolerance(), record: arguments.choice(.record))
    var (failures, errors) = (0, 0)
    for outcome in outcomes {
      switch outcome.result {
      case .success(let failure?):
        failures += 1
        try Terminal.print("\(outcome.path): \(failure)\n")
      case .success(nil):
        break
      case .failure(let error):
        errors += 1
        Terminal.tell("\(error)")
      }
    }
    if !arguments.has(.quiet) {
      try Terminal.print("\(outcomes.count - failures - errors) of \(outcomes.count) match\n")
    }
    return errors > 0 ? .error : failures > 0 ? .picturesDiffer : .done
  }
}
