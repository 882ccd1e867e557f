/// The palette files that are text: GIMP's, and lists of hex colours.
package enum PaletteText {
  package static func colors(in bytes: [UInt8], isGIMP: Bool) throws -> [Color] {
    guard !bytes.contains(0) else { throw RetroBarError("it is not UTF-8 text; save it as that") }
    let lines = String(decoding: bytes, as: UTF8.self).trimmingPrefix("\u{FEFF}").split(
      omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    // Aseprite adds an alpha to each colour, and says so in a heading.
    let hasAlpha = lines.contains { $0.folded.filter { !$0.isWhitespace } == "channels:rgba" }
    return try lines.enumerated().flatMap { number, text -> [Color] in
      let line = text.folded
      guard !line.isEmpty, !line.hasPrefix(";"), !line.hasPrefix("//") else { return [] }
      guard let colors = isGIMP ? gimpColors(in: line, hasAlpha: hasAlpha) : hexColors(in: line) else {
        throw RetroBarError(
          "line \(number + 1), \(text.quoted), is not a colour; write it as \(isGIMP ? "255 128 0" : "ff8000")")
      }
      return colors
    }
  }

  private static func gimpColors(in line: String, hasAlpha: Bool) -> [Color]? {
    guard !["#", "gimp palette", "name:", "columns:", "channels:"].contains(where: line.hasPrefix) else { return [] }
    let levels = line.split { $0.isWhitespace || $0 == "#" }.prefix(hasAlpha ? 4 : 3).compactMap { UInt8($0) }.map {
      Double($0) / 255
    }
    guard levels.count == (hasAlpha ? 4 : 3) else { return nil }
    return [Color(red: levels[0], green: levels[1], blue: levels[2], alpha: hasAlpha ? levels[3].rounded() : 1)]
  }

  /// A word without `#` is a colour only at the start or after a comma, because a name such as "beaded" is hex too.
  private static func hexColors(in line: String) -> [Color]? {
    func color(_ word: Substring) -> Color? {
      let digits = word.trimmingPrefix("#").trimmingPrefix("0x")
      return digits.count == 6 || digits.count == 3 && word.hasPrefix("#") ? try? Color(css: "#" + digits) : nil
    }
    let code = line.prefix { $0 != ";" && $0 != "/" }
    let pieces = code.split(separator: ",").map { $0.split { $0.isWhitespace || $0 == ":" || $0 == "=" } }.filter {
      !$0.isEmpty
    }
    if line.hasPrefix("#"), let first = pieces.first?.first, color(first) == nil {
      return first.count > 4 && first.dropFirst().allSatisfy(\.isHexDigit) ? nil : []
    }
    let marked = pieces.joined().prefix { $0 != "#" }.filter { $0.hasPrefix("#") }.compactMap(color)
    let leading = pieces.map { color($0[0]) }.prefix { $0 != nil }.compactMap { $0 }
    return marked.isEmpty ? leading.isEmpty ? nil : leading : marked
  }
}
