import RetroExport

enum ExitStatus: Int32 {
  case done = 0
  case picturesDiffer = 1
  case error = 2
}

/// One subcommand of `retrobar`. Parsing, help and shell completions are all generated from these definitions.
struct Command: Sendable {
  let name: String
  let summary: String
  /// What follows the name in the usage line.
  var usage: String = ""
  var operandCount: ClosedRange<Int> = 0...1
  var groups: [OptionGroup] = []
  let examples: [String]
  let run: @Sendable (Arguments) throws -> ExitStatus

  static let all: [Command] = [
    .render, .frames, .sheet, .rig, .animate, .parts, .diff, .verify, .preview, .edit, .themes, .scene, .schema,
    .completions,
  ]

  var optionGroups: [OptionGroup] { groups + [OptionGroup("General", [.quiet, .help])] }
  var options: [Option] { optionGroups.flatMap(\.options) }

  static func run(_ words: [UnsafeMutablePointer<CChar>]) -> ExitStatus {
    do {
      return try dispatch(
        words.map { word in
          guard let text = String(validatingCString: word) else {
            throw RetroBarError("\(String(cString: word).quoted) is not valid UTF-8; rename the file, or retype it")
          }
          return text
        })
    } catch {
      if !Interruption.isRequested { Terminal.tell("\(error)") }
      return .error
    }
  }

  private static func dispatch(_ words: [String]) throws -> ExitStatus {
    guard let first = words.first else {
      try OutputFile.standardError.append(overview)
      return .error
    }
    func command(named name: String) throws -> Command {
      if let command = all.first(where: { $0.name == name.normalized }) { return command }
      if let later = all.first(where: { words.dropFirst().contains($0.name) }),
        name.hasPrefix("-") || FilePath(name).exists || Scene.themeNames.contains(name.normalized)
      {
        throw RetroBarError("the command comes first, as in: retrobar \(later.name) \(later.usage)")
      }
      let isOption = name.hasPrefix("-")
      throw RetroBarError.unknown(
        isOption ? "option" : "command", name, among: isOption ? ["--help", "--version"] : all.map(\.name))
    }
    switch first.normalized {
    case "--version":
      return try Terminal.print("retrobar \(retroProgressBarVersion)\n")
    case "--help", "-h", "help":
      return try Terminal.print(words.count > 1 ? command(named: words[1]).help : overview)
    default:
      let command = try command(named: first)
      let arguments = try Arguments(words.dropFirst(), for: command)
      return try arguments.has(.help) ? Terminal.print(command.help) : command.run(arguments)
    }
  }
}
