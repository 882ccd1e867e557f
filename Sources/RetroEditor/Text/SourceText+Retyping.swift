import RetroSupport

extension SourceText {
  /// The amounts of context, from most to least, that are compared to match a character in the old and the new text.
  private static let contexts: [(before: Int, after: Int)] = [(24, 24), (6, 6), (6, 0), (0, 6), (2, 0), (0, 2), (0, 0)]

  /// Returns the document's bytes after the user has edited this text into `typed` in a text box.
  ///
  /// A text box normalises line endings and shows invalid bytes as U+FFFD. Therefore only the range
  /// between the first and the last difference is rewritten, and each line ending or U+FFFD that survives
  /// in that range gets its original bytes back.
  package func retyped(as typed: String) -> [UInt8] {
    let characters: [(scalar: Unicode.Scalar, offset: Int)] = characters
    let old: [Unicode.Scalar] = characters.map(\.scalar)
    let offsets: [Int] = characters.map(\.offset) + [bytes.count]
    // `SourceText` skips one leading byte-order mark. Adding one here preserves a mark that the user typed.
    let new: [Unicode.Scalar] = SourceText(Array(("\u{FEFF}" + typed).utf8)).characters.map(\.scalar)
    let head: Int = zip(old, new).prefix { $0 == $1 }.count
    let tail: Int = zip(old[head...].reversed(), new[head...].reversed()).prefix { $0 == $1 }.count
    let origins: [Int: Int] = Self.origins(of: new[head..<new.count - tail], in: old[head..<old.count - tail])
    let lineEnd: String = lineEnd
    var result: [UInt8] = Array(bytes[..<offsets[head]])
    for index in head..<new.count - tail {
      if let origin = origins[index] {
        result += bytes[offsets[origin]..<offsets[origin + 1]]
      } else {
        result += Array(utf8: new[index] == "\n" ? lineEnd : String(new[index]))
      }
    }
    return result + bytes[offsets[old.count - tail]...]
  }

  /// Maps the position of each line ending and U+FFFD in `new` to its position in `old`, if it had one.
  ///
  /// Characters are matched by their surrounding text. Unlike a diff, this takes linear time and tracks moved lines.
  private static func origins(of new: ArraySlice<Unicode.Scalar>, in old: ArraySlice<Unicode.Scalar>) -> [Int: Int] {
    func isAmbiguous(_ scalar: Unicode.Scalar) -> Bool { scalar == "\n" || scalar == "\u{FFFD}" }
    var unpairedOld: [Int] = old.indices.filter { isAmbiguous(old[$0]) }
    var unpairedNew: [Int] = new.indices.filter { isAmbiguous(new[$0]) }
    var origins: [Int: Int] = [:]
    for (before, after) in contexts where !unpairedOld.isEmpty && !unpairedNew.isEmpty {
      func context(at index: Int, in text: ArraySlice<Unicode.Scalar>) -> [ArraySlice<Unicode.Scalar>] {
        [text[..<index].suffix(before), text[index...].prefix(after + 1)]
      }
      // The positions are reversed so that `popLast` pairs equal contexts in their original order.
      var candidates: [[ArraySlice<Unicode.Scalar>]: [Int]] = Dictionary(grouping: unpairedOld.reversed()) {
        context(at: $0, in: old)
      }
      for index in unpairedNew { origins[index] = candidates[context(at: index, in: new)]?.popLast() }
      unpairedNew.removeAll { origins[$0] != nil }
      unpairedOld = candidates.values.joined().sorted()
    }
    return origins
  }

  /// The characters as a text box holds them, with their byte offsets. Each line ending is one LF, and
  /// invalid bytes are U+FFFD.
  private var characters: [(scalar: Unicode.Scalar, offset: Int)] {
    var characters: [(scalar: Unicode.Scalar, offset: Int)] = []
    var offset = start
    var followsReturn = false
    for scalar in string.unicodeScalars {
      if scalar != "\n" || !followsReturn { characters.append((scalar == "\r" ? "\n" : scalar, offset)) }
      followsReturn = scalar == "\r"
      offset += width(of: scalar, at: offset)
    }
    return characters
  }

  private func width(of scalar: Unicode.Scalar, at offset: Int) -> Int {
    guard scalar == "\u{FFFD}" else { return UTF8.width(scalar) }
    return (1...3).last { offset + $0 <= bytes.count && self[offset..<offset + $0] == "\u{FFFD}" } ?? 1
  }
}
