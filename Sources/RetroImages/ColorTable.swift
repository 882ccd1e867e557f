import RetroSupport

/// The colours of a palette or an indexed picture, as a bitmap's words. Each is opaque, or 0 for clear.
package struct ColorTable: Hashable, Sendable {
  package let colors: [UInt32]
  /// Whether several indices may share a byte.
  package var isPacked: Bool = true

  /// Takes each colour once, in order. Returns nil if there are too many.
  package init?(_ words: some Sequence<UInt32>) {
    var colors: [UInt32] = []
    var seen: Set<UInt32> = []
    var last: UInt32?
    for word in words where word != last {
      last = word
      if seen.insert(word).inserted { colors.append(word) }
      guard colors.count <= Limits.paletteColors else { return nil }
    }
    self.colors = colors
  }

  /// The colours that a picture uses, clear first. Returns nil if it cannot be indexed.
  package init?(of bitmap: Bitmap) {
    guard let used = bitmap.withWords({ ColorTable($0.lazy.map(Self.entry)) }),
      used.colors.allSatisfy({ $0 == 0 || $0 >> 24 == 255 })
    else { return nil }
    colors = used.colors.sorted()
  }

  /// A palette of the colours that are at least half opaque.
  package init(palette words: [UInt32]) throws {
    let opaque = words.compactMap(Self.paletteColor)
    guard !opaque.isEmpty else { throw RetroBarError("the palette has no colours") }
    guard let table = ColorTable(opaque) else {
      throw RetroBarError(
        "the palette has \(Set(opaque).count) colours, past the limit of \(Limits.paletteColors); remove some")
    }
    self = table
  }

  package init(swatch: Bitmap) throws {
    guard let table = swatch.withWords({ ColorTable($0.lazy.compactMap(Self.paletteColor)) }) else {
      throw RetroBarError(
        "the palette has more than the limit of \(Limits.paletteColors) colours; if it is an enlarged swatch, enlarge it without smoothing"
      )
    }
    try self.init(palette: table.colors)
  }

  /// The word of an opaque colour such as `0x007AFF`.
  package static func word(_ hex: UInt32) -> UInt32 { (hex << 8 | 255).byteSwapped }

  /// These colours, and then those that only `other` has. Returns nil if there are too many.
  package func union(_ other: ColorTable?) -> ColorTable? {
    other.flatMap { ColorTable(colors + $0.colors) }
  }

  /// The table of a file that is drawn in this palette: all of it, in order, and then clear. Games swap colours by index.
  ///
  /// In a full palette, clear takes the place of the last colour that is not `used`. Returns nil if all are.
  package func indexing(used: () throws -> ColorTable?) rethrows -> ColorTable? {
    if let roomy = ColorTable(colors + [0]) { return roomy }
    guard let used = try used().map({ Set($0.colors) }) else { return nil }
    guard used.contains(0), let spare = colors.last(where: { !used.contains($0) }) else { return self }
    return ColorTable(colors.map { $0 == spare ? 0 : $0 })
  }

  var bitsInIndex: Int { [1, 2, 4].first { isPacked && colors.count <= 1 << $0 } ?? 8 }

  /// Rows of packed indices, each behind its PNG filter's number.
  func filteredRows(_ rows: Range<Int>, of bitmap: Bitmap) -> [UInt8] {
    let places = Dictionary(uniqueKeysWithValues: zip(colors, UInt8.min...UInt8.max))
    let bits = bitsInIndex
    let width = bitmap.width
    let length = (width * bits + 7) / 8 + 1
    var output = [UInt8](repeating: 0, count: rows.count * length)
    // A dither alternates between few colours, so a small cache finds nearly all.
    var recent = [(word: UInt32, index: UInt8)](repeating: (0, places[0] ?? 0), count: 256)
    bitmap.withWords { words in
      for y in rows {
        let row = words[y * width..<(y + 1) * width]
        let start = (y - rows.lowerBound) * length
        guard y == 0 || !row.elementsEqual(words[(y - 1) * width..<y * width]) else {
          output[start] = RowFilter.up.rawValue
          continue
        }
        for (x, word) in row.lazy.map(Self.entry).enumerated() {
          let slot = Int((word &* 0x9E37_79B1) >> 24)
          if recent[slot].word != word { recent[slot] = (word, places[word] ?? 0) }
          output[start + 1 + x * bits / 8] |= recent[slot].index << (8 - bits - x * bits % 8)
        }
      }
    }
    return output
  }

  private static func paletteColor(_ pixel: UInt32) -> UInt32? { pixel >> 24 >= 128 ? pixel | 0xFF00_0000 : nil }

  private static func entry(for pixel: UInt32) -> UInt32 { pixel >> 24 == 0 ? 0 : pixel }
}
