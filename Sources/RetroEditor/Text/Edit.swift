import RetroSupport

/// One structured edit that the page requests.
struct Edit: Decodable {
  enum Action: String, Decodable {
    case set, insert, remove, move
  }

  /// One component of a path: an object key or a list index.
  struct Step: Decodable {
    let step: JSONPath.Step

    init(from decoder: any Decoder) throws {
      let container = try decoder.singleValueContainer()
      step = try (try? container.decode(Int.self)).map { .index($0) } ?? .key(container.decode(String.self))
    }
  }

  let action: Action
  let path: [Step]
  /// The value as JSON text, which preserves the order of its keys.
  let value: String?
  let destination: [Step]?

  func apply(to document: inout DocumentText) throws {
    let steps = path.map(\.step)
    guard steps.count <= 4 * Limits.depth else { throw RetroBarError("the path is deeper than any in a scene") }
    switch action {
    case .set: try document.set(steps, to: parsedValue())
    case .insert: try document.insert(parsedValue(), at: steps)
    case .remove: try document.remove(steps)
    case .move: try document.move(steps, to: (destination ?? []).prefix(4 * Limits.depth).map(\.step))
    }
  }

  private func parsedValue() throws -> JSON {
    let outline = try JSONOutline(Array((value ?? "").utf8))
    return outline.value(of: outline.root)
  }
}
