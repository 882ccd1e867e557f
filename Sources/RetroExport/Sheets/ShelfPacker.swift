import RetroProgressBar

/// Packs cells of different sizes into pages, by shelf packing.
///
/// A page is a stack of shelves, so that it can be drawn and compressed band by band. A shelf's height is a small
/// multiple of its tallest cell's, and shorter cells fill the remaining space.
struct ShelfPacker {
  /// The unplaced cells of one size. The width and the height include the gap between cells.
  private struct Pile {
    let width: Int, height: Int
    var numbers: ArraySlice<Int>
  }

  private struct Plan {
    var piles: [Pile]
    /// For each shelf, runs of cells that fill a rectangle.
    var shelves: [[(cells: Pile, area: PixelRect)]] = []
    var width: Int = 0, height: Int = 0
  }

  private let options: SheetOptions
  private let spacing: SheetSpacing

  init(_ entries: [SheetEntry], options: SheetOptions) throws {
    guard options.format.arrangement != .bareStrip else {
      throw RetroBarError("a filmstrip holds one scene; write one for each, or choose another format")
    }
    guard options.columns == nil else {
      throw RetroBarError(
        "several scenes are packed, not laid in columns; leave out \(Setting.named("columns", flag: "--columns"))")
    }
    self.options = options
    spacing = try SheetSpacing(options)
    for entry in entries {
      let (width, height) = try entry.scene.pixelSize()
      guard case let needed = max(width, height) + 2 * spacing.extrusion, needed > spacing.side else { continue }
      throw RetroBarError(
        "a cell of \(entry.name.quoted) needs \(needed) pixels, past the page size of \(spacing.side); "
          + spacing.advice(needing: needed, or: "make the bar smaller"))
    }
  }

  func pages(holding groups: [(size: (width: Int, height: Int), numbers: Range<Int>)]) throws -> [PageLayout] {
    var piles = Dictionary(grouping: groups) { [$0.size.height + spacing.gap, $0.size.width + spacing.gap] }
      .map { Pile(width: $0[1], height: $0[0], numbers: $1.flatMap(\.numbers)[...]) }
      .filter { !$0.numbers.isEmpty }.sorted { ($0.height, $0.width) > ($1.height, $1.width) }
    var pages: [PageLayout] = []
    while !piles.isEmpty {
      let plan = bestPlan(for: piles)
      guard plan.piles.isEmpty || options.format.allowsSeveralPages else {
        throw RetroBarError(
          "the \(options.format.name) format has one page, and these frames do not fit one of \(spacing.side) pixels; "
            + "raise \(Setting.maximumSize), use fewer or smaller frames, or use \(Setting.jsonFormat)")
      }
      pages.append(try layout(of: plan))
      piles = plan.piles
    }
    return pages
  }

  /// Tries several page widths. Of the plans that fit every cell, returns the squarest within 2% of the smallest area.
  /// If none fits, returns a full page.
  private func bestPlan(for piles: [Pile]) -> Plan {
    let room = spacing.side + spacing.padding
    let area = piles.reduce(0) { $0 + $1.width * $1.height * $1.numbers.count }
    guard area <= room * room else { return plan(for: piles, width: room, stacking: 1) }
    let widest = piles.map(\.width).max() ?? 1
    let square = Double(area).squareRoot()
    let steps = piles.count > 50 ? 6 : 60
    let widths = (0...steps).map { Int(square * (0.5 + 2 * Double($0) / Double(steps))) } + [widest, 2 * widest, room]
    // For a small page it is affordable to try more orders and taller shelves.
    let isSmall = area <= 1 << 20 && piles.count <= 20
    let stackings = isSmall ? [1, 2, 3, 4, 6, 9] : [1, 2]
    let orders = isSmall ? [piles, piles.sorted { $0.width > $1.width }] : [piles]
    let plans = Set(
      widths.map { (spacing.rounded(max($0 - spacing.padding, 1)) + spacing.padding).clamped(to: widest...room) }
    ).sorted()
      .flatMap { width in orders.flatMap { order in stackings.map { plan(for: order, width: width, stacking: $0) } } }
      .filter(\.piles.isEmpty)
    func sides(_ plan: Plan) -> [Int] {
      [plan.width, plan.height].map { spacing.rounded($0 - spacing.padding) }.sorted()
    }
    let least = plans.map { sides($0).reduce(1, *) }.min() ?? 0
    return plans.filter { sides($0).reduce(100, *) <= least * 102 }.min { sides($0)[1] < sides($1)[1] }
      ?? plan(for: piles, width: room, stacking: 1)
  }

  private func plan(for piles: [Pile], width: Int, stacking: Int) -> Plan {
    var plan = Plan(piles: piles)
    while case let left = spacing.side + spacing.padding - plan.height,
      let leader = plan.piles.first(where: { $0.height <= left })
    {
      var free = [
        PixelRect(x: 0, y: plan.height, width: width, height: leader.height * min(stacking, left / leader.height))
      ]
      plan.shelves.append([])
      while let space = free.popLast() { free += place(in: space, on: &plan) }
    }
    return plan
  }

  /// Places a block of cells from the first pile that fits in the corner of `space`, and returns the remaining spaces.
  private func place(in space: PixelRect, on plan: inout Plan) -> [PixelRect] {
    guard let index = plan.piles.firstIndex(where: { $0.width <= space.width && $0.height <= space.height }) else {
      return []
    }
    var pile = plan.piles[index]
    let rows = min(space.height / pile.height, pile.numbers.count)
    let columns = min(space.width / pile.width, pile.numbers.count / rows)
    plan.piles[index].numbers = pile.numbers.dropFirst(rows * columns)
    pile.numbers = pile.numbers.prefix(rows * columns)
    if plan.piles[index].numbers.isEmpty { plan.piles.remove(at: index) }
    let block = PixelRect(x: space.x, y: space.y, width: columns * pile.width, height: rows * pile.height)
    plan.shelves[plan.shelves.count - 1].append((pile, block))
    plan.width = max(plan.width, block.maxX)
    plan.height = max(plan.height, block.maxY)
    // Choose the guillotine cut that keeps the larger remaining space whole.
    let cutsDown = (space.width - block.width) * space.height >= space.width * (space.height - block.height)
    return [
      PixelRect(left: block.x, top: block.maxY, right: cutsDown ? block.maxX : space.maxX, bottom: space.maxY),
      PixelRect(left: block.maxX, top: block.y, right: space.maxX, bottom: cutsDown ? space.maxY : block.maxY),
    ].filter { !$0.isEmpty }.sorted { $0.area > $1.area }
  }

  private func layout(of plan: Plan) throws -> PageLayout {
    let width = spacing.rounded(plan.width - spacing.padding)
    let height = spacing.rounded(plan.height - spacing.padding)
    try PageLayout.checkSize(width: width, height: height)
    var cells: [(number: Int, rect: PixelRect)] = []
    var rowStarts: [Int] = []
    for shelf in plan.shelves {
      rowStarts.append(cells.count)
      for (pile, area) in shelf {
        let columns = area.width / pile.width
        let inset = spacing.extrusion
        for (index, number) in pile.numbers.enumerated() {
          let x = area.x + index % columns * pile.width
          let y = area.y + index / columns * pile.height
          cells.append(
            (
              number,
              PixelRect(x: x + inset, y: y + inset, width: pile.width - spacing.gap, height: pile.height - spacing.gap)
            ))
        }
      }
    }
    return PageLayout(width: width, height: height, cells: cells, rowStarts: rowStarts)
  }
}
