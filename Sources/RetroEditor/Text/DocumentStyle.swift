import RetroSupport

/// Formats new JSON values to match an existing document's indentation, line endings and quoting.
struct DocumentStyle {
  private let lineEnd: String
  private let hasBareKeys: Bool
  private let hasSingleQuotes: Bool
  /// One level of indentation.
  let step: String

  init(of outline: JSONOutline) {
    let members = outline.root.children
    func firstQuote(in entry: JSONOutline.Entry) -> UInt8? {
      let own = [entry.start, entry.value.lowerBound].compactMap(outline.text.byte).first(where: \.isQuote)
      return entry.children.reduce(own) { $0 ?? firstQuote(in: $1) }
    }
    lineEnd = outline.text.lineEnd
    hasBareKeys = members.first.flatMap { outline.text.byte(at: $0.start) }?.isQuote == false
    hasSingleQuotes = firstQuote(in: outline.root) == 0x27
    step = members.map { outline.text.indentation(at: $0.start) }.first { !$0.isEmpty } ?? "  "
  }

  func newLine(_ indentation: String) -> String { lineEnd + indentation }

  func key(_ key: String) -> String {
    let isName = key.first?.isLetter == true && key.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
    return (hasBareKeys && isName ? key : string(key)) + ": "
  }

  /// Formats a value. A container that holds only objects, such as `layers` or `overrides`, gets a line for each entry.
  /// Anything else stays on one line.
  func text(of value: JSON, indentation: String) -> String {
    switch value {
    case .string(let text): string(text)
    case .array(let items) where !items.isEmpty: text(of: items.map { ("", $0) }, in: ("[", "]"), indentation)
    case .object(let members) where !members.isEmpty:
      text(of: members.map { (key($0.key), $0.value) }, in: ("{ ", " }"), indentation)
    default: value.line
    }
  }

  private func text(of entries: JSON.Members, in brackets: (open: String, close: String), _ outer: String) -> String {
    guard entries.allSatisfy({ !$0.value.members.isEmpty }) else {
      let pieces = entries.map { $0.key + text(of: $0.value, indentation: outer) }
      return brackets.open + pieces.joined(separator: ", ") + brackets.close
    }
    let lines = entries.map { newLine(outer + step) + $0.key + text(of: $0.value, indentation: outer + step) }
    return brackets.open.trimmed + lines.joined(separator: ",") + newLine(outer) + brackets.close.trimmed
  }

  private func string(_ text: String) -> String {
    let literal = JSON.string(text).line
    return hasSingleQuotes && literal == "\"\(text)\"" && !text.utf8.contains(0x27) ? "'\(text)'" : literal
  }
}
