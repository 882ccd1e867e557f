import RetroPlatform
import RetroSupport

extension JSONOutline {
  /// The first character of an entry's value, such as its opening bracket or quote.
  func opener(of entry: Entry) -> Unicode.Scalar? { text.byte(at: entry.value.lowerBound).map(Unicode.Scalar.init) }

  /// The index of the child of `parent` that `step` selects. Keys match case-insensitively, as they do in a scene.
  func index(of step: JSONPath.Step, in parent: Entry) -> Int? {
    switch step {
    case .key(let key): parent.children.firstIndex { name(of: $0)?.normalized == key.normalized }
    case .index(let index): opener(of: parent) == "[" && parent.children.indices.contains(index) ? index : nil
    }
  }

  package func find(_ path: [JSONPath.Step]) -> Entry? {
    path.reduce(root) { (parent: Entry?, step: JSONPath.Step) in
      parent.flatMap { parent in index(of: step, in: parent).map { parent.children[$0] } }
    }
  }

  /// Decodes an entry, preserving the order of its keys. A number or a string that cannot be decoded becomes null.
  package func value(of entry: Entry) -> JSON {
    switch opener(of: entry) {
    case "[":
      return .array(entry.children.map(value))
    case "{":
      var seen: Set<String> = []
      return .object(entry.children.map { (name(of: $0) ?? "", value(of: $0)) }.filter { seen.insert($0.0).inserted })
    case "\"", "'":
      return decoded(String.self, from: entry).map(JSON.string) ?? .null
    case "t", "f":
      return .boolean(opener(of: entry) == "t")
    default:
      return decoded(Double.self, from: entry).map(JSON.number) ?? .null
    }
  }

  /// The line on which each object starts, keyed by the object's path in lower case.
  var linesOfObjects: JSON {
    var lines: JSON.Members = []
    var line = 1
    var counted = text.start
    func visit(_ entry: Entry, at path: JSONPath) {
      if opener(of: entry) == "{" {
        line += (counted..<entry.start).count(where: text.completesLineEnd)
        counted = entry.start
        lines.append((path.description.lowercased(), .integer(line)))
      }
      for (index, child) in entry.children.enumerated() where !child.children.isEmpty {
        visit(child, at: path.appending(name(of: child).map { .key($0) } ?? .index(index)))
      }
    }
    visit(root, at: JSONPath())
    return .object(lines)
  }

  private func decoded<Value: Decodable>(_ type: Value.Type, from entry: Entry) -> Value? {
    try? JSONDecoder.json5.decode([Value].self, from: Data("[\(text[entry.value])]".utf8)).first
  }
}
