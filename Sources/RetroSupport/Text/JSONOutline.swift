import RetroPlatform

/// The position of each key and value in JSON5 text, as byte offsets into the UTF-8 file.
///
/// The outline decodes no values. `JSONDecoder` does that, but cannot report positions.
package struct JSONOutline {
  /// One value and the values nested in it.
  package struct Entry {
    /// The key of an object's member, with any quotes.
    package var key: Range<Int>?
    /// The value, with its quotes or brackets.
    package let value: Range<Int>
    package var children: [Entry] = []

    package var start: Int { (key ?? value).lowerBound }
  }

  package let text: SourceText
  package let root: Entry

  /// Throws the first error of syntax, with its line and column.
  package init(_ bytes: [UInt8]) throws {
    text = SourceText(bytes)
    var scanner = JSONScanner(text)
    root = try scanner.scanDocument()
  }

  /// The entry at a path. If a key is duplicated, this is the first occurrence, which is the one that the decoder
  /// reads.
  package func entry(at path: JSONPath) -> Entry? {
    path.steps.reduce(root) { (parent: Entry?, step: JSONPath.Step) in
      switch step {
      case .key(let key): parent?.children.first { name(of: $0) == key }
      case .index(let index): parent?.children.dropFirst(index).first { $0.key == nil }
      }
    }
  }

  /// The offset of the comma that follows an entry, if one does.
  package func comma(after entry: Entry) -> Int? {
    var scanner = JSONScanner(text, at: entry.value.upperBound)
    guard let next = try? scanner.scanBlanks(), text.byte(at: next) == 0x2C else { return nil }
    return next
  }

  /// A member's key, without its quotes and escapes.
  package func name(of entry: Entry) -> String? {
    guard let key = entry.key else { return nil }
    let written = text[key]
    guard written.utf8.contains(UInt8(ascii: "\\")) else {
      return text.byte(at: key.lowerBound)?.isQuote == true
        ? text[key.lowerBound + 1..<key.upperBound - 1] : written
    }
    return try? JSONDecoder.json5.decode([String: Int].self, from: Data("{\(written):0}".utf8)).keys.first
  }

  /// Calls `body` for each duplicate key in an object, with the first member that has the key and the repeated one.
  package func forEachRepeat(_ body: (_ path: JSONPath, _ first: Entry, _ again: Entry) -> Void) {
    func visit(_ parent: Entry, at path: JSONPath) {
      var firsts: [String: Entry] = [:]
      for (index, child) in parent.children.enumerated() {
        let key = name(of: child)
        if let key, let first = firsts[key] {
          body(path.appending(.key(key)), first, child)
          continue
        }
        if let key { firsts[key] = child }
        if !child.children.isEmpty { visit(child, at: path.appending(key.map { .key($0) } ?? .index(index))) }
      }
    }
    visit(root, at: JSONPath())
  }
}

/// The path from the root of a document to one value, such as `layers[0].angle`.
package struct JSONPath: Hashable, Sendable, CustomStringConvertible {
  package enum Step: Hashable, Sendable {
    case key(String)
    case index(Int)
  }

  package let steps: [Step]

  package init(_ steps: [Step] = []) {
    self.steps = steps
  }

  package func appending(_ step: Step) -> JSONPath { JSONPath(steps + [step]) }

  package var description: String {
    steps.reduce("") { text, step in
      switch step {
      case .key(let key): text + (text.isEmpty ? "" : ".") + key.escaped
      case .index(let index): text + "[\(index)]"
      }
    }
  }
}

extension JSONDecoder {
  /// A decoder that also takes comments, bare keys and single quotes.
  package static var json5: JSONDecoder {
    let decoder = JSONDecoder()
    decoder.allowsJSON5 = true
    return decoder
  }
}
