import RetroSupport

extension SourceText {
  /// The whole text, without any byte-order mark.
  package var string: String { self[start..<bytes.count] }

  /// The first line ending in the file, which is also used for new lines.
  var lineEnd: String {
    let first = endOfLine(from: start)
    return first < bytes.count ? self[first..<startOfNextLine(from: first)] : "\n"
  }

  func startOfLine(at offset: Int) -> Int { skipBack(from: offset) { !$0.endsLine } }
  func endOfLine(from offset: Int) -> Int { skip(from: offset) { !$0.endsLine } }
  func startOfSpaces(before offset: Int) -> Int { skipBack(from: offset, while: Self.isSpace) }
  func endOfSpaces(from offset: Int) -> Int { skip(from: offset, while: Self.isSpace) }
  func startsLine(_ offset: Int) -> Bool { startOfSpaces(before: offset) == startOfLine(at: offset) }
  func isBlank(_ range: Range<Int>) -> Bool { self[range].allSatisfy(\.isWhitespace) }

  func startOfNextLine(from offset: Int) -> Int {
    let end = endOfLine(from: offset)
    return min(end + (completesLineEnd(at: end) ? 1 : 2), bytes.count)
  }

  func indentation(at offset: Int) -> String {
    self[startOfLine(at: offset)..<endOfSpaces(from: startOfLine(at: offset))]
  }

  /// The offset of the end of the line, or nil if anything but spaces or a complete comment follows `offset`.
  func endOfTrailingComments(from offset: Int) -> Int? {
    let end = endOfLine(from: offset)
    let rest = self[offset..<end].trimmed
    let isOneBlock = rest.hasPrefix("/*") && rest.dropFirst(2).firstRange(of: "*/")?.upperBound == rest.endIndex
    return rest.isEmpty || rest.hasPrefix("//") || isOneBlock ? end : nil
  }

  private static func isSpace(_ byte: UInt8) -> Bool { byte == 0x20 || byte == 0x09 }

  private func skip(from offset: Int, while isSkipped: (UInt8) -> Bool) -> Int {
    var end = offset
    while let byte = self.byte(at: end), isSkipped(byte) { end += 1 }
    return end
  }

  private func skipBack(from offset: Int, while isSkipped: (UInt8) -> Bool) -> Int {
    var first = offset
    while first > start, let byte = self.byte(at: first - 1), isSkipped(byte) { first -= 1 }
    return first
  }
}
