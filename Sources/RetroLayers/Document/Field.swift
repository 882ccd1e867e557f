import RetroPlatform

/// One JSON value in a scene document, with its path for use in messages.
struct Field {
  private struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  private let decoder: any Decoder
  let path: JSONPath
  let document: Document

  init(_ decoder: any Decoder, path: JSONPath = JSONPath(), document: Document) {
    self.decoder = decoder
    self.path = path
    self.document = document
  }

  var isNull: Bool { (try? decoder.singleValueContainer().decodeNil()) ?? false }
  var number: Double? { try? decoder.singleValueContainer().decode(Double.self) }
  var string: String? { try? decoder.singleValueContainer().decode(String.self) }
  var boolean: Bool? { try? decoder.singleValueContainer().decode(Bool.self) }
  var isArray: Bool { (try? decoder.unkeyedContainer()) != nil }
  var isObject: Bool { (try? decoder.container(keyedBy: Key.self)) != nil }

  func items<Item>(limit: Int, expected: String, _ read: (Field) throws -> Item) throws -> [Item] {
    guard var container = try? decoder.unkeyedContainer() else { throw mismatch(expected) }
    guard container.count ?? 0 <= limit else { throw error("the list is past the limit of \(limit) entries") }
    var items: [Item] = []
    while !container.isAtEnd {
      let item = try Field(container.superDecoder(), path: path.appending(.index(items.count)), document: document)
      items.append(try read(item))
    }
    return items
  }

  /// The members of an object, sorted so that the first error is always the same one.
  func members() throws -> [(key: String, field: Field)] {
    guard let container = try? decoder.container(keyedBy: Key.self) else { throw mismatch("an object") }
    let keys = container.allKeys
    guard keys.count <= Limits.layers else { throw error("the object is past the limit of \(Limits.layers) keys") }
    var spellings: [String: String] = [:]
    return try keys.sorted { $0.stringValue < $1.stringValue }.map { key in
      let name = key.stringValue
      let field = try Field(container.superDecoder(forKey: key), path: path.appending(.key(name)), document: document)
      if let other = spellings.updateValue(name, forKey: name.normalized) {
        throw field.error("\(other.quoted) and \(name.quoted) are the same key; keep one of them")
      }
      return (name, field)
    }
  }

  /// Reads a file path relative to the document's folder, and records the file so that no export overwrites it.
  func file() throws -> String {
    let name: String = try Codec<String>.text("a path in quotes").read(self)
    let file: FilePath = document.folder.appending(document.substitutes[name] ?? name)
    document.origin.files.append(file.absolute.string)
    return file.string
  }

  func error(_ message: String) -> RetroBarError {
    RetroBarError(path.steps.isEmpty ? message : "\(document.place(of: path)): \(message)")
  }

  func warn(_ message: String) {
    document.warn("\(document.place(of: path)): \(message)")
  }

  func mismatch(_ expected: String) -> RetroBarError {
    let found: String? =
      string.map { "the text \($0.quoted)" } ?? number.map { "the number \($0.plain)" } ?? boolean.map(String.init)
    let shape: String = isNull ? "null" : isArray ? "a list" : isObject ? "an object" : unreadable
    return error("expected \(expected), found \(found ?? shape)")
  }

  /// Describes, for a message, a value that looks well formed but that the decoder rejects.
  private var unreadable: String {
    guard let outline = document.outline, let entry = outline.entry(at: path) else { return "something unreadable" }
    let written: String = outline.text[entry.value]
    guard written.hasPrefix("\"") || written.hasPrefix("'") else { return "a number that is too large or malformed" }
    if written.contains("\u{FFFD}") { return "text that is not valid UTF-8" }
    let hasNull: Bool = ["\\u0000", "\\x00", "\\0", "\0"].contains { written.firstRange(of: $0) != nil }
    return hasNull
      ? "text with the character U+0000, which is not allowed" : "text with an invalid escape or control character"
  }

  /// Runs `body`, and prefixes any error with this field's location.
  func locating<Result>(_ body: () throws -> Result) throws -> Result {
    path.steps.isEmpty ? try body() : try reportingErrors(in: document.place(of: path), body)
  }
}

extension [(key: String, field: Field)] {
  /// The value of the member with this key, in any letter case.
  subscript(key key: String) -> Field? { first { $0.key.normalized == key.lowercased() }?.field }

  /// Removes the member with this key, in any letter case, and returns its value.
  mutating func take(_ key: String) -> Field? {
    let wanted: String = key.lowercased()
    return firstIndex { $0.key.normalized == wanted }.map { remove(at: $0).field }
  }
}
