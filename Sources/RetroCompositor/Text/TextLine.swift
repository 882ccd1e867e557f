import RetroLayers

/// A label's characters, with the blank marks removed and their positions recorded. Positions are UTF-8 offsets.
struct TextLine {
  let string: String
  private let bytes: [UInt8]
  private let blanks: Set<Int>

  init(_ marked: String) {
    var bytes: [UInt8] = []
    var blanks: Set<Int> = []
    for scalar in marked.unicodeScalars {
      if scalar == TextRun.blankMark { blanks.insert(bytes.count) } else { bytes += scalar.utf8 }
    }
    string = String(decoding: bytes, as: UTF8.self)
    self.bytes = bytes
    self.blanks = blanks
  }

  var scalarOffsets: [Int] { bytes.indices.filter { !UTF8.isContinuation(bytes[$0]) } }

  /// The grapheme clusters, such as a letter with its marks or a flag, and their byte ranges.
  var clusters: [(character: Character, range: Range<Int>)] {
    var end = 0
    return string.map { character in
      end += character.utf8.count
      return (character, end - character.utf8.count..<end)
    }
  }

  func scalar(at offset: Int) -> Unicode.Scalar {
    String(decoding: bytes[offset...].prefix(4), as: UTF8.self).unicodeScalars.first ?? " "
  }

  func isDigit(at offset: Int) -> Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(bytes[offset]) }

  func isBlank(at offset: Int) -> Bool { blanks.contains(offset) }
}

extension Character {
  /// Whether drawing one glyph for each scalar, from left to right, could be wrong for this character.
  var needsShaping: Bool {
    guard !isASCII else { return false }
    return unicodeScalars.count > 1
      || unicodeScalars.contains {
        $0.dependsOnNeighbors || $0.properties.isDefaultIgnorableCodePoint
          || [.nonspacingMark, .spacingMark, .enclosingMark, .format].contains($0.properties.generalCategory)
      }
  }
}

extension Unicode.Scalar {
  /// The ranges where Unicode's Bidi_Class defaults to right-to-left, which also covers scripts not yet encoded.
  private static let rightToLeft: [ClosedRange<UInt32>] = [
    0x0590...0x08FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFC, 0x10800...0x10FFF, 0x1E800...0x1EFFF,
  ]
  /// The other letters that have a Joining_Type.
  private static let joining: [ClosedRange<UInt32>] = [0x1800...0x18AF, 0xA840...0xA87F]
  /// The blocks that OpenType's Indic, Tibetan, Myanmar and Khmer models shape, with or without marks.
  private static let syllabic: [ClosedRange<UInt32>] = [0x0900...0x0DFF, 0x0F00...0x109F, 0x1780...0x17FF]

  /// Whether the scalar's position or form depends on its neighbours. Swift does not expose these Unicode properties.
  var dependsOnNeighbors: Bool {
    [Self.rightToLeft, Self.joining, Self.syllabic].joined().contains { $0.contains(value) }
  }
}
