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

  package static func integer(_ value: Int) -> JSON { .number(Double(value)) }

  package static func strings(_ values: [String]) -> JSON { .array(values.map(JSON.string)) }

  /// The members of an object; nothing for any other value.
  package var members: Members {
    guard case .object(let members) = self else { return [] }
    return members
  }

  package func adding(_ more: JSON) -> JSON { .object(members + more.members) }

  /// The value on one line.
  package var line: String {
    switch self {
    case .null: "null"
    case .boolean(let flag): String(flag)
    case .number(let number): number.isFinite ? number.plain : "null"
    case .string(let string): Self.literal(string)
    case .array(let items): "[\(items.map(\.line).joined(separator: ", "))]"
    case .object(let members):
      "{\(members.map { "\(Self.literal($0.key)): \($0.value.line)" }.joined(separator: ", "))}"
    }
  }

  /// The value as a file: what is short stays on one line, and the rest is indented.
  package var text: String { text(indent: "") + "\n" }

  private func text(indent: String) -> String {
    var allowance = 20
    if isSmall(within: &allowance), case let line = line, line.utf8.count + indent.utf8.count <= 200 { return line }
    let deeper = indent + "  "
    func block(_ open: String, _ rows: [String], _ close: String) -> String {
      "\(open)\n\(deeper)\(rows.joined(separator: ",\n" + deeper))\n\(indent)\(close)"
    }
    switch self {
    case .array(let items): return block("[", items.map { $0.text(indent: deeper) }, "]")
    case .object(let members):
      return block("{", members.map { "\(Self.literal($0.key)): \($0.value.text(indent: deeper))" }, "}")
    default: return line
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
    // Encoding a string cannot fail.
    String(decoding: (try? encoder.encode(string)) ?? Data(), as: UTF8.self)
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
