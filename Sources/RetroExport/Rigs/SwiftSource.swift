import CRetroEmbedded
import RetroProgressBar

/// Writes a rig's tables and pixels as the strings that the Swift player's `RigTables` reads.
struct SwiftSource: SourceNotation {
  let suffix: String = "swift"
  let needsPixels: Bool = true

  /// The calls for an app, and then this library's own playback code, all of which becomes private to the file.
  ///
  /// Its types also get a prefix, because even a private type clashes with an app's type of the same name.
  static var player: [UInt8] {
    let calls: String = String(cString: retro_embedded_swift_player)
    let parts: String = String(cString: retro_embedded_swift_player_parts)
    var types: Set<Substring> = []
    let lines: [String] = parts.split(separator: "\n", omittingEmptySubsequences: false).map { line in
      let indent: Substring = line.prefix { $0 == " " }
      let code: Substring = ["package ", "public ", "fileprivate "].reduce(line.dropFirst(indent.count)) {
        $0.trimmingPrefix($1)
      }
      let declaration: Substring = code.trimmingPrefix("private ")
      let words: [Substring] = declaration.trimmingPrefix("indirect ").split { !$0.isLetter }
      guard indent.isEmpty, code.first?.isLetter == true else { return String(indent + code) }
      if words[0] != "extension" { types.insert(words[1]) }
      return "private \(declaration)"
    }
    var source: String = ""
    var rest: Substring = (calls + "\n" + lines.joined(separator: "\n"))[...]
    while let first = rest.first {
      let run: Substring = rest.prefix { $0.isLetter == first.isLetter }
      source += (types.contains(run) ? "RetroBar" : "") + run
      rest = rest[run.endIndex...]
    }
    return Array(source.utf8)
  }

  func source(of rig: RigContents) -> [UInt8] {
    let flat: FlatRig = FlatRig(rig.tables)
    var tables: NumberText = NumberText()
    tables.append(list: flat.words.map { UInt64($0) })
    // Round numbers end in zero bits, so this way round they are short.
    tables.append(list: flat.numbers.map(\.bitPattern.byteSwapped))
    tables.append(UInt64(flat.texts.count))
    for text in flat.texts { tables.append(list: text.utf8.map { UInt64($0) }) }
    var pixels: NumberText = NumberText()
    pixels.append(UInt64(rig.pages.count))
    for page in rig.pages { pixels.append(page) }
    let words: [Substring] = CHeader.identifier(for: rig.stem).split(separator: "_")
    let name: String =
      words[0].prefix(1).lowercased() + words[0].dropFirst()
      + words.dropFirst().flatMap {
        $0.prefix(1).uppercased() + $0.dropFirst()
      }
    let source: String = """
      // A rig, written by `retrobar rig`. Play it with RetroBarRig.swift.
      // swift-format-ignore-file

      let \(name): RetroBarRig = RetroBarRig(format: \(flat.words[0]), tables: \"""
      \(tables.text)
      \""", pixels: \"""
      \(pixels.text)
      \""")

      """
    return Array(source.utf8)
  }
}

/// The text of a `NumberStream`, in lines of 120 characters.
private struct NumberText {
  private var bytes: [UInt8] = []

  var text: String { String(decoding: bytes, as: UTF8.self) }

  mutating func append(_ number: UInt64) {
    for shift in stride(from: (63 - (number | 1).leadingZeroBitCount) / 5 * 5, through: 0, by: -5) {
      if bytes.count % 121 == 120 { bytes.append(UInt8(ascii: "\n")) }
      bytes.append(UInt8(ascii: shift == 0 ? "0" : "^") + UInt8(number >> shift & 31))
    }
  }

  mutating func append(list numbers: [UInt64]) {
    append(UInt64(numbers.count))
    for number in numbers { append(number) }
  }

  mutating func append(_ page: RigContents.Page) {
    let straight: [UInt8] = page.pixels ?? []
    let pixels: [UInt64] = stride(from: 0, to: straight.count, by: 4).map { start in
      let alpha: UInt64 = UInt64(straight[start + 3])
      return straight[start..<start + 3].reduce(alpha) { $0 << 8 | (UInt64($1) * alpha + 127) / 255 }
    }
    append(UInt64(page.width))
    append(UInt64(page.height))
    var index: Int = 0
    while index < pixels.count {
      let runs: [Int] = [1, page.width].map { distance in
        index < distance ? 0 : (index..<pixels.count).prefix { pixels[$0] == pixels[$0 - distance] }.count
      }
      let run: Int = max(runs[0], runs[1])
      append(run == 0 ? pixels[index] << 1 : UInt64(4 * run + (run == runs[0] ? 1 : 3)))
      index += max(run, 1)
    }
  }
}
