import RetroSupport

/// The text formats for palette files, named by their extensions.
package enum PaletteText: String, CaseIterable {
  /// GIMP's and Aseprite's.
  case gpl
  /// A list of hex colours.
  case hex
  /// Paint Shop Pro's, which is known as JASC.
  case pal
  /// Paint.NET's.
  case txt

  /// The extensions of all palette files, for messages.
  package static let extensions: String = allCases.map { "." + $0.rawValue }.joined(separator: ", ") + " or .png"

  /// English words that are also six hex digits. Beside other words, they are read as part of a colour's name.
  private static let hexWords: Set<Substring> = [
    "accede", "baffed", "beaded", "bedded", "beefed", "dabbed", "decade", "deeded", "deface", "efface", "facade",
  ]

  /// The file's colours as a bitmap's words, in order.
  package func colors(in bytes: [UInt8]) throws -> [UInt32] {
    guard !bytes.starts(with: "RIFF".utf8) else { throw RetroBarError("it is a RIFF palette; save it as JASC") }
    guard self != .pal || !Self.isBinary(bytes) else {
      throw RetroBarError("it is a binary palette, and only JASC's text is read as .pal; save it as JASC, .gpl or .hex")
    }
    guard !bytes.contains(0) else { throw RetroBarError("it is not UTF-8 text; save it as that") }
    let text = String(decoding: bytes, as: UTF8.self).trimmingPrefix("\u{FEFF}")
    let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(\.trimmed).enumerated()
      .filter { !$0.element.isEmpty && !$0.element.hasPrefix(";") && !$0.element.hasPrefix("//") }
    func read(
      _ lines: some Sequence<(offset: Int, element: String)>, like sample: String, _ parse: (String) -> [UInt32]?
    )
      throws -> [UInt32]
    {
      try lines.flatMap { index, line in
        guard let colors = parse(line.lowercased()) else {
          throw RetroBarError("line \(index + 1), \(line.quoted), is not a colour; write it as \(sample)")
        }
        return colors
      }
    }
    switch self {
    case .gpl:
      // Aseprite adds an alpha to each colour, and says so in a heading.
      let hasAlpha = lines.contains { $0.element.lowercased().filter { !$0.isWhitespace } == "channels:rgba" }
      return try read(lines, like: "255 128 0") { line in
        let isHeading = ["#", "gimp palette", "name:", "columns:", "channels:"].contains(where: line.hasPrefix)
        return isHeading ? [] : Self.decimalColor(in: line, channels: hasAlpha ? 4 : 3).map { [$0] }
      }
    case .hex:
      return try read(lines, like: "ff8000", Self.hexColors)
    case .pal:
      guard lines.count >= 3, lines[0].element.normalized == "jasc-pal", let count = Int(lines[2].element) else {
        throw RetroBarError("it does not start with the lines JASC-PAL, 0100 and the number of its colours")
      }
      // Aseprite adds an alpha to some colours.
      let colors = try read(lines.dropFirst(3), like: "255 128 0") { line in
        (Self.decimalColor(in: line, channels: 4) ?? Self.decimalColor(in: line, channels: 3)).map { [$0] }
      }
      guard colors.count == count else {
        throw RetroBarError("line \(lines[2].offset + 1) says \(count) colours, but \(colors.count) follow; correct it")
      }
      return colors
    case .txt:
      return try read(lines, like: "FFFF8000, with the alpha first") { Self.alphaFirstColor(in: $0).map { [$0] } }
    }
  }

  /// Emulators and DOS programs also use `.pal`, for three raw bytes a colour.
  private static func isBinary(_ bytes: [UInt8]) -> Bool {
    // Without its zeros, a heading in UTF-16 reads as it does in UTF-8.
    let start: String = String(decoding: bytes.prefix(64).filter { $0 != 0 }, as: UTF8.self)
    let hasControlBytes: Bool = bytes.contains { $0 < 0x20 && !"\t\n\r".utf8.contains($0) }
    return !start.normalized.contains("jasc-pal")
      && (hasControlBytes || String(validating: bytes, as: UTF8.self) == nil)
  }

  private static func decimalColor(in line: String, channels: Int) -> UInt32? {
    let levels = line.split { $0.isWhitespace || $0 == "#" }.prefix(channels).compactMap { UInt8($0) }
    guard levels.count == channels else { return nil }
    return (levels + [255]).prefix(4).reversed().reduce(0) { $0 << 8 | UInt32($1) }
  }

  private static func alphaFirstColor(in line: String) -> UInt32? {
    let digits = line.prefix { !$0.isWhitespace && $0 != ";" }
    guard digits.count == 8 else { return hexColor(digits) }
    guard digits.allSatisfy(\.isHexDigit), let number = UInt32(digits, radix: 16) else { return nil }
    return ColorTable.word(number) & (number | 0xFF_FFFF)
  }

  /// Parses one line. A line that starts with a colour may hold more colours and their names. In any other line, only
  /// words that start with `#` are colours.
  private static func hexColors(in line: String) -> [UInt32]? {
    let items = line.prefix { $0 != ";" && $0 != "/" }.split(separator: ",")
      .map { $0.split { $0.isWhitespace || $0 == ":" || $0 == "=" } }
    guard let first = items.joined().first else { return nil }
    let isList = hexColor(first) != nil
    if line.hasPrefix("#"), !isList {
      let isMistyped = first.count > 4 && first.dropFirst().allSatisfy(\.isHexDigit)
      return isMistyped ? nil : []
    }
    let words = items.flatMap { item in item.filter { !hexWords.contains($0) || item.count == 1 } }
    let colors = words.prefix { $0 != "#" }.filter { isList || $0.hasPrefix("#") }.compactMap(hexColor)
    return colors.isEmpty ? hexColor(first).map { [$0] } : colors
  }

  private static func hexColor(_ word: Substring) -> UInt32? {
    let digits = word.trimmingPrefix("#").trimmingPrefix("0x")
    let isShort = digits.count == 3 && word.hasPrefix("#")
    guard digits.count == 6 || isShort, digits.allSatisfy(\.isHexDigit) else { return nil }
    return UInt32(String(isShort ? digits.flatMap { [$0, $0] } : Array(digits)), radix: 16).map(ColorTable.word)
  }
}
