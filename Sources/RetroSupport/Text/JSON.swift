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
  /// A value that is already text, which takes a fraction of the memory.
  case written(String)

  package static func integer(_ value: Int) -> JSON { .number(Double(value)) }

  package static func strings(_ values: [String]) -> JSON { .array(values.map(JSON.string)) }

  /// The members of an object; nothing for any other value.
  package var members: Members {
    guard case .object(let members) = self else { return [] }
    return members
  }

  package func adding(_ more: JSON) -> JSON { .object(members + more.members) }

  /// The same value as one line of text, for the entries of a long list.
  package var compacted: JSON { .written(line) }

  /// The value on one line.
  package var line: String {
    var output = ""
    write(to: &output, indent: nil)
    return output
  }

  /// The value as a file: what is short stays on one line, and the rest is indented.
  package var text: String {
    var output = ""
    write(to: &output, indent: "")
    output += "\n"
    return output
  }

  private func write(to output: inout String, indent: String?) {
    func block(_ open: String, _ entries: some Collection<(key: String?, value: JSON)>, _ close: String) {
      var allowance = 20
      let indent = indent.flatMap { isSmall(within: &allowance) && line.utf8.count + $0.utf8.count <= 200 ? nil : $0 }
      let deeper = indent.map { $0 + "  " }
      let separator = deeper.map { ",\n" + $0 } ?? ", "
      output += deeper.map { open + "\n" + $0 } ?? open
      for (index, entry) in entries.enumerated() {
        if index > 0 { output += separator }
        if let key = entry.key { output += Self.literal(key) + ": " }
        entry.value.write(to: &output, indent: deeper)
      }
      output += indent.map { "\n" + $0 + close } ?? close
    }
    switch self {
    case .null: output += "null"
    case .boolean(let flag): output += String(flag)
    case .number(let number): output += number.isFinite ? number.plain : "null"
    case .string(let string): output += Self.literal(string)
    case .written(let text): output += text
    case .array(let items): block("[", items.lazy.map { (nil, $0) }, "]")
    case .object(let members): block("{", members.lazy.map { ($0.key, $0.value) }, "}")
    }
  }

  private func isSmall(within allowance: inout Int) -> Bool {
    allowance -= 1
    switch self {
    case .array(let items): return allowance >= 0 && items.allSatisfy { $0.isSmall(within: &allowance) }
    case .object(let members): return allowance >= 0 && members.allSatisfy { $0.value.isSmall(within: &allowance) }
    default: return allowance >= 0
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
