/// Literals and back-references (repeats), written as one deflate block with dynamic Huffman codes (RFC 1951).
struct DeflateBlock {
  static let longestRepeat: Int = 258
  static let window: Int = 32_768

  /// A symbol and the extra bits that follow it. Distance symbols are numbered after the 286 others.
  private typealias Token = (symbol: UInt16, extra: UInt16, extraWidth: UInt8)
  private static let firstDistance: Int = 286
  /// The header's HLIT, HDIST and HCLEN fields.
  private static let symbolCounts: Int = (firstDistance - 257) | (30 - 1) << 5 | (19 - 4) << 10

  private var tokens: [Token] = []

  mutating func add(literal: UInt8) {
    tokens.append((UInt16(literal), 0, 0))
  }

  mutating func addRepeat(length: Int, distance: Int) {
    tokens.append(length == Self.longestRepeat ? (285, 0, 0) : Self.token(for: length - 3, first: 257, groupBits: 2))
    tokens.append(Self.token(for: distance - 1, first: Self.firstDistance, groupBits: 1))
  }

  /// The block's bytes. Unless it is the last, an empty stored block follows, which ends it on a byte boundary.
  func bytes(isLast: Bool) -> [UInt8] {
    var counts = [Int](repeating: 0, count: Self.firstDistance + 30)
    for token in tokens { counts[Int(token.symbol)] += 1 }
    counts[256] = 1
    let codes =
      Self.codes(for: counts[..<Self.firstDistance], limit: 15)
      + Self.codes(for: counts[Self.firstDistance...], limit: 15)
    var writer = BitWriter()
    writer.bytes.reserveCapacity(tokens.count + 256)
    writer.write(isLast ? 0b101 : 0b100, width: 3)
    Self.describe(widths: codes.map(\.width), to: &writer)
    for token in tokens {
      let code = codes[Int(token.symbol)]
      writer.write(code.bits | Int(token.extra) &<< code.width, width: code.width &+ Int(token.extraWidth))
    }
    writer.write(codes[256].bits, width: codes[256].width + (isLast ? 0 : 3))
    writer.write(0, width: 7)
    return writer.bytes + (isLast ? [] : [0, 0, 0xFF, 0xFF])
  }

  /// Whether a deflate stream starts with this type's header: a dynamic block that declares every symbol of all three
  /// alphabets. Other encoders leave out the unused symbols at the end of each alphabet.
  static func hasOwnHeader(_ stream: ArraySlice<UInt8>) -> Bool {
    let bits: Int = stream.prefix(3).reversed().reduce(0) { $0 << 8 | Int($1) }
    return (bits >> 1) & 0xFFFF == 0b10 | symbolCounts << 2
  }

  /// Encodes a length or a distance. After the first few, each group of symbols has one more extra bit than the last.
  private static func token(for value: Int, first: Int, groupBits: Int) -> Token {
    let width = max(Int.bitWidth &- value.leadingZeroBitCount &- groupBits &- 1, 0)
    return (UInt16(first &+ width &<< groupBits &+ value &>> width), UInt16(value & (1 &<< width &- 1)), UInt8(width))
  }

  /// Writes the block's header: the code lengths, themselves Huffman-coded, with runs of zeros run-length encoded.
  private static func describe(widths: [Int], to writer: inout BitWriter) {
    var tokens: [Token] = []
    var rest = widths[...]
    while let width = rest.first {
      let zeros = rest.prefix(138).prefix { $0 == 0 }.count
      tokens.append(
        zeros > 10 ? (18, UInt16(zeros - 11), 7) : zeros > 2 ? (17, UInt16(zeros - 3), 3) : (UInt16(width), 0, 0))
      rest = rest.dropFirst(zeros > 2 ? zeros : 1)
    }
    var counts = [Int](repeating: 0, count: 19)
    for token in tokens { counts[Int(token.symbol)] += 1 }
    let codes = codes(for: counts[...], limit: 7)
    writer.write(symbolCounts, width: 14)
    for symbol in [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15] {
      writer.write(codes[symbol].width, width: 3)
    }
    for token in tokens {
      writer.write(codes[Int(token.symbol)].bits, width: codes[Int(token.symbol)].width)
      writer.write(Int(token.extra), width: Int(token.extraWidth))
    }
  }

  /// Canonical Huffman codes of at most `limit` bits, reversed as deflate stores them.
  private static func codes(for counts: ArraySlice<Int>, limit: Int) -> [(bits: Int, width: Int)] {
    var weights = Array(counts)
    // A complete code needs two symbols.
    for symbol in 0..<2 where weights.count(where: { $0 > 0 }) < 2 { weights[symbol] += 1 }
    let used = weights.indices.filter { weights[$0] > 0 }.sorted { weights[$0] < weights[$1] }
    var depths = treeDepths(of: used.map { weights[$0] })
    var floor = 1
    while depths.max() ?? 0 > limit {
      floor *= 2
      depths = treeDepths(of: used.map { max(weights[$0], floor) })
    }
    var codes = [(bits: Int, width: Int)](repeating: (0, 0), count: weights.count)
    var next = 0
    var width = 0
    for (depth, symbol) in zip(depths, used).sorted(by: <) {
      next <<= depth - width
      width = depth
      codes[symbol] = ((0..<depth).reduce(0) { $0 << 1 | next >> $1 & 1 }, depth)
      next += 1
    }
    return codes
  }

  /// The depth of each leaf in a Huffman tree over ascending weights. Merged nodes also ascend, so two queues suffice.
  private static func treeDepths(of leaves: [Int]) -> [Int] {
    var weights = leaves
    var parents = [Int](repeating: 0, count: 2 * leaves.count - 1)
    var leaf = 0
    var joined = leaves.count
    while weights.count < parents.count {
      var sum = 0
      for _ in 0..<2 {
        let takesLeaf = leaf < leaves.count && (joined == weights.count || weights[leaf] <= weights[joined])
        sum += weights[takesLeaf ? leaf : joined]
        parents[takesLeaf ? leaf : joined] = weights.count
        if takesLeaf { leaf += 1 } else { joined += 1 }
      }
      weights.append(sum)
    }
    var depths = [Int](repeating: 0, count: parents.count)
    for node in parents.indices.dropLast().reversed() { depths[node] = depths[parents[node]] + 1 }
    return Array(depths[..<leaves.count])
  }
}

/// Packs bits into bytes, the lowest first.
private struct BitWriter {
  var bytes: [UInt8] = []
  private var pending: Int = 0
  private var pendingWidth: Int = 0

  mutating func write(_ bits: Int, width: Int) {
    pending |= bits &<< pendingWidth
    pendingWidth &+= width
    while pendingWidth >= 8 {
      bytes.append(UInt8(truncatingIfNeeded: pending))
      pending >>= 8
      pendingWidth &-= 8
    }
  }
}
