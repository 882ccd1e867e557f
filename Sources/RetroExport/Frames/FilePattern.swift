import RetroProgressBar

/// A file name with a placeholder for a number, such as `bar_%03d.png`. It is never passed to `printf`.
package struct FilePattern: Sendable {
  let prefix: String
  let width: Int
  let suffix: String

  package func name(for number: Int) -> String { prefix + number.padded(to: width) + suffix }

  /// Returns the digits of a name that matches this pattern, with any amount of padding.
  func digits(in name: String) -> String? {
    let digits = name.utf8.dropFirst(prefix.utf8.count).dropLast(suffix.utf8.count)
    let fits = name.utf8.starts(with: prefix.utf8) && name.utf8.reversed().starts(with: suffix.utf8.reversed())
    return fits && !digits.isEmpty && digits.allSatisfy("0123456789".utf8.contains)
      ? String(decoding: digits, as: UTF8.self) : nil
  }
}

extension FilePattern {
  /// Parses `%d` or `%03d`, and `%%` for a percent sign. Returns nil if the name has no placeholder.
  package init?(parsing name: String) throws {
    var pieces: [[UInt8]] = [[]]
    var widths: [Int] = []
    var rest = Array(name.utf8)[...]
    while let byte = rest.popFirst() {
      let digits = rest.prefix(while: "0123456789".utf8.contains)
      if byte == UInt8(ascii: "%"), rest.dropFirst(digits.count).first == UInt8(ascii: "d") {
        guard let width = digits.isEmpty ? 0 : Int(String(decoding: digits, as: UTF8.self)), width <= 20 else {
          throw RetroBarError("the pattern \(name.quoted) pads its number past the limit of 20 digits")
        }
        widths.append(width)
        pieces.append([])
        rest = rest.dropFirst(digits.count + 1)
      } else {
        if byte == UInt8(ascii: "%"), rest.first == byte { rest = rest.dropFirst() }
        pieces[pieces.count - 1].append(byte)
      }
    }
    guard let width = widths.first else { return nil }
    guard widths.count == 1 else {
      throw RetroBarError(
        "the pattern \(name.quoted) has more than one number; keep one, and write %% for a percent sign")
    }
    self.init(
      prefix: String(decoding: pieces[0], as: UTF8.self), width: width,
      suffix: String(decoding: pieces[1], as: UTF8.self))
  }
}
