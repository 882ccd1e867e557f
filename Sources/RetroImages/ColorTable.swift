import RetroSupport

/// The colours of a palette or an indexed picture.
///
/// Each is a word as in `Bitmap`, with red in the lowest byte, and is either opaque or 0 for transparent.
package struct ColorTable: Hashable, Sendable {
  /// The distinct colours. For a palette these are the colours that pixels can be mapped to, which excludes
  /// transparent.
  package let colors: [UInt32]
  /// The colour at each index. Repeated and transparent entries are retained, so that later colours keep their indices.
  package private(set) var entries: [UInt32]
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
    entries = colors
  }

  /// Keeps every word at its index. If there are too many words, drops the last duplicates, and returns nil if that is
  /// not enough.
  private init?(entries words: [UInt32]) {
    self.init(words)
    var seen: Set<UInt32> = []
    var roomForRepeats: Int = Limits.paletteColors - colors.count
    entries = words.filter { word in
      if seen.insert(word).inserted { return true }
      roomForRepeats -= 1
      return roomForRepeats >= 0
    }
  }

  /// The palettes one after the other, with equal ones listed once. Returns nil if they have too many colours.
  package init?(joining palettes: [ColorTable]) {
    var seen: Set<ColorTable> = []
    self.init(entries: palettes.filter { seen.insert($0).inserted }.flatMap(\.entries))
  }

  /// The colours that a picture uses, clear first. Returns nil if it cannot be indexed.
  package init?(of bitmap: Bitmap) {
    guard let used = bitmap.withWords({ ColorTable($0.lazy.map(Self.entry)) }),
      used.colors.allSatisfy({ $0 == 0 || $0 >> 24 == 255 })
    else { return nil }
    colors = used.colors.sorted()
    entries = colors
  }

  /// Creates a palette. Words that are less than half opaque become transparent entries, and the rest become opaque.
  package init(palette words: [UInt32]) throws {
    let opaque = words.compactMap(Self.paletteColor)
    guard !opaque.isEmpty else { throw RetroBarError("the palette has no colours") }
    guard let table = ColorTable(opaque) else {
      throw RetroBarError(
        "the palette has \(Set(opaque).count) colours, past the limit of \(Limits.paletteColors); remove some")
    }
    colors = table.colors
    // If 256 colours leave no room for the transparent entries, those entries are dropped.
    let listed: ColorTable? = ColorTable(entries: words.map { Self.paletteColor($0) ?? 0 })
    entries = listed?.entries ?? colors
  }

  package init(swatch: Bitmap) throws {
    guard let table = swatch.withWords({ ColorTable($0.lazy.compactMap(Self.paletteColor)) }) else {
      throw RetroBarError(
        "the palette has more than the limit of \(Limits.paletteColors) colours; if it is an enlarged swatch, enlarge it without smoothing"
      )
    }
    // If half the squares or more are repeats, the swatch is a picture and not a list, so duplicates are dropped.
    let squares: [UInt32] = Self.squares(of: swatch)
    try self.init(palette: squares.count < 2 * table.colors.count ? squares : table.colors)
  }

  /// The colours of the largest single-colour squares that tile a picture, row by row.
  private static func squares(of picture: Bitmap) -> [UInt32] {
    func divisor(_ first: Int, _ second: Int) -> Int { second == 0 ? first : divisor(second, first % second) }
    let width: Int = picture.width
    return picture.withWords { words in
      var side: Int = divisor(width, picture.height)
      for index in words.indices where side > 1 {
        if index % width > 0, words[index] != words[index - 1] { side = divisor(side, index % width) }
        if index >= width, words[index] != words[index - width] { side = divisor(side, index / width) }
      }
      return stride(from: 0, to: picture.height, by: side).flatMap { y in
        stride(from: 0, to: width, by: side).map { words[y * width + $0] }
      }
    }
  }

  /// The word of an opaque colour such as `0x007AFF`.
  package static func word(_ hex: UInt32) -> UInt32 { (hex << 8 | 255).byteSwapped }

  /// These colours, and then those that only `other` has. Returns nil if there are too many.
  package func union(_ other: ColorTable?) -> ColorTable? {
    other.flatMap { ColorTable(colors + $0.colors) }
  }

  /// Returns the colour table for a file drawn in this palette: every entry in order, because games swap colours by
  /// index, and then a transparent entry unless the palette has one.
  ///
  /// In a full palette, the transparent entry replaces the last entry that no pixel uses. Returns nil if `used` is
  /// needed and returns nil.
  package func indexing(used: () throws -> ColorTable?) rethrows -> ColorTable? {
    if entries.contains(0) { return ColorTable(entries: entries) }
    if entries.count < Limits.paletteColors { return ColorTable(entries: entries + [0]) }
    guard let used = try used().map({ Set($0.colors) }) else { return nil }
    let usedIndices: Set<Int> = Set(used.compactMap(entries.firstIndex))
    guard used.contains(0), let spare = entries.indices.last(where: { !usedIndices.contains($0) }) else { return self }
    return ColorTable(entries: entries.indices.map { $0 == spare ? 0 : entries[$0] })
  }

  /// One index for each pixel.
  package func indices(of bitmap: Bitmap) -> [UInt8] {
    let places: [UInt32: UInt8] = places
    return bitmap.withWords { words in words.map { places[Self.entry(for: $0)] ?? 0 } }
  }

  var bitsInIndex: Int { [1, 2, 4].first { isPacked && entries.count <= 1 << $0 } ?? 8 }

  /// The index that pixels of each colour get, which for a repeated colour is its first.
  private var places: [UInt32: UInt8] {
    Dictionary(zip(entries, UInt8.min...UInt8.max)) { first, _ in first }
  }

  /// Returns rows of packed indices, each preceded by its PNG filter type.
  func filteredRows(_ rows: Range<Int>, of bitmap: Bitmap) -> [UInt8] {
    let places: [UInt32: UInt8] = places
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
