import RetroPlatform

/// JSON to be written. Unlike `JSONEncoder` it keeps the order of keys, which readers and some loaders rely on.
package enum JSON: Sendable {
  package typealias Members = [(key: String, value: JSON)]

  case null
  case boolean(Bool)
  case number(Double)
  case string(String)
  case array([JSON])
  case object(Members)
  /// A value that is already serialised as JSON text.
  case written(String)
  /// A list or an object whose entries are made only as they are written, because an atlas can have millions.
  case generated(count: Int, isObject: Bool, entry: @Sendable (Int) -> (key: String?, value: JSON))

  package static func list(count: Int, item: @escaping @Sendable (Int) -> JSON) -> JSON {
    .generated(count: count, isObject: false) { (nil, item($0)) }
  }

  package static func integer(_ value: Int) -> JSON { .number(Double(value)) }

  package static func strings(_ values: [String]) -> JSON { .array(values.map(JSON.string)) }

  /// The members of an object; nothing for any other value.
  package var members: Members {
    guard case .object(let members) = self else { return [] }
    return members
  }

  /// The length of a list; nil for any other value.
  package var count: Int? { if case .array(let items) = self { items.count } else { nil } }

  package func adding(_ more: JSON) -> JSON { .object(members + more.members) }

  /// The same value as one line of text, for the entries of a long list.
  package var compacted: JSON { .written(line) }

  /// The value on one line.
  package var line: String {
    var output = ""
    write(indent: nil) { output += $0 }
    return output
  }

  /// The value as the text of a file. Short lists and objects stay on one line, and the rest are indented.
  package var text: String {
    var output = ""
    writeText { output += $0 }
    return output
  }

  package func writeText(to emit: (String) throws -> Void) rethrows {
    try write(indent: "", to: emit)
    try emit("\n")
  }

  private func write(indent: String?, to emit: (String) throws -> Void) rethrows {
    let entries: AnySequence<(key: String?, value: JSON)>
    let brackets: (open: String, close: String)
    switch self {
    case .null: return try emit("null")
    case .boolean(let flag): return try emit(String(flag))
    case .number(let number): return try emit(number.isFinite ? number.plain : "null")
    case .string(let string): return try emit(Self.literal(string))
    case .written(let text): return try emit(text)
    case .array(let items):
      entries = AnySequence(items.lazy.map { (nil, $0) })
      brackets = ("[", "]")
    case .object(let members):
      entries = AnySequence(members.lazy.map { ($0.key, $0.value) })
      brackets = ("{", "}")
    case .generated(let count, let isObject, let entry):
      entries = AnySequence((0..<count).lazy.map(entry))
      brackets = isObject ? ("{", "}") : ("[", "]")
    }
    var allowance = 20
    let indent = indent.flatMap { isSmall(within: &allowance) && line.utf8.count + $0.utf8.count <= 200 ? nil : $0 }
    let deeper = indent.map { $0 + "  " }
    let separator = deeper.map { ",\n" + $0 } ?? ", "
    try emit(deeper.map { brackets.open + "\n" + $0 } ?? brackets.open)
    for (index, entry) in entries.enumerated() {
      if index > 0 { try emit(separator) }
      if let key = entry.key { try emit(Self.literal(key) + ": ") }
      try entry.value.write(indent: deeper, to: emit)
    }
    try emit(indent.map { "\n" + $0 + brackets.close } ?? brackets.close)
  }

  private func isSmall(within allowance: inout Int) -> Bool {
    allowance -= 1
    switch self {
    case .array(let items): return allowance >= 0 && items.allSatisfy { $0.isSmall(within: &allowance) }
    case .object(let members): return allowance >= 0 && members.allSatisfy { $0.value.isSmall(within: &allowance) }
    case .generated(let count, _, let entry):
      return allowance >= 0 && (0..<count).allSatisfy { entry($0).value.isSmall(within: &allowance) }
    case .null, .boolean, .number, .string, .written: return allowance >= 0
    }
  }

  private static let encoder: JSONEncoder = {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .withoutEscapingSlashes
    return encoder
  }()

  private static func literal(_ string: String) -> String {
    // Nearly all are keys, which need no escapes, and an atlas can have millions.
    if string.utf8.allSatisfy({ $0 >= 0x23 && $0 != 0x5C }) { return "\"" + string + "\"" }
    // Encoding a string cannot fail.
    return String(decoding: (try? encoder.encode(string)) ?? Data(), as: UTF8.self)
  }
}

extension JSON: ExpressibleByStringInterpolation, ExpressibleByIntegerLiteral, ExpressibleByBooleanLiteral,
  ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  package init(stringLiteral value: String) { self = .string(value) }
  package init(integerLiteral value: Int) { self = .integer(value) }
  package init(booleanLiteral value: Bool) { self = .boolean(value) }
  package init(arrayLiteral items: JSON...) { self = .array(items) }
  package init(dictionaryLiteral members: (String, JSON)...) { self = .object(members) }
}
