import RetroEditor
import RetroExport

/// In a document that reads, each entry can be set, removed, added to and moved, and the text then says what was meant.
func editDocument(_ bytes: [UInt8]) {
  let text = SourceText(bytes)
  let shown = text.string.unicodeScalars.split(separator: "\r\n".unicodeScalars, omittingEmptySubsequences: false)
    .map { $0.map { $0 == "\r" ? "\n" : String($0) }.joined() }.joined(separator: "\n")
  precondition(text.retyped(as: shown) == bytes, "typing nothing changed something")
  guard let outline = try? JSONOutline(bytes) else { return }
  for path in paths(in: outline.root, of: outline).prefix(12) { edit(path, in: outline) }
}

private func paths(in entry: JSONOutline.Entry, of outline: JSONOutline) -> [DocumentText.Path] {
  entry.children.enumerated().flatMap { index, child -> [DocumentText.Path] in
    guard let step: JSONPath.Step = child.key == nil ? .index(index) : outline.name(of: child).map({ .key($0) }) else {
      return []
    }
    return [[step]] + paths(in: child, of: outline).map { [step] + $0 }
  }
}

private func edit(_ path: DocumentText.Path, in outline: JSONOutline) {
  // Of two keys that are spelt alike, only the first can be reached.
  guard let entry = outline.find(path), let parent = outline.find(path.dropLast()) else { return }
  let bytes = outline.text.bytes
  func edited(_ change: (inout DocumentText) throws -> Void) -> JSONOutline {
    do {
      var document = try DocumentText(bytes)
      try change(&document)
      return try JSONOutline(document.bytes)
    } catch {
      preconditionFailure("an edit at \(JSONPath(path)) failed: \(error)")
    }
  }
  func items(in document: JSONOutline) -> [String]? {
    document.find(path.dropLast())?.children.map { document.value(of: $0).line }
  }

  let set = edited { try $0.set(path, to: 7) }
  precondition(set.find(path).map { set.value(of: $0).line } == "7")
  precondition(set.text.bytes.starts(with: bytes[..<entry.value.lowerBound]))
  precondition(set.text.bytes.reversed().starts(with: bytes[entry.value.upperBound...].reversed()))

  let removed = edited { try $0.remove(path) }
  guard case .index(let index) = path.last else { return precondition(removed.find(path) == nil) }
  var others = parent.children.map { outline.value(of: $0).line }
  let own = others.remove(at: index)
  precondition(items(in: removed) == others)
  precondition(items(in: edited { try $0.move(path, to: path.dropLast() + [.index(0)]) }) == [own] + others)
  precondition(items(in: edited { try $0.insert(7, at: path) }) == others[..<index] + ["7", own] + others[index...])
}
