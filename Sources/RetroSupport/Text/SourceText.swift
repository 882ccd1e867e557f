import RetroPlatform

/// A document's text in UTF-8, addressed by byte offsets. Bytes that are not valid UTF-8 are kept as they are.
package struct SourceText {
  /// A place as an editor shows it. Both numbers start at 1, and a column is a character.
  package struct Position: Hashable, CustomStringConvertible {
    package let line: Int
    package let column: Int

    package var description: String { "line \(line), column \(column)" }
  }

  package let bytes: [UInt8]

  package init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  /// The offset after any byte-order mark.
  package var start: Int { bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0 }

  package func byte(at offset: Int) -> UInt8? { offset < bytes.count ? bytes[offset] : nil }

  package subscript(range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

  /// Whether this is the last byte of a line end, which is LF, CRLF or CR.
  package func completesLineEnd(at offset: Int) -> Bool {
    byte(at: offset) == 0x0A || byte(at: offset) == 0x0D && byte(at: offset + 1) != 0x0A
  }

  package func position(at offset: Int) -> Position {
    let lineStart: Int = bytes[..<offset].lastIndex(where: \.endsLine).map { $0 + 1 } ?? start
    return Position(line: 1 + (0..<offset).count(where: completesLineEnd), column: self[lineStart..<offset].count + 1)
  }
}

extension UInt8 {
  package var endsLine: Bool { self == 0x0A || self == 0x0D }
  package var isQuote: Bool { self == 0x22 || self == 0x27 }
}

extension [UInt8] {
  /// A JSON file's bytes converted to UTF-8, and its original encoding. The file must start with a byte-order mark or
  /// ASCII.
  package var transcodedToUTF8: (bytes: [UInt8], original: String.Encoding) {
    // In UTF-16 and UTF-32, every ASCII character has a zero byte.
    guard prefix(4).contains(0) else { return (self, .utf8) }
    for encoding: String.Encoding in [.utf32BigEndian, .utf32LittleEndian, .utf16BigEndian, .utf16LittleEndian] {
      guard let text = String(bytes: self, encoding: encoding), let first = text.unicodeScalars.first else { continue }
      if first.isASCII || first == "\u{FEFF}" { return (Array(text.utf8), encoding) }
    }
    return (self, .utf8)
  }
}
