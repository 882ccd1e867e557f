import RetroSupport

/// A JSON document's text, edited by key path. Each edit changes as few bytes as possible, so that
/// comments and layout survive.
package struct DocumentText {
  package typealias Path = [JSONPath.Step]
  private typealias Splice = (range: Range<Int>, bytes: [UInt8])

  /// An entry to insert into a list or an object.
  private struct Insertion {
    /// Returns the entry's bytes, given the indentation of its line.
    let bytes: (String) -> [UInt8]
    var wantsOwnLine: Bool = false
    /// `leadingComments` holds the comment lines above the entry. `trailingComment` is its trailing comment, including the
    /// leading spaces.
    var leadingComments: [[UInt8]] = []
    var trailingComment: [UInt8] = []
  }

  private var outline: JSONOutline
  private let style: DocumentStyle
  private var text: SourceText { outline.text }

  package var bytes: [UInt8] { text.bytes }

  package init(_ bytes: [UInt8]) throws {
    outline = try JSONOutline(bytes)
    style = DocumentStyle(of: outline)
  }

  /// Sets the value at `path`, creating any missing parent objects. Unchanged parts of the old value keep their bytes.
  package mutating func set(_ path: Path, to value: JSON) throws {
    guard let entry = outline.find(path) else {
      guard case .key(let key) = path.last else { throw Self.absence(of: path) }
      guard let parent = outline.find(path.dropLast()), outline.opener(of: parent) == "{" else {
        return try set(path.dropLast(), to: .object([(key, value)]))
      }
      // A layer's new key goes before its `layers`, where it is easier to read.
      let index = path.count > 1 ? outline.index(of: .key("layers"), in: parent) : nil
      return try insert(insertion(value, key: key), at: index ?? parent.children.count, in: parent)
    }
    switch (outline.value(of: entry), value) {
    case (let old, _) where old.line == value.line:
      break
    case (.array(let old), .array(let new)):
      try change(old, to: new, at: path)
    case (.object(let old), .object(let new)):
      for (key, part) in new { try set(path + [.key(key)], to: part) }
      for (key, _) in old where !new.contains(where: { $0.key.normalized == key.normalized }) {
        try remove(path + [.key(key)])
      }
    default:
      try apply([(entry.value, insertion(value).bytes(text.indentation(at: entry.start)))])
    }
  }

  /// Inserts a value into a list, creating the list if it is missing.
  package mutating func insert(_ value: JSON, at path: Path) throws {
    try insert(insertion(value), at: path)
  }

  /// Removes the entry at `path`, if there is one, and keeps the comments around it.
  package mutating func remove(_ path: Path) throws {
    // Duplicates of a key are removed too, or the next duplicate would take effect.
    repeat {
      guard let step = path.last, let parent = outline.find(path.dropLast()),
        let index = outline.index(of: step, in: parent)
      else { return }
      try apply(removal(of: index, in: parent))
    } while outline.find(path)?.key != nil
  }

  /// Moves an entry and its comments into a list. `destination` is a path in the document after the entry's removal.
  package mutating func move(_ path: Path, to destination: Path) throws {
    guard let entry = outline.find(path), let parent = outline.find(path.dropLast()) else {
      throw Self.absence(of: path)
    }
    let value = Array(bytes[entry.value])
    var mover = Insertion(bytes: { _ in value }, wantsOwnLine: true)
    let end = outline.comma(after: entry).map { $0 + 1 } ?? entry.value.upperBound
    if text.startsLine(entry.start), let lineEnd = text.endOfTrailingComments(from: end) {
      let earlier = parent.children.last { $0.start < entry.start }
      let floor = earlier.map { outline.comma(after: $0) ?? $0.value.upperBound } ?? parent.value.lowerBound
      let headings = commentLines(above: entry.start, after: floor)
      mover.leadingComments = headings.map { Array(bytes[text.endOfSpaces(from: $0)..<text.endOfLine(from: $0)]) }
      mover.trailingComment = Array(bytes[end..<lineEnd])
      let line = text.startOfLine(at: entry.start)
      try apply([((headings.first ?? line)..<line, []), (end..<lineEnd, [])])
    }
    try remove(path)
    try insert(mover, at: destination)
  }

  private mutating func change(_ old: [JSON], to new: [JSON], at path: Path) throws {
    let head = zip(old, new).prefix { $0.line == $1.line }.count
    let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix { $0.line == $1.line }.count
    let shared = min(old.count, new.count) - tail
    for index in head..<shared { try set(path + [.index(index)], to: new[index]) }
    for index in shared..<new.count - tail { try insert(new[index], at: path + [.index(index)]) }
    for _ in shared..<old.count - tail { try remove(path + [.index(shared)]) }
  }

  private func insertion(_ value: JSON, key: String? = nil) -> Insertion {
    Insertion(
      bytes: { [style] in
        Array(utf8: (key.map(style.key) ?? "") + style.text(of: value, indentation: $0))
      },
      wantsOwnLine: key == nil && !value.members.isEmpty)
  }

  private mutating func insert(_ insertion: Insertion, at path: Path) throws {
    if outline.find(path.dropLast()) == nil { try set(path.dropLast(), to: []) }
    guard case .index(let index) = path.last, let list = outline.find(path.dropLast()), outline.opener(of: list) == "[",
      (0...list.children.count).contains(index)
    else { throw Self.absence(of: path) }
    try insert(insertion, at: index, in: list)
  }

  private mutating func insert(_ insertion: Insertion, at index: Int, in parent: JSONOutline.Entry) throws {
    let siblings = parent.children
    let earlier = index > 0 ? siblings[index - 1] : nil
    let comma = earlier.flatMap(outline.comma)
    var place = comma.map { $0 + 1 } ?? earlier?.value.upperBound ?? interior(of: parent).lowerBound
    var splices: [Splice] = earlier != nil && comma == nil ? [(place..<place, Array(utf8: ","))] : []
    let closing = Array(utf8: index < siblings.count || comma != nil ? "," : "")
    let model = (earlier ?? siblings.first).map(\.start)
    let hasComments = !insertion.leadingComments.isEmpty || !insertion.trailingComment.isEmpty
    let outer = text.indentation(at: parent.start)
    var added: [UInt8]
    if hasComments || model.map(text.startsLine) ?? insertion.wantsOwnLine {
      let indentation = model.flatMap { text.startsLine($0) ? text.indentation(at: $0) : nil } ?? outer + style.step
      let newLine = Array(utf8: style.newLine(indentation))
      let lineEnd = text.endOfTrailingComments(from: place)
      place = lineEnd ?? place
      added = insertion.leadingComments.flatMap { newLine + $0 } + newLine + insertion.bytes(indentation)
      added += closing + insertion.trailingComment
      // What follows on the line must not become part of a comment.
      if lineEnd == nil, siblings.isEmpty || !insertion.trailingComment.isEmpty {
        added += Array(utf8: style.newLine(outer))
      }
    } else {
      let space = Array(utf8: " ")
      added = insertion.bytes(text.indentation(at: place)) + closing
      if earlier != nil {
        added = space + added
      } else if let first = siblings.first {
        place = first.start
        added += space
      } else if outline.opener(of: parent) == "{" {
        added = space + added + (interior(of: parent).isEmpty ? space : [])
      }
    }
    splices.append((place..<place, added))
    try apply(splices)
  }

  private func removal(of index: Int, in parent: JSONOutline.Entry) -> [Splice] {
    let entry = parent.children[index]
    let comma = outline.comma(after: entry)
    let inside = interior(of: parent)
    var splices: [Splice] = []
    var end = entry.value.upperBound
    if let comma, text.isBlank(end..<comma) {
      end = comma + 1
    } else if let comma {
      splices.append((comma..<comma + 1, []))
    } else if index > 0, let earlier = outline.comma(after: parent.children[index - 1]) {
      // Removing the last entry also removes the comma before it, because strict JSON allows no trailing comma.
      let isAlone = !text.startsLine(entry.start) || text[end..<text.endOfLine(from: end)].trimmed.first != "/"
      if isAlone, text.isBlank(earlier + 1..<entry.start) { return [(earlier..<end, [])] }
      splices.append((earlier..<earlier + 1, []))
    }
    if text.isBlank(inside.lowerBound..<entry.start), text.isBlank(end..<inside.upperBound) { return [(inside, [])] }
    guard text.endOfSpaces(from: end) == text.endOfLine(from: end) else {
      let isLast = text.endOfSpaces(from: end) == inside.upperBound
      return splices + [
        (isLast ? text.startOfSpaces(before: entry.start)..<end : entry.start..<text.endOfSpaces(from: end), [])
      ]
    }
    let stop = text.startsLine(entry.start) ? text.startOfNextLine(from: end) : end
    return splices + [(text.startOfSpaces(before: entry.start)..<stop, [])]
  }

  /// The start offsets of the `//` comment lines directly above `offset`.
  private func commentLines(above offset: Int, after floor: Int) -> [Int] {
    let end = text.startOfLine(at: offset)
    let starts = sequence(first: text.startOfNextLine(from: floor), next: text.startOfNextLine).prefix { $0 < end }
    return starts.reversed().prefix { start in
      let line = text[start..<text.endOfLine(from: start)].trimmed
      return line.hasPrefix("//") && !line.contains("*/")
    }.reversed()
  }

  private func interior(of entry: JSONOutline.Entry) -> Range<Int> {
    entry.value.lowerBound + 1..<entry.value.upperBound - 1
  }

  /// Applies the splices and parses the result. Splices at the same offset appear in the order given.
  private mutating func apply(_ splices: [Splice]) throws {
    var changed = bytes
    for splice in splices.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }).reversed() {
      changed.replaceSubrange(splice.range, with: splice.bytes)
    }
    outline = try JSONOutline(changed)
  }

  private static func absence(of path: Path) -> RetroBarError {
    RetroBarError("the document has no place for \(JSONPath(path))")
  }
}

extension [UInt8] {
  init(utf8 text: String) {
    self.init(text.utf8)
  }
}
