import RetroProgressBar

/// Writes a rig's tables as JSON, Lua or GDScript. There are no spaces, because there are many numbers.
enum Notation: RigNotation {
  case json, lua, gdScript

  /// LuaJIT refuses a function with more than 65,536 constants, and each table is one.
  private static let mostTablesInFunction: Int = 20_000

  var suffix: String {
    switch self {
    case .json: "json"
    case .lua: "lua"
    case .gdScript: "gd"
    }
  }

  func file(of rig: RigContents) -> [UInt8] { Array(file(of: rig.tables).utf8) }

  func file(of rig: JSON) -> String {
    let tables = literal(of: rig).text
    switch self {
    case .json: return "\(tables)\n"
    case .lua: return "-- A rig, written by `retrobar rig`. Play it with retrobar_rig.lua.\nreturn \(tables)\n"
    case .gdScript: return "# A rig, written by `retrobar rig`. Play it with retrobar_rig.gd.\nconst RIG = \(tables)\n"
    }
  }

  /// Whether a file holds a rig's tables in this notation, and nothing that a user has added before or after them.
  func isAuthor(of file: FilePath) -> Bool {
    // Tables are broken into lines only after a comma, and the lines that go on start with a value or a key.
    let continuations: [String] = ["[[{\"(0-9]*[,})]", "null[],]*", "false[,}]*"]
    let heading: String = "A rig, written by `retrobar rig`."
    switch self {
    case .json:
      return file.isText(containing: ["{\"rig\":", "\"pages\":[", "\"bars\":{"], linesMatching: continuations)
    case .lua:
      return file.isText(containing: [heading], linesMatching: continuations + ["-- \(heading)*", "return [{(]*"])
    case .gdScript:
      return file.isText(containing: [heading], linesMatching: continuations + ["# \(heading)*", "const RIG = {*"])
    }
  }

  private func literal(of value: JSON) -> (text: String, tableCount: Int) {
    switch value {
    // A nil would end a Lua list.
    case .null: return (self == .lua ? "false" : "null", 0)
    case .string(let string): return (literal(of: string), 0)
    case .number(let number): return (number.plain, 0)
    case .array(let items): return table(of: items.map { ("", $0) }, brackets: self == .lua ? ("{", "}") : ("[", "]"))
    case .object(let members):
      let entries = members.map { (self == .lua ? "[\(literal(of: $0.key))]=" : "\(literal(of: $0.key)):", $0.value) }
      return table(of: entries, brackets: ("{", "}"))
    case .boolean, .written, .generated: return (value.line, 0)
    }
  }

  private func table(of entries: [(key: String, value: JSON)], brackets: (open: String, close: String))
    -> (text: String, tableCount: Int)
  {
    let literals = entries.map { literal(of: $0.value) }
    let tableCount = literals.reduce(1) { $0 + $1.tableCount }
    let isSplit = self == .lua && tableCount > Self.mostTablesInFunction
    func apart(_ text: String) -> String { isSplit ? "(function() return \(text) end)()" : text }
    let texts = zip(entries, literals).map { $0.key + ($1.tableCount > 0 ? apart($1.text) : $1.text) }
    // A step to a line keeps the file within what editors and diffs can show.
    let separator = tableCount > 40 ? ",\n" : ","
    return (apart(brackets.open + texts.joined(separator: separator) + brackets.close), isSplit ? 1 : tableCount)
  }

  private func literal(of string: String) -> String {
    func isPlain(_ code: UInt32) -> Bool { (0x20..<0x7F).contains(code) && code != 0x22 && code != 0x5C }
    switch self {
    case .json:
      return JSON.string(string).line
    case .lua:
      return "\""
        + string.utf8.map { isPlain(UInt32($0)) ? String(Unicode.Scalar($0)) : "\\" + $0.padded(to: 3) }.joined() + "\""
    case .gdScript:
      // Godot 3 has no escape past U+FFFF.
      let parts = string.unicodeScalars.map {
        isPlain($0.value) || $0.value > 0xFFFF ? String($0) : "\\u" + $0.value.padded(to: 4, radix: 16)
      }
      return "\"" + parts.joined() + "\""
    }
  }
}
