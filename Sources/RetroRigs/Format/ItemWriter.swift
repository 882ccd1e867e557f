import RetroProgressBar

/// Where a piece lies in the atlas.
package struct Place: Sendable {
  let page: Int
  let x: Int
  let y: Int

  package init(page: Int, x: Int, y: Int) {
    self.page = page
    self.x = x
    self.y = y
  }
}

/// Writes items as JSON, with only those formulas that they use.
struct ItemWriter {
  private let places: [Piece: Place]
  private let source: [RigFormula]
  private let valueNames: [String]
  private(set) var fonts: [JSON]
  private(set) var formulas: [JSON] = []
  private(set) var hasTints: Bool = false
  private(set) var hasTurns: Bool = false
  private var newIndices: [Int: Int] = [:]
  private var fontIndices: [String: Int]

  init(places: [Piece: Place], source: [RigFormula], valueNames: [String], fonts: [JSON]) {
    self.places = places
    self.source = source
    self.valueNames = valueNames
    self.fonts = fonts
    fontIndices = Dictionary(uniqueKeysWithValues: zip(fonts.map(\.line), fonts.indices))
  }

  mutating func json(_ items: [Item]) -> JSON { .array(items.map { json($0) }) }

  /// Returns the index that a formula has in the file, after writing it and its operands.
  mutating func reference(to index: Int) -> JSON {
    if let known = newIndices[index] { return .integer(known) }
    let entries: [JSON] =
      switch source[index] {
      case .input(let input): ["input", .string(input.name(among: valueNames))]
      case .sum(let constant, let terms):
        ["+", .number(constant)] + terms.flatMap { [.number($0.factor), reference(to: $0.operand)] }
      case .product(let first, let second): ["*", reference(to: first), reference(to: second)]
      case .minimum(let first, let second): ["min", reference(to: first), reference(to: second)]
      case .maximum(let first, let second): ["max", reference(to: first), reference(to: second)]
      case .floor(let operand): ["floor", reference(to: operand)]
      case .table(let operand, let x, let y): ["table", reference(to: operand), numbers(x), numbers(y)]
      }
    newIndices[index] = formulas.count
    formulas.append(.array(entries))
    return .integer(formulas.count - 1)
  }

  private mutating func json(_ item: Item) -> JSON {
    switch item {
    case .quad(let quad):
      return json(quad)
    case .choice(let table, let steps):
      return json(table).adding(["steps": .array(steps.map { json($0) })])
    case .flipBook(let table, let frames, let items):
      let origins: [JSON] = frames.map { frame in
        frame.flatMap { places[$0] }.map { .array([$0.page, $0.x, $0.y].map(JSON.integer)) } ?? .null
      }
      return json(table).adding(["origins": .array(origins), "of": json(items)])
    case .group(let group, let items):
      var members: JSON.Members = [("opacity", group.opacity), ("x", group.x), ("y", group.y)].compactMap {
        key, index in
        index.map { (key, reference(to: $0)) }
      }
      if let tint = group.tint { members.append(("tint", .array([tint.x, tint.y, tint.z].map { reference(to: $0) }))) }
      if let turn = group.turn { members.append(("turn", [reference(to: turn.x), reference(to: turn.y)])) }
      hasTints = hasTints || group.tint != nil
      hasTurns = hasTurns || group.turn != nil
      return .object(members + [("of", json(items))])
    case .slide(let start, let end, let beyond, let items):
      return [
        "slide": [reference(to: start), reference(to: end)], "beyond": .string(beyond.rawValue), "of": json(items),
      ]
    case .label(let label, let baked):
      return json(label, baked: baked)
    }
  }

  private mutating func json(_ label: RigLabel<Piece>, baked: [Item]) -> JSON {
    let font: JSON = .object(
      label.glyphs.sorted { $0.key < $1.key }.map { scalar, glyph in
        (String(scalar), .array([.number(glyph.advance)] + glyph.quads.map { $0.map { json($0) } ?? .null }))
      })
    let fontIndex: Int = fontIndices[font.line] ?? fonts.count
    if fontIndices.updateValue(fontIndex, forKey: font.line) == nil { fonts.append(font) }
    var members: JSON.Members = [
      ("label", label.name.map(JSON.string) ?? .null), ("baked", json(baked)), ("x", .number(label.x)),
      ("y", .number(label.y)),
      ("align", .number(label.align)), ("glyphs", .integer(fontIndex)),
    ]
    if let shift = label.shift { members.append(("shift", reference(to: shift))) }
    if let shrinking = label.shrinking {
      members.append(
        (
          "shrink",
          [
            "room": reference(to: shrinking.room), "steps": .integer(shrinking.steps),
            "middle": .number(shrinking.middle), "gap": .number(shrinking.gap),
          ]
        ))
    }
    if let table = label.table { members.append(("text", json(table).adding(["strings": .strings(label.texts)]))) }
    return .object(members)
  }

  private mutating func json(_ quad: RigQuad<Piece>) -> JSON {
    let place: Place = quad.page.flatMap { places[$0] } ?? Place(page: 0, x: 0, y: 0)
    let source: RigRect = quad.source + RigRect(Double(place.x), Double(place.y), 0, 0)
    var entries: [JSON] =
      [.integer(place.page)] + [source, quad.target].flatMap { rect in rect.indices.map { JSON.number(rect[$0]) } }
    if quad.opacity < 1 || quad.edges != nil { entries.append(.number(quad.opacity)) }
    if let edges = quad.edges { entries += [reference(to: edges.x), reference(to: edges.y)] }
    return .array(entries)
  }

  private mutating func json(_ table: RigTable) -> JSON {
    ["by": reference(to: table.formula), "at": numbers(table.at)]
  }

  private func numbers(_ list: [Double]) -> JSON { .array(list.map(JSON.number)) }
}

extension RigInput {
  func name(among valueNames: [String]) -> String {
    switch self {
    case .value(let index): index == 0 ? "value" : "values.\(valueNames[index])"
    case .time: "time"
    case .indeterminate: "indeterminate"
    case .length: "length"
    case .color(let channel): ["red", "green", "blue"][channel]
    }
  }
}
