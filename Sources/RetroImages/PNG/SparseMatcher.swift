/// Finds LZ77 matches (repeats) in filtered PNG rows, which for a bar are nearly all zeros.
///
/// zlib hashes every byte, and on a sprite sheet spends most of its time in those zeros. This matcher looks only at
/// marks: the non-zero bytes, each with the number of zeros that follow it.
struct SparseMatcher {
  private struct Mark {
    var position: Int32
    /// The byte, with the number of zeros after it in the upper bits.
    var key: UInt32
    /// The approximate number of bits that all earlier marks would take without any matches.
    var cost: Int32 = 0
    /// The last earlier mark with the same hash.
    var previous: Int32 = -1
  }

  private struct Match {
    var source: Int = 0
    var marks: Int = 0
    var saving: Int = 0
  }

  private let marks: UnsafeMutablePointer<Mark>
  private let count: Int
  private let depth: Int

  /// Adds `data`, which is shorter than 16 MiB, to `block`, trying up to `depth` earlier positions for each match.
  /// Returns the Adler-32 checksum of `data`.
  static func encode(_ data: UnsafeBufferPointer<UInt8>, depth: Int, into block: inout DeflateBlock) -> UInt {
    // This allocates for the worst case, but memory that is not used is never touched.
    let marks = UnsafeMutablePointer<Mark>.allocate(capacity: data.count + 3)
    defer { marks.deallocate() }
    let matcher = SparseMatcher(data, marks: marks, depth: depth)
    matcher.encode(data, into: &block)
    return matcher.checksum(length: data.count)
  }

  /// Computes Adler-32 (RFC 1950) from the marks alone. Zeros add no terms to its sums, so this is quicker than zlib.
  private func checksum(length: Int) -> UInt {
    var plain = 1
    var weighted = length
    for index in 0..<count {
      let byte = Int(marks[index].key & 255)
      plain &+= byte
      weighted &+= byte &* (length &- position(index))
    }
    return UInt((weighted % 65_521) << 16 | plain % 65_521)
  }

  private init(_ data: UnsafeBufferPointer<UInt8>, marks: UnsafeMutablePointer<Mark>, depth: Int) {
    var count = 0
    var offset = 0
    let raw = UnsafeRawBufferPointer(data)
    while offset < data.count {
      if offset &+ 32 <= data.count, raw.loadUnaligned(fromByteOffset: offset, as: SIMD4<UInt64>.self) == .zero {
        offset &+= 32
        continue
      }
      let end = min(offset &+ 32, data.count)
      for position in offset..<end {
        marks[count] = Mark(position: Int32(truncatingIfNeeded: position), key: UInt32(data[position]))
        count &+= data[position] != 0 ? 1 : 0
      }
      offset = end
    }
    for end in count..<count + 3 { marks[end] = Mark(position: Int32(data.count), key: 0) }
    for index in 0..<count {
      let gap = marks[index &+ 1].position &- marks[index].position &- 1
      marks[index].key |= UInt32(truncatingIfNeeded: gap) << 8
      let byteCost: Int32 = Int8(truncatingIfNeeded: marks[index].key).magnitude < 2 ? 3 : 7
      marks[index &+ 1].cost = marks[index].cost &+ byteCost &+ min(gap &* 2, 9)
    }
    let hashBits = min(15, Int.bitWidth - count.leadingZeroBitCount + 1)
    var latest = [Int32](repeating: -1, count: 1 << hashBits)
    for index in 0..<count {
      let three =
        UInt64(marks[index].key) << 34 ^ UInt64(marks[index &+ 1].key) << 8 ^ UInt64(marks[index &+ 2].key & 255)
      let hash = Int(truncatingIfNeeded: (three &* 0x9E37_79B9_7F4A_7C15) &>> UInt64(64 - hashBits))
      marks[index].previous = latest[hash]
      latest[hash] = Int32(truncatingIfNeeded: index)
    }
    self.marks = marks
    self.count = count
    self.depth = depth
  }

  private func position(_ index: Int) -> Int { Int(marks[index].position) }

  private func encode(_ data: UnsafeBufferPointer<UInt8>, into block: inout DeflateBlock) {
    var done = 0
    func addZeros(upTo end: Int) {
      while done < end {
        let length = done > 0 && data[done - 1] == 0 && end - done > 4 ? min(end - done, DeflateBlock.longestRepeat) : 1
        if length == 1 { block.add(literal: 0) } else { block.addRepeat(length: length, distance: 1) }
        done += length
      }
    }
    var index = 0
    var match = bestMatch(at: 0)
    while index < count {
      // Lazy matching: a match is put off if a better one starts at the next mark.
      let next = match.marks < 2 * depth ? bestMatch(at: index + 1) : Match()
      guard match.saving > 0, match.saving >= next.saving else {
        addZeros(upTo: position(index))
        block.add(literal: data[done])
        done += 1
        index += 1
        match = next
        continue
      }
      // The match extends over the zeros on both sides at no cost, as far as the source has zeros too.
      let last = index + match.marks - 1
      let sourceLast = match.source + match.marks - 1
      let spare = DeflateBlock.longestRepeat - (position(last) + 1 - position(index))
      let zerosBefore = position(match.source) - (match.source > 0 ? position(match.source - 1) + 1 : 0)
      let wanted = (position(index) - done) % DeflateBlock.longestRepeat
      let before = wanted <= min(zerosBefore, spare) ? wanted : 0
      let after = min(Int(min(marks[last].key, marks[sourceLast].key) >> 8), spare - before)
      addZeros(upTo: position(index) - before)
      let end = position(last) + 1 + after
      block.addRepeat(length: end - done, distance: position(index) - position(match.source))
      done = end
      index = last + 1
      match = bestMatch(at: index)
    }
    addZeros(upTo: data.count)
  }

  private func bestMatch(at index: Int) -> Match {
    var best = Match()
    var source = Int(marks[index].previous)
    let limit = marks[index].position &+ Int32(DeflateBlock.longestRepeat)
    for _ in 0..<depth {
      guard source >= 0, case let distance = position(index) &- position(source), distance <= DeflateBlock.window else {
        break
      }
      defer { source = Int(marks[source].previous) }
      // Nearer candidates were tried first and cost fewer bits, so this candidate has to be longer to win.
      if best.marks > 0, marks[source &+ best.marks &- 1].key != marks[index &+ best.marks &- 1].key { continue }
      var length = 0
      while marks[source &+ length].key == marks[index &+ length].key, marks[index &+ length].position < limit {
        length &+= 1
      }
      // The last mark need not have the same gap.
      let isSameByte = (marks[source &+ length].key ^ marks[index &+ length].key) & 255 == 0
      if isSameByte, marks[index &+ length].position < limit { length &+= 1 }
      let saving =
        Int(marks[index &+ length].cost &- marks[index].cost) &- (Int.bitWidth &- distance.leadingZeroBitCount) &- 8
      if length >= 3, saving > best.saving { best = Match(source: source, marks: length, saving: saving) }
      if marks[index &+ length].position >= limit { break }
    }
    return best
  }
}
