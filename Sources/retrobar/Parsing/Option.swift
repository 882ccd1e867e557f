import RetroExport

struct Option: Sendable {
  let name: String
  let letter: Character?
  /// What the help calls the option's value, or nil for a switch.
  let value: String?
  let choices: [String]
  let summary: String

  init(_ name: String, _ value: String?, letter: Character? = nil, choices: [String] = [], _ summary: String) {
    self.name = name
    self.letter = letter
    self.value = value
    self.choices = choices
    self.summary = summary
  }

  init(_ name: String, letter: Character? = nil, _ summary: String) {
    self.init(name, nil, letter: letter, summary)
  }

  var flag: String { "--" + name }

  static let help: Option = Option("help", letter: "h", "Show this help")
  static let quiet: Option = Option("quiet", letter: "q", "Show no progress and no summaries, only warnings and errors")

  static func output(_ value: String, _ summary: String) -> Option { Option("output", value, letter: "o", summary) }
}

struct OptionGroup: Sendable {
  let title: String
  let options: [Option]

  init(_ title: String, _ options: [Option]) {
    self.title = title
    self.options = options
  }
}
