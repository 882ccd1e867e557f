/// A JSON file's bytes, seen as the code units of UTF-8, UTF-16 or UTF-32, so that places in it stay byte offsets.
package struct EncodedText {
  /// A place as an editor shows it. Both numbers start at 1, and a column is a character.
  package struct Position: Hashable, CustomStringConvertible {
    package let line: Int
    package let column: Int

    package var description: String { "line \(line), column \(column)" }
  }

  package let bytes: [UInt8]
  /// The bytes in a code unit: 1, 2 or 4.
  package private(set) var unitSize: Int = 1
  package private(set) var isBigEndian: Bool = false

  /// JSON starts with a byte-order mark or with ASCII, and either shows the encoding.
  package init(_ bytes: [UInt8]) {
    self.bytes = bytes
    for layout in [(4, true), (4, false), (2, true), (2, false), (1, false)] {
      (unitSize, isBigEndian) = layout
      if let first = unit(at: 0), first == 0xFEFF || (1..<0x80).contains(first) { break }
    }
  }

  /// The offset after any byte-order mark.
  package var start: Int { bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : unit(at: 0) == 0xFEFF ? unitSize : 0 }

  package func unit(at offset: Int) -> UInt32? {
    guard offset + unitSize <= bytes.count else { return nil }
    guard unitSize > 1 else { return UInt32(bytes[offset]) }
    return (0..<unitSize).reduce(0) { $0 << 8 | UInt32(bytes[offset + (isBigEndian ? $1 : unitSize - 1 - $1)]) }
  }

  package subscript(range: Range<Int>) -> String {
    guard unitSize > 1 else { return String(decoding: bytes[range], as: UTF8.self) }
    let units = stride(from: range.lowerBound, to: range.upperBound, by: unitSize).compactMap(unit)
    return unitSize == 2
      ? String(decoding: units.map(UInt16.init), as: UTF16.self) : String(decoding: units, as: UTF32.self)
  }

  /// The bytes that `string` has in this encoding.
  package func encoding(_ string: String) -> [UInt8] {
    guard unitSize > 1 else { return Array(string.utf8) }
    let units = unitSize == 2 ? string.utf16.map(UInt32.init) : string.unicodeScalars.map(\.value)
    return units.flatMap { unit in
      (0..<unitSize).map { UInt8(truncatingIfNeeded: unit >> (8 * (isBigEndian ? unitSize - 1 - $0 : $0))) }
    }
  }

  package func position(at offset: Int) -> Position {
    var line = 1
    var lineStart = start
    for place in stride(from: start, to: offset, by: unitSize) where unit(at: place)?.endsLine == true {
      let isCRBeforeLF = unit(at: place) == 0x0D && unit(at: place + unitSize) == 0x0A
      if !isCRBeforeLF { line += 1 }
      lineStart = place + unitSize
    }
    return Position(line: line, column: self[lineStart..<offset].count + 1)
  }
}

extension UInt32 {
  package var endsLine: Bool { self == 0x0A || self == 0x0D }
  package var isQuote: Bool { self == 0x22 || self == 0x27 }
}
