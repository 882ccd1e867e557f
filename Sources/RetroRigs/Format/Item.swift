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
    return opacity == 1 ? items : [.group(RigGroup(opacity: index(of: opacity)), of: items)]
  }

  func moving(_ items: [Item], x: Formula = 0, y: Formula = 0) -> [Item] {
    guard x != 0 || y != 0, !items.isEmpty else { return items }
    return [.group(RigGroup(x: x == 0 ? nil : index(of: x), y: y == 0 ? nil : index(of: y)), of: items)]
  }

  /// Returns items that a player turns. Their quads must not stretch.
  func turning(_ items: [Item], by turn: SliceModel.Turn) -> [Item] {
    let turns: Formula = turn.degrees.times(1 / 360)
    let group: RigGroup = RigGroup(
      turn: SIMD2(index(of: turns.plus(0.25).sineOfTurns), index(of: turns.sineOfTurns)), x: index(of: turn.x),
      y: index(of: turn.y))
    return items.isEmpty ? [] : [.group(group, of: moving(items.withClearBorders, x: 0 - turn.x, y: 0 - turn.y))]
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
      case .group(_, let items): items.labelNames
      case .label(let label, _): label.name.map { [$0] } ?? []
      }
    }
  }

  /// The items with a clear pixel round each quad. An engine does not smooth the edges of a turned quad, but it does
  /// filter its picture.
  fileprivate var withClearBorders: [Item] {
    map { item in
      switch item {
      case .quad(var quad):
        guard let piece = quad.page else { return item }
        var bordered: Picture = Picture(width: Int(quad.source.z) + 2, height: Int(quad.source.w) + 2)
        let inside: RigRect = RigRect(1, 1, quad.source.z, quad.source.w)
        bordered.paint(RigQuad(page: piece, source: quad.source, target: inside), from: piece.picture, isSmooth: false)
        quad.page = Piece(bordered)
        quad.source = RigRect(bordered.bounds)
        quad.target += RigRect(-1, -1, 2, 2)
        return .quad(quad)
      case .choice(let table, let steps): return .choice(table, steps: steps.map(\.withClearBorders))
      case .group(let group, let items): return .group(group, of: items.withClearBorders)
      case .flipBook, .slide, .label: return item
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
      case .group(_, let items), .slide(_, _, _, let items): items.pieces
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
