import RetroProgressBar

/// Writes a rig's tables as the constants that `retrobar_rig.h` plays.
struct CHeader: SourceNotation {
  let suffix: String = "h"
  let needsPixels: Bool = false

  func source(of rig: RigContents) -> [UInt8] {
    let flat: FlatRig = FlatRig(rig.tables)
    let name: String = Self.identifier(for: rig.stem)
    let sizes: [String] = flat.counts.map {
      "RETROBAR_RIG_BYTES(\($0.values), \($0.followers), \($0.labels), \($0.formulas))"
    }
    var text: String = """
      // A rig, written by `retrobar rig`. Play it with retrobar_rig.h.
      #pragma once

      #include "retrobar_rig.h"

      // It is as large as the largest of its members, which are what each bar needs besides its quads.
      union \(name)_sizes {
      \(sizes.distinct.enumerated().map { "  char size_\($0)[\($1)];" }.joined(separator: "\n"))
      };

      // The bytes of memory in which any one bar of this rig can show this many quads.
      #define \(name.uppercased())_MEMORY(quads) (sizeof(union \(name)_sizes) + (quads) * sizeof(retrobar_rig_quad))


      """
    append(flat.words.lazy.map { String($0) }, as: "int32_t \(name)_words", to: &text)
    append(flat.numbers.lazy.map(\.plain), as: "double \(name)_numbers", to: &text)
    append(flat.texts.lazy.map(Self.literal), as: "char *const \(name)_texts", to: &text)
    var pages: [String] = []
    for (index, page) in rig.pages.enumerated() {
      let array: String = "\(name)_pixels_\(index)"
      if let pixels = page.pixels { append(pixels.lazy.map { String($0) }, as: "uint8_t \(array)", to: &text) }
      let address: String = page.pixels == nil ? "NULL" : array
      pages.append("{\(Self.literal(page.name)), \(page.width), \(page.height), \(address)}")
    }
    append(pages, as: "retrobar_rig_page \(name)_pages", to: &text)
    text += """
      static const retrobar_rig_data \(name) = {
        \(name)_words, \(name)_numbers, \(name)_texts, \(name)_pages, \(pages.count)
      };

      """
    return Array(text.utf8)
  }

  private func append(_ entries: some Sequence<String>, as declaration: String, to text: inout String) {
    text += "static const \(declaration)[] = {\n"
    var column: Int = 0
    for entry in entries {
      if column > 0, column + entry.utf8.count >= 120 {
        text += "\n"
        column = 0
      }
      text += entry + ","
      column += entry.utf8.count + 1
    }
    text += "\n};\n\n"
  }

  /// `hud_rig` for `hud`, and `hud_2x_rig` for `hud@2x`. With that ending, it is never a keyword.
  static func identifier(for stem: String) -> String {
    let parts: [String] = stem.unicodeScalars.map { scalar in
      guard scalar.isASCII else { return "u" + scalar.value.padded(to: 4, radix: 16) }
      return Character(scalar).isLetter || Character(scalar).isNumber ? String(scalar) : "_"
    }
    let words: [Substring] = parts.joined().split(separator: "_")
    return ((words.first?.first?.isLetter == true ? [] : ["the"]) + words + ["rig"]).joined(separator: "_")
  }

  private static func literal(_ string: String) -> String {
    // A question mark could start a trigraph. An octal escape ends after three digits, and a hexadecimal one never.
    let parts: [String] = string.utf8.map { byte in
      let isPlain: Bool = (0x20..<0x7F).contains(byte) && !"\"\\?".utf8.contains(byte)
      return isPlain ? String(Unicode.Scalar(byte)) : "\\" + byte.padded(to: 3, radix: 8)
    }
    return "\"" + parts.joined() + "\""
  }
}
