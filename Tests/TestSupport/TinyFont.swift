/// Writes a TrueType font whose glyphs are rectangles, so that a test can work out what it must draw.
///
/// The em, the ascent and every advance are 1,000 units, and a glyph stands at the left end of its baseline.
struct TinyFont {
  struct Glyph {
    let scalar: Unicode.Scalar
    var width = 500
    var height = 500
    /// Whether it is red, by a COLR table.
    var isRed = false
  }

  var family = "Tiny"
  /// In the order of their scalars.
  var glyphs: [Glyph]
  /// Whether it has weights from 100, its default, to 900. Each one above 100 widens a glyph by a unit.
  var isVariable = false
  var isCollection = false

  var bytes: [UInt8] {
    let header = isCollection ? tag("ttcf") + [1, 0, 0, 1, 0, 16] : []
    let tables = tables.sorted { $0.key < $1.key }
    var directory = [1, 0, tables.count, 0, 0, 0]
    var contents: [Int] = []
    for (name, words) in tables {
      let offset = 2 * (header.count + 6 + 8 * tables.count + contents.count)
      directory += tag(name) + [0, 0, 0, offset, 0, 2 * words.count]
      contents += words + (words.count % 2 == 1 ? [0] : [])
    }
    return (header + directory + contents).flatMap { [UInt8(truncatingIfNeeded: $0 >> 8), UInt8($0 & 255)] }
  }

  /// As words of 16 bits, in the layouts of the OpenType specification.
  private var tables: [String: [Int]] {
    let all = [Glyph(scalar: "\0")] + glyphs
    let count = all.count
    let groups = glyphs.enumerated().flatMap { long($1.scalar.value) + long($1.scalar.value) + [0, $0 + 1] }
    let name = family.utf16.map(Int.init)
    var tables: [String: [Int]] = [:]
    tables["head"] = [1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, 1000] + zeros(10) + [1000, 1000, 0, 8, 2, 0, 0]
    tables["hhea"] = [1, 0, 1000, 0, 0, 1000, 0, 0, 1000, 1] + zeros(7) + [count]
    tables["maxp"] = [1, 0, count, 4, 1, 0, 0, 2] + zeros(8)
    tables["hmtx"] = all.flatMap { _ in [1000, 0] }
    tables["cmap"] = [0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 2 * groups.count, 0, 0, 0, glyphs.count] + groups
    tables["loca"] = (0...count).map { 18 * $0 }
    tables["glyf"] = all.flatMap { glyph -> [Int] in
      let width = glyph.width
      let height = glyph.height
      return [1, 0, 0, width, height, 3, 0, 0x0101, 0x0101, 0, 0, width, 0, 0, height, 0, -height, 0]
    }
    tables["name"] = [0, 1, 18, 3, 1, 0x409, 1, 2 * name.count, 0] + name
    if isVariable {
      let widening = [1, 10, 19, 0xA000, 0x4000, 0x0047, 0, 0, 800, 800, 0, 0, 0, 0, 0x8700]
      let offsets = (0...count).map { widening.count * $0 }
      tables["fvar"] = [1, 0, 16, 2, 1, 20, 0, 8] + tag("wght") + [100, 0, 100, 0, 900, 0, 0, 1]
      tables["gvar"] = [1, 0, 1, 0, 0, 20, count, 0, 0, 22 + 2 * count] + offsets + all.flatMap { _ in widening }
    }
    let red = all.indices.filter { all[$0].isRed }
    if !red.isEmpty {
      let bases = red.enumerated().flatMap { [$1, $0, 1] }
      tables["COLR"] = [0, red.count, 0, 14, 0, 14 + 2 * bases.count, red.count] + bases + red.flatMap { [$0, 0] }
      tables["CPAL"] = [0, 1, 1, 1, 0, 14, 0, 0x0000, 0xFFFF]
    }
    return tables
  }

  private func zeros(_ count: Int) -> [Int] { Array(repeating: 0, count: count) }

  private func long(_ number: UInt32) -> [Int] { [Int(number >> 16), Int(number & 0xFFFF)] }

  private func tag(_ name: String) -> [Int] { long(name.utf8.reduce(0) { $0 << 8 | UInt32($1) }) }
}
