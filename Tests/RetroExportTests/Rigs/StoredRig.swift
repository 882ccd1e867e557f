import Foundation
import RetroExport
import Testing

/// One bar of a rig's JSON, read as the manual's "Rig format" says. A page is its index and a flip-book's origin.
struct StoredRig {
  typealias Item = RigItem<SIMD3<Int>>

  let keys: [String: Any]
  let zoom: Double
  /// The design length, before the zoom.
  let length: Int
  private let fonts: [[String: [Any]]]
  private let valueNames: [String]
  private var items: [Item] = []
  private var formulas: [RigFormula] = []
  private let thickness: Int

  init(_ root: [String: Any], bar name: String) throws {
    keys = try #require((root["bars"] as? [String: Any])?[name] as? [String: Any])
    fonts = root["fonts"] as? [[String: [Any]]] ?? []
    valueNames = ["value"] + (keys["values"] as? [String: Any] ?? [:]).keys.map { "values.\($0.lowercased())" }.sorted()
    zoom = number(keys["zoom"]) ?? 1
    let size = numbers(keys["size"]).map { [zoom] in Int($0 / zoom) }
    (length, thickness) = keys["vertical"] == nil ? (size[0], size[1]) : (size[1], size[0])
    formulas = (keys["formulas"] as? [[Any]] ?? []).map(formula)
    items = parse(keys["draw"])
  }

  /// Each is the page, the source, the target with its zoom, the opacity, the tint and the turn.
  func quads(with inputs: RigInputs, texts: [String: String] = [:]) -> [[Double]] {
    var player = RigPlayer<SIMD3<Int>>(formulas: formulas, isVertical: keys["vertical"] != nil, thickness: thickness)
    player.texts = texts
    return player.quads(of: items, with: inputs).map { quad in
      let page = SIMD3<Double>(quad.page ?? .zero)
      let rects = [quad.source + RigRect(page.y, page.z, 0, 0), quad.target * zoom]
      let looks = [quad.opacity, quad.tint.x, quad.tint.y, quad.tint.z, quad.turn.x, quad.turn.y]
      return [page.x] + rects.flatMap { [$0.x, $0.y, $0.z, $0.w] } + looks
    }
  }

  private func formula(_ entries: [Any]) -> RigFormula {
    let operands = entries.map { number($0) ?? 0 }
    switch entries[0] as? String {
    case "input":
      let name = entries[1] as? String ?? ""
      let others: [String: RigInput] = [
        "time": .time, "indeterminate": .indeterminate, "length": .length, "red": .color(0), "green": .color(1),
        "blue": .color(2),
      ]
      return .input(others[name] ?? .value(valueNames.firstIndex(of: name.lowercased()) ?? -1))
    case "+":
      let terms = stride(from: 2, to: entries.count, by: 2).map {
        RigFormula.Term(factor: operands[$0], operand: Int(operands[$0 + 1]))
      }
      return .sum(constant: operands[1], terms: terms)
    case "*": return .product(Int(operands[1]), Int(operands[2]))
    case "min": return .minimum(Int(operands[1]), Int(operands[2]))
    case "max": return .maximum(Int(operands[1]), Int(operands[2]))
    case "floor": return .floor(Int(operands[1]))
    default: return .table(Int(operands[1]), x: numbers(entries[2]), y: numbers(entries[3]))
    }
  }

  private func parse(_ list: Any?) -> [Item] { (list as? [Any] ?? []).map(item) }

  private func item(_ json: Any) -> Item {
    if let quad = quad(json) { return .quad(quad) }
    let keys = json as? [String: Any] ?? [:]
    if keys["label"] != nil { return .label(label(keys), baked: parse(keys["baked"])) }
    if let steps = keys["steps"] as? [Any] { return .choice(table(keys), steps: steps.map(parse)) }
    if let origins = keys["origins"] as? [Any] {
      return .flipBook(
        table(keys), frames: origins.map { $0 is NSNull ? nil : SIMD3(indices($0)) }, of: parse(keys["of"]))
    }
    if let beyond = (keys["beyond"] as? String).flatMap(RigSlideEnds.init) {
      return .slide(
        start: indices(keys["slide"])[0], end: indices(keys["slide"])[1], beyond: beyond, of: parse(keys["of"]))
    }
    let group = RigGroup(
      opacity: index(keys["opacity"]), tint: keys["tint"].map { SIMD3(indices($0)) },
      turn: keys["turn"].map { SIMD2(indices($0)) }, x: index(keys["x"]), y: index(keys["y"]))
    return .group(group, of: parse(keys["of"]))
  }

  private func quad(_ json: Any) -> RigQuad<SIMD3<Int>>? {
    guard case let entries = numbers(json), !entries.isEmpty else { return nil }
    return RigQuad(
      page: SIMD3(Int(entries[0]), 0, 0), source: RigRect(entries[1...4]), target: RigRect(entries[5...8]),
      opacity: entries.count > 9 ? entries[9] : 1,
      edges: entries.count > 10 ? SIMD2(entries[10...].map { Int($0) }) : nil)
  }

  private func table(_ keys: [String: Any]) -> RigTable {
    RigTable(formula: index(keys["by"]) ?? -1, at: numbers(keys["at"]))
  }

  private func label(_ keys: [String: Any]) -> RigLabel<SIMD3<Int>> {
    let pen = numbers(["x", "y", "align"].compactMap { keys[$0] })
    var label = RigLabel<SIMD3<Int>>(name: keys["label"] as? String, x: pen[0], y: pen[1], align: pen[2])
    for (character, entries) in fonts[index(keys["glyphs"]) ?? -1] {
      for scalar in character.unicodeScalars {
        label.glyphs[scalar] = RigGlyph(advance: number(entries[0]) ?? 0, quads: entries.dropFirst().map(quad))
      }
    }
    label.shift = index(keys["shift"])
    if let text = keys["text"] as? [String: Any] {
      (label.table, label.texts) = (table(text), text["strings"] as? [String] ?? [])
    }
    label.shrinking = (keys["shrink"] as? [String: Any]).map {
      .init(
        room: index($0["room"]) ?? -1, steps: index($0["steps"]) ?? 0, middle: number($0["middle"]) ?? 0,
        gap: number($0["gap"]) ?? 0)
    }
    return label
  }
}

private func number(_ json: Any?) -> Double? { (json as? NSNumber)?.doubleValue }
private func index(_ json: Any?) -> Int? { number(json).map { Int($0) } }
private func indices(_ json: Any?) -> [Int] { numbers(json).map { Int($0) } }
func numbers(_ json: Any?) -> [Double] { (json as? [Any] ?? []).compactMap(number) }
