extension StringProtocol {
  /// The text without the spaces around it.
  package var trimmed: String {
    // Most names have none, and finding characters is slow.
    if case let text = String(self), text.utf8.allSatisfy({ (33..<127).contains($0) }) { return text }
    guard let first = firstIndex(where: { !$0.isWhitespace }), let last = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[first...last])
  }

  /// The form in which names are compared, so that letter case and stray spaces never matter.
  package var normalized: String { trimmed.lowercased() }

  /// A user's text, changed so that it stays on one line of a message.
  package var escaped: String {
    let shown = unicodeScalars.prefix(300).map {
      $0.properties.generalCategory == .control ? $0.escaped(asASCII: true) : String($0)
    }
    return shown.joined() + (unicodeScalars.count > 300 ? "…" : "")
  }

  package var quoted: String { "'\(escaped)'" }
}

extension RetroBarError {
  /// The error for a name that is not in `known`. It suggests the nearest known name, or lists the choices.
  package static func unknown(_ subject: String, _ name: String, among known: [String]) -> RetroBarError {
    let typed = Array(name.normalized.unicodeScalars.prefix(64))
    let distances = known.map { editDistance(typed, Array($0.lowercased().unicodeScalars.prefix(64))) }
    guard let least = distances.min(), let nearest = distances.firstIndex(of: least) else {
      return RetroBarError("unknown \(subject) \(name.quoted)")
    }
    let isNear = least <= max(2, typed.count / 3)
    // A guess that is far off would mislead.
    let advice =
      isNear
      ? "did you mean \(known[nearest].quoted)?"
      : known.count > 24 ? "the nearest is \(known[nearest].quoted)" : "use one of: \(known.joined(separator: ", "))"
    return RetroBarError("unknown \(subject) \(name.quoted); \(advice)")
  }
}

extension Collection {
  /// The element that `name` names, in any letter case.
  package func element(named name: String, _ subject: String, by nameOf: (Element) -> String) throws -> Element {
    let wanted = name.normalized
    guard let match = first(where: { nameOf($0).lowercased() == wanted }) else {
      throw RetroBarError.unknown(subject, name, among: map(nameOf))
    }
    return match
  }
}

extension RawRepresentable where Self: CaseIterable, RawValue == String {
  package init(named name: String, _ subject: String) throws {
    self = try Self.allCases.element(named: name, subject, by: \.rawValue)
  }
}

/// Counts insertions, deletions, replacements and swaps of neighbours.
private func editDistance(_ first: [Unicode.Scalar], _ second: [Unicode.Scalar]) -> Int {
  var rows = [Array(0...second.count)]
  for (i, letter) in first.enumerated() {
    var row = [i + 1]
    for (j, other) in second.enumerated() {
      var cost = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (letter == other ? 0 : 1))
      if i > 0, j > 0, letter == second[j - 1], first[i - 1] == other { cost = min(cost, rows[i - 1][j - 1] + 1) }
      row.append(cost)
    }
    rows.append(row)
  }
  return rows[first.count][second.count]
}

extension StringProtocol {
  /// The text in single quotes, as one word that a shell does not expand.
  package var shellQuoted: String { "'" + unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'" }

  /// The text escaped for an XML or HTML element or quoted attribute. Characters that XML cannot hold become U+FFFD.
  package var markupEscaped: String {
    let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "\n": "&#10;"]
    return unicodeScalars.map {
      entities[$0] ?? ($0.value < 32 || $0.properties.isNoncharacterCodePoint ? "\u{FFFD}" : String($0))
    }.joined()
  }

  /// The text as one word of a command, quoted only if it has to be.
  package var shellWord: String {
    let isPlain = unicodeScalars.allSatisfy {
      $0.isASCII && $0.properties.isAlphabetic || "0123456789-_./,%:@".unicodeScalars.contains($0)
    }
    return isPlain && !isEmpty ? String(self) : shellQuoted
  }

  /// The text with every byte but letters, digits and `-._@` written as `%XX`, safe in a URL and as a file's name.
  package var percentEncoded: String {
    utf8.map { byte in
      let scalar = Unicode.Scalar(byte)
      let isSafe = scalar.isASCII && scalar.properties.isAlphabetic || "0123456789-._@".utf8.contains(byte)
      return isSafe ? String(scalar) : "%" + byte.padded(to: 2, radix: 16).uppercased()
    }.joined()
  }
}
