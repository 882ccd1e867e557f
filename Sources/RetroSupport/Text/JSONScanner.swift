/// Finds the extent of each value of JSON5 text, or the first error of syntax.
struct JSONScanner {
  /// As deep as `JSONDecoder` goes.
  private static let greatestDepth: Int = 512

  private let text: SourceText
  private var offset: Int

  init(_ text: SourceText, at offset: Int? = nil) {
    self.text = text
    self.offset = offset ?? text.start
  }

  /// Returns the offset after the white space and the comments that come next.
  mutating func scanBlanks() throws -> Int {
    try skipBlanks()
    return offset
  }

  mutating func scanDocument() throws -> JSONOutline.Entry {
    try skipBlanks()
    let root = try scanValue(depth: 0)
    try skipBlanks()
    guard next == nil else { throw unexpected(inPlaceOf: "the end of the document") }
    return root
  }

  private mutating func scanValue(depth: Int) throws -> JSONOutline.Entry {
    let start = offset
    var children: [JSONOutline.Entry] = []
    if next?.isQuote == true {
      try skipString()
    } else if isAt("{") || isAt("[") {
      guard depth < Self.greatestDepth else { throw fault("it is past the limit of \(depth) brackets deep") }
      children = try scanChildren(until: isAt("{") ? "}" : "]", depth: depth + 1)
    } else {
      try skipLiteral()
    }
    return JSONOutline.Entry(value: start..<offset, children: children)
  }

  private mutating func scanChildren(until closer: Unicode.Scalar, depth: Int) throws -> [JSONOutline.Entry] {
    let opening = offset
    var children: [JSONOutline.Entry] = []
    advance()
    try skipBlanks()
    while !skip(closer) {
      guard next != nil else { throw fault("this bracket is never closed; add its '\(closer)'", at: opening) }
      let key = closer == "}" ? try scanKeyAndColon() : nil
      var child = try scanValue(depth: depth)
      child.key = key
      children.append(child)
      try skipBlanks()
      guard skip(",") || isAt(closer) || next == nil else {
        throw missing("a comma or '\(closer)'", after: child.value)
      }
      try skipBlanks()
    }
    return children
  }

  private mutating func scanKeyAndColon() throws -> Range<Int> {
    let start = offset
    if next?.isQuote == true {
      try skipString()
    } else {
      let word = text[start..<endOfWord]
      let isName = word.unicodeScalars.allSatisfy { $0.properties.isIDContinue || $0 == "$" || $0 == "\\" }
      guard isName, word.first?.isHexDigit != true || word.first?.isLetter == true, !word.isEmpty else {
        throw unexpected(inPlaceOf: "a key in straight quotes")
      }
      offset = endOfWord
    }
    let key = start..<offset
    try skipBlanks()
    guard skip(":") else { throw missing("a colon", after: key) }
    try skipBlanks()
    return key
  }

  /// Skips a number or a keyword. Validating a number is left to the decoder.
  private mutating func skipLiteral() throws {
    let end = endOfWord
    let isNumber = next.map { (0x30...0x39).contains($0) } == true || isAt("-") || isAt("+") || isAt(".")
    guard isNumber || ["true", "false", "null", "NaN", "Infinity"].contains(text[offset..<end]) else {
      throw unexpected(inPlaceOf: "a value, such as a number or text in straight quotes")
    }
    offset = end
  }

  private mutating func skipString() throws {
    let opening = offset
    let quote = next
    advance()
    while next != quote {
      guard next?.endsLine == false else { throw fault("this quote is not closed on its line", at: opening) }
      // A backslash also escapes a line ending, which may be the two bytes CR and LF.
      if skip("\\"), skip("\r"), !isAt("\n") { continue }
      advance()
    }
    advance()
  }

  private mutating func skipBlanks() throws {
    while let byte = next {
      let opening = offset
      if isBlank(byte) {
        advance()
      } else if skip("/", "/") {
        while next?.endsLine == false { advance() }
      } else if skip("/", "*") {
        while !skip("*", "/") {
          guard next != nil else { throw fault("this comment is never closed; add its */", at: opening) }
          advance()
        }
      } else {
        return
      }
    }
  }

  private var next: UInt8? { text.byte(at: offset) }

  private var endOfWord: Int {
    var end = offset
    while let byte = text.byte(at: end), !isBlank(byte), !byte.isQuote, !byte.isPunctuation { end += 1 }
    return end
  }

  private func isBlank(_ byte: UInt8) -> Bool { byte == 0x20 || byte >= 0x09 && byte <= 0x0D }

  private func isAt(_ character: Unicode.Scalar) -> Bool { next == UInt8(ascii: character) }

  private mutating func advance() { offset += 1 }

  /// Moves past one or two characters, if they come next.
  private mutating func skip(_ first: Unicode.Scalar, _ second: Unicode.Scalar? = nil) -> Bool {
    guard isAt(first), second == nil || text.byte(at: offset + 1) == second.map(UInt8.init(ascii:)) else {
      return false
    }
    advance()
    if second != nil { advance() }
    return true
  }

  /// A description of the next token, for a message. An invisible character is given by its code point.
  private var found: String {
    guard next != nil else { return "the end of the document" }
    let word = text[offset..<max(endOfWord, offset + 1)]
    let unseen = word.unicodeScalars.first { $0.properties.isWhitespace || $0.properties.generalCategory == .format }
    return unseen.map { "the invisible character U+\($0.value.padded(to: 4, radix: 16).uppercased())" }
      ?? word.prefix(40).quoted
  }

  private func unexpected(inPlaceOf expected: String) -> RetroBarError {
    fault("expected \(expected), found \(found)")
  }

  private func missing(_ expected: String, after last: Range<Int>) -> RetroBarError {
    fault("expected \(expected) here, found \(found) at \(text.position(at: offset))", at: last.upperBound)
  }

  private func fault(_ cause: String, at place: Int? = nil) -> RetroBarError {
    RetroBarError("\(text.position(at: place ?? offset)): the document is not valid JSON: \(cause)")
  }
}

extension UInt8 {
  fileprivate var isPunctuation: Bool {
    switch Unicode.Scalar(self) {
    case ",", ":", "[", "]", "{", "}", "/": true
    default: false
    }
  }
}
