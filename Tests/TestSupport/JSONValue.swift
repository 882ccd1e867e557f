import Foundation

/// JSON as Foundation reads it, so that tests do not judge our output with our own code.
@dynamicMemberLookup
struct JSONValue: Decodable, Sendable {
  private(set) var number: Double?
  private(set) var string: String?
  private(set) var boolean: Bool?
  private(set) var items: [JSONValue] = []
  private(set) var members: [String: JSONValue] = [:]

  private init() {}

  init(parsing text: String) throws {
    let decoder = JSONDecoder()
    decoder.allowsJSON5 = true
    self = try decoder.decode(JSONValue.self, from: Data(text.utf8))
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    number = try? container.decode(Double.self)
    string = try? container.decode(String.self)
    boolean = try? container.decode(Bool.self)
    items = (try? container.decode([JSONValue].self)) ?? []
    members = (try? container.decode([String: JSONValue].self)) ?? [:]
  }

  var integer: Int { number.map { Int($0) } ?? -1 }

  subscript(dynamicMember key: String) -> JSONValue { self[key] }

  subscript(key: String) -> JSONValue { members[key] ?? JSONValue() }

  subscript(index: Int) -> JSONValue { items.indices.contains(index) ? items[index] : JSONValue() }
}
