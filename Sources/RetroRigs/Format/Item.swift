import RetroProgressBar

/// An item whose quads draw from pieces, which have no place in an atlas yet.
typealias Item = RigItem<Piece>

/// The formulas of one bar. Items refer to them by index.
final class FormulaStore {
  private(set) var list: FormulaList = FormulaList()

  func index(of formula: Formula) -> Int { list.add(formula) }

  /// Returns the items with an opacity, unless that is always 1.
  func fading(_ items: [Item], by opacity: Formula) -> [Item] {
    guard opacity != 0, !items.isEmpty else { return [] }
    return opacity == 1 ? items : [.group(opacity: index(of: opacity), of: items)]
  }

  func moving(_ items: [Item], x: Formula = 0, y: Formula = 0) -> [Item] {
    guard x != 0 || y != 0, !items.isEmpty else { return items }
    return [.group(x: x == 0 ? nil : index(of: x), y: y == 0 ? nil : index(of: y), of: items)]
  }

  /// Returns a choice among steps, without the steps that change nothing.
  func choosing(by formula: Formula, among steps: [Step<[Item]>]) -> [Item] {
    let merged: [Step<[Item]>] = steps.reduce(into: []) { if $0.last?.content != $1.content { $0.append($1) } }
    guard merged.count > 1 else { return merged.first?.content ?? [] }
    return [.choice(RigTable(formula: index(of: formula), at: merged.map(\.at)), steps: merged.map(\.content))]
  }
}

extension [Item] {
  /// The names of the labels that a host can give a text.
  var labelNames: [String] {
    flatMap { item -> [String] in
      switch item {
      case .quad, .flipBook, .slide: []
      case .choice(_, let steps): steps.flatMap(\.labelNames)
      case .group(_, _, _, _, let items): items.labelNames
      case .label(let label, _): label.name.map { [$0] } ?? []
      }
    }
  }
  /// The pieces that the items draw from, in order and with repeats.
  var pieces: [Piece] {
    flatMap { item -> [Piece] in
      switch item {
      case .quad(let quad): quad.page.map { [$0] } ?? []
      case .choice(_, let steps): steps.flatMap(\.pieces)
      case .flipBook(_, let frames, _): frames.compactMap(\.self)
      case .group(_, _, _, _, let items), .slide(_, _, _, let items): items.pieces
      case .label(let label, let baked):
        label.glyphs.sorted { $0.key < $1.key }.flatMap { $0.value.quads.compactMap { $0?.page } } + baked.pieces
      }
    }
  }
}

extension RigRect {
  init(_ rect: PixelRect) {
    self.init(Double(rect.x), Double(rect.y), Double(rect.width), Double(rect.height))
  }
}
