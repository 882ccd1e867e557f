import RetroProgressBar

/// Lays out cells of one size in a grid, on one or more pages.
struct SheetGrid {
  /// Whether every frame has its own cell in a single column or row.
  let isStrip: Bool
  private let cell: (width: Int, height: Int)
  private let options: SheetOptions
  private let spacing: SheetSpacing
  private var columns: Int?
  private var room: (columns: Int, rows: Int) = (0, 0)

  init(cell: (width: Int, height: Int), frames: FrameSequence, options: SheetOptions) throws {
    let isBare = options.format.arrangement == .bareStrip
    self.cell = cell
    self.options = options
    spacing = try SheetSpacing(options)
    try Double(options.columns ?? 1).checked(in: 1...Double(Limits.frames), as: "the number of columns")
    let side = spacing.side
    let length = spacing.side + spacing.padding
    room = (length / (cell.width + spacing.gap), length / (cell.height + spacing.gap))
    var isAnimation = true
    if case .values = frames.kind { isAnimation = false }
    isStrip =
      isBare
      || options.format.arrangement == .stripIfItFits && isAnimation && options.columns == nil
        && frames.count <= room.rows
    columns = (options.columns ?? (isStrip ? 1 : nil)).map { min($0, frames.count) }
    guard room.columns >= columns ?? 1, room.rows >= 1 else {
      let needed = max(span(of: columns ?? 1, cell.width), span(of: 1, cell.height))
      throw RetroBarError(
        "\(columns ?? 1 > 1 ? "a row of \(columns ?? 1) cells" : "one cell") needs \(needed) pixels, past the page size of \(side); "
          + spacing.advice(needing: needed, or: columns ?? 1 > 1 ? "use fewer columns" : "make the bar smaller"))
    }
    if isStrip { try checkRoom(forCells: frames.count, ofFrames: frames.count) }
    // This check assumes that no frames share a cell, so that an oversized page is rejected before any rendering.
    if side > Limits.pageSide { _ = try page(holding: min(frames.count, cellsInPage)) }
  }

  var isBare: Bool { options.format.arrangement == .bareStrip && columns == 1 }

  private var cellsInPage: Int { (columns ?? room.columns) * room.rows }

  /// Throws if the cells need several pages but the layout or the format allows only one.
  func checkRoom(forCells count: Int, ofFrames frames: Int) throws {
    guard count > cellsInPage else { return }
    let side = spacing.side
    if columns == 1 || isStrip {
      let needed = span(of: (frames + (columns ?? 1) - 1) / (columns ?? 1), cell.height)
      throw RetroBarError(
        "a strip of \(frames) frames is up to \(needed) pixels long, past the page size of \(side); "
          + spacing.advice(needing: needed, or: "use fewer frames or a grid"))
    }
    guard options.format.allowsSeveralPages else {
      throw RetroBarError(
        "the \(options.format.name) format has one page, and a page of \(side) pixels holds only "
          + "\(cellsInPage) of these frames; raise \(Setting.maximumSize), use fewer or smaller frames, or use \(Setting.jsonFormat)"
      )
    }
  }

  func pages(holding count: Int) throws -> [PageLayout] {
    try stride(from: 0, to: count, by: cellsInPage).map { try page(holding: min(cellsInPage, count - $0), from: $0) }
  }

  private func page(holding count: Int, from first: Int = 0) throws -> PageLayout {
    func size(columns: Int) -> (width: Int, height: Int) {
      (
        spacing.rounded(span(of: columns, cell.width)),
        spacing.rounded(span(of: (count + columns - 1) / columns, cell.height))
      )
    }
    func cost(columns: Int) -> (Int, Int) {
      let (width, height) = size(columns: columns)
      return (max(width, height), width * height)
    }
    let choices = (count + room.rows - 1) / room.rows...min(count, room.columns)
    let columns = columns ?? choices.min { cost(columns: $0) < cost(columns: $1) } ?? 1
    let (width, height) = size(columns: columns)
    try PageLayout.checkSize(width: width, height: height)
    let cells = (0..<count).map { index in
      let x = index % columns * (cell.width + spacing.gap)
      let y = index / columns * (cell.height + spacing.gap)
      return (
        first + index,
        PixelRect(x: spacing.extrusion + x, y: spacing.extrusion + y, width: cell.width, height: cell.height)
      )
    }
    return PageLayout(
      width: width, height: height, cells: cells, rowStarts: Array(stride(from: 0, to: count, by: columns)))
  }

  private func span(of count: Int, _ side: Int) -> Int { count * (side + spacing.gap) - spacing.padding }
}
