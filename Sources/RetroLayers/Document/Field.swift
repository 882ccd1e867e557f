import RetroPlatform

/// One value of a scene document, with the path that messages name it by.
struct Field {
  /// What all the fields of one document share.
  final class Document {
    let registry: LayerRegistry
    let folder: FilePath
    var images: [String: ImageSource] = [:]
    var fonts: [String: Font.File] = [:]
    /// The uses of names from `values`, which can be checked only once all is read.
    var valueNames: [(name: String, path: String)] = []
    var isReadingStop: Bool = false
    var layerCount: Int = 0
    var layerDepth: Int = 0

    init(registry: LayerRegistry, folder: FilePath) {
      self.registry = registry
      self.folder = folder
    }
  }

  private struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  private let decoder: any Decoder
  let path: String
  let document: Document

  init(_ decoder: any Decoder, path: String = "", document: Document) {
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
      items.append(try read(Field(container.superDecoder(), path: "\(path)[\(items.count)]", document: document)))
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
      if let other = spellings.updateValue(name, forKey: name.folded) {
        throw error("\(other.quoted) and \(name.quoted) are the same key; keep one of them")
      }
      let step = String(name.quoted.dropFirst().dropLast())
      return (
        name,
        Field(
          try container.superDecoder(forKey: key), path: path.isEmpty ? step : "\(path).\(step)", document: document)
      )
    }
  }

  /// A path in quotes, from the document's folder.
  func file() throws -> String {
    document.folder.appending(try Codec<String>.text("a path in quotes").read(self)).string
  }

  func error(_ message: String) -> RetroBarError {
    RetroBarError(path.isEmpty ? message : "\(path): \(message)")
  }

  func mismatch(_ expected: String) -> RetroBarError {
    let found: String? =
      string.map { "the text \($0.quoted)" } ?? number.map { "the number \($0.plain)" } ?? boolean.map(String.init)
    let shape =
      isNull
      ? "null"
      : isArray ? "a list" : isObject ? "an object" : "a number that is too large, or text that is not valid UTF-8"
    return error("expected \(expected), found \(found ?? shape)")
  }

  /// Runs `body`, and puts this field's path in front of its error.
  func locating<Result>(_ body: () throws -> Result) throws -> Result {
    path.isEmpty ? try body() : try reportingErrors(in: path, body)
  }
}

extension [(key: String, field: Field)] {
  /// Removes the member with this key, in any letter case, and returns its value.
  mutating func take(_ key: String) -> Field? {
    firstIndex { $0.key.folded == key.lowercased() }.map { remove(at: $0).field }
  }
}
