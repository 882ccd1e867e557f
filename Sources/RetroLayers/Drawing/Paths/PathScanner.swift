/// A tokeniser for the letters, numbers and flags of SVG path data.
struct PathScanner {
  private let bytes: [UInt8]
  /// The byte offset of the next token. Everything before it is ASCII, so it is also a character offset.
  private(set) var offset: Int = 0
  private var isAfterComma: Bool = false

  init(_ text: String) {
    bytes = Array(text.utf8)
    skipSpace()
  }

  var isAtEnd: Bool { offset == bytes.count }

  /// Whether a number follows, or must follow.
  var expectsNumber: Bool { isNext(in: "0123456789+-.") || isAfterComma && (isAtEnd || isNext(in: ",")) }

  /// Takes the next character if it is one of `letters`.
  mutating func letter(in letters: String) -> Unicode.Scalar? {
    guard take(from: letters) else { return nil }
    defer { skipSpace() }
    isAfterComma = false
    return Unicode.Scalar(bytes[offset - 1])
  }

  mutating func number() throws -> Double {
    let start: Int = offset
    _ = take(from: "+-")
    let digits: Int = skipDigits() + (take(from: ".") ? skipDigits() : 0)
    guard digits > 0 else { throw mismatch("a number") }
    if take(from: "eE") {
      _ = take(from: "+-")
      guard skipDigits() > 0 else { throw mismatch("the digits of an exponent") }
    }
    guard let number = Double(String(decoding: bytes[start..<offset], as: UTF8.self)),
      abs(number) <= Limits.pathCoordinate
    else { throw error("the number is past the limit of \(Limits.pathCoordinate.plain)", at: start) }
    skipSeparator()
    return number
  }

  /// Reads an arc flag as a single character, because minifiers write no separator after a flag.
  mutating func flag() throws -> Bool {
    guard take(from: "01") else { throw mismatch("an arc's flag, 0 or 1") }
    defer { skipSeparator() }
    return bytes[offset - 1] == UInt8(ascii: "1")
  }

  func mismatch(_ expected: String) -> RetroBarError {
    let found: String? = String(decoding: bytes[offset...].prefix(4), as: UTF8.self).first.map { String($0).quoted }
    return error("expected \(expected), found \(found ?? "the end")", at: offset)
  }

  func error(_ message: String, at place: Int) -> RetroBarError {
    RetroBarError("at character \(place + 1) of the path: \(message)")
  }

  private func isNext(in characters: String) -> Bool { !isAtEnd && characters.utf8.contains(bytes[offset]) }

  private mutating func take(from characters: String) -> Bool {
    guard isNext(in: characters) else { return false }
    offset += 1
    return true
  }

  private mutating func skipDigits() -> Int {
    let start: Int = offset
    while !isAtEnd, bytes[offset] &- UInt8(ascii: "0") < 10 { offset += 1 }
    return offset - start
  }

  private mutating func skipSpace() {
    while !isAtEnd, bytes[offset] <= UInt8(ascii: " "), isNext(in: " \t\n\r\u{C}") { offset += 1 }
  }

  private mutating func skipSeparator() {
    skipSpace()
    isAfterComma = take(from: ",")
    skipSpace()
  }
}
