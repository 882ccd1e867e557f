import RetroExport

/// A command's arguments, parsed into operands and options.
struct Arguments {
  private(set) var operands: [String] = []
  private var values: [String: [String]] = [:]
  private let command: Command

  init(_ words: ArraySlice<String>, for command: Command) throws {
    self.command = command
    var options: [String: Option] = [:]
    for option in command.options {
      options[option.flag] = option
      if let letter = option.letter { options["-\(letter)"] = option }
    }
    var rest = words
    while let word = rest.popFirst() {
      if word == "--" {
        operands += rest
        break
      }
      guard word.hasPrefix("-"), word.count > 1 else {
        operands.append(word)
        continue
      }
      let pieces = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
      let option = try options[pieces[0]] ?? Self.option(pieces[0], of: command)
      guard option.value != nil || pieces.count == 1 else { throw RetroBarError("\(option.flag) takes no value") }
      guard let value = option.value == nil ? "" : pieces.count > 1 ? pieces[1] : rest.popFirst() else {
        throw RetroBarError("\(option.flag) needs a value: \(option.flag) \(option.value ?? "")")
      }
      values[option.name, default: []].append(value)
    }
    guard command.operandCount.contains(operands.count) || has(.help) else {
      let problem =
        operands.count < command.operandCount.lowerBound
        ? "an argument is missing" : "unexpected argument \(operands[command.operandCount.upperBound].quoted)"
      throw RetroBarError("\(problem); usage: retrobar \(command.name) \(command.usage)")
    }
  }

  func has(_ option: Option) -> Bool { values[option.name] != nil }

  /// Every value of a repeatable option.
  func all<Value>(_ option: Option, _ parse: (String) throws -> Value) throws -> [Value] {
    try reportingErrors(in: option.flag) { try values[option.name, default: []].map(parse) }
  }

  /// The option's value. If the option was given more than once, the last value wins.
  func value<Value>(_ option: Option, _ parse: (String) throws -> Value) throws -> Value? {
    try all(option, parse).last
  }

  func texts(_ option: Option) -> [String] { values[option.name] ?? [] }
  func text(_ option: Option) -> String? { values[option.name]?.last }

  func number(_ option: Option) throws -> Double? { try value(option) { try Double(parsing: $0) } }

  func integer(_ option: Option) throws -> Int? { try value(option, Int.init(parsing:)) }

  func choice<Choice: RawRepresentable<String> & CaseIterable>(_ option: Option) throws -> Choice? {
    try value(option) { try Choice(named: $0, "name") }
  }

  var optionalOutput: String? { values["output"]?.last }

  func output() throws -> String {
    guard let path = optionalOutput, !path.isEmpty else {
      throw RetroBarError("\(command.name) needs -o, as in: retrobar \(command.name) \(command.examples[0])")
    }
    return path
  }

  /// Throws if `option` was given together with one of `others`, which it would silently overrule.
  func forbid(_ option: Option, with others: Option...) throws {
    guard has(option), let other = others.first(where: has) else { return }
    throw RetroBarError("\(option.flag) and \(other.flag) cannot be used together; leave one out")
  }

  private static func option(_ flag: String, of command: Command) throws -> Option {
    if flag == "-o" || flag.normalized == "--output", !command.options.contains(where: { $0.letter == "o" }) {
      throw RetroBarError("\(command.name) prints its result and has no \(flag); save it with > FILE")
    }
    let owners = Command.all.lazy.filter { $0.options.contains { $0.flag == flag.normalized } }.map(\.name)
    do {
      return try command.options.element(named: flag, "option", by: \.flag)
    } catch  where !owners.isEmpty {
      throw RetroBarError(
        "\(command.name) has no option \(flag.quoted); it belongs to \(owners.joined(separator: ", "))")
    }
  }
}

extension Int {
  init(parsing text: String) throws {
    guard let number = Int(text.trimmed) else {
      let isHuge = !text.trimmed.isEmpty && text.trimmed.utf8.allSatisfy("0123456789".utf8.contains)
      throw RetroBarError(
        "\(text.quoted) is \(isHuge ? "past every limit" : "not a whole number"); write one such as 10")
    }
    self = number
  }
}
