import RetroSupport

extension EncodedText {
  /// All of it, after any byte-order mark.
  package var string: String { self[start..<bytes.count] }

  /// The first line end that the file has, which new lines get too.
  var lineEnd: String {
    let first = endOfLine(from: start)
    return first < bytes.count ? self[first..<startOfNextLine(from: first)] : "\n"
  }

  /// Whether a line's end has its last unit here.
  func completesLineEnd(at offset: Int) -> Bool {
    unit(at: offset) == 0x0A || unit(at: offset) == 0x0D && unit(at: offset + unitSize) != 0x0A
  }

  func startOfLine(at offset: Int) -> Int { skipBack(from: offset) { !$0.endsLine } }
  func endOfLine(from offset: Int) -> Int { skip(from: offset) { !$0.endsLine } }
  func startOfSpaces(before offset: Int) -> Int { skipBack(from: offset, while: Self.isSpace) }
  func endOfSpaces(from offset: Int) -> Int { skip(from: offset, while: Self.isSpace) }
  func startsLine(_ offset: Int) -> Bool { startOfSpaces(before: offset) == startOfLine(at: offset) }
  func isBlank(_ range: Range<Int>) -> Bool { self[range].allSatisfy(\.isWhitespace) }

  func startOfNextLine(from offset: Int) -> Int {
    let end = endOfLine(from: offset)
    return min(end + (completesLineEnd(at: end) ? 1 : 2) * unitSize, bytes.count)
  }

  func indentation(at offset: Int) -> String {
    self[startOfLine(at: offset)..<endOfSpaces(from: startOfLine(at: offset))]
  }

  /// The end of the line, if only spaces and whole comments lie between `offset` and it.
  func endOfRemarks(from offset: Int) -> Int? {
    let end = endOfLine(from: offset)
    let rest = self[offset..<end].trimmed
    let isOneBlock = rest.hasPrefix("/*") && rest.dropFirst(2).firstRange(of: "*/")?.upperBound == rest.endIndex
    return rest.isEmpty || rest.hasPrefix("//") || isOneBlock ? end : nil
  }

  private static func isSpace(_ unit: UInt32) -> Bool { unit == 0x20 || unit == 0x09 }

  private func skip(from offset: Int, while isSkipped: (UInt32) -> Bool) -> Int {
    var end = offset
    while let unit = unit(at: end), isSkipped(unit) { end += unitSize }
    return end
  }

  private func skipBack(from offset: Int, while isSkipped: (UInt32) -> Bool) -> Int {
    var first = offset
    while first > start, let unit = unit(at: first - unitSize), isSkipped(unit) { first -= unitSize }
    return first
  }
}
