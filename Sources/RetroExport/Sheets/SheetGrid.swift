import RetroProgressBar

/// Where cells of one size go on pages.
struct SheetGrid {
  let padding: Int
  let extrusion: Int
  /// Whether every frame has its own cell in a single column or row.
  let isStrip: Bool
  private let cell: (width: Int, height: Int)
  private let options: SheetOptions
  /// The longest side that a page can have.
  private let side: Int
  /// The pixels between neighbouring cells.
  private let gap: Int
  private var columns: Int?
  private var room: (columns: Int, rows: Int) = (0, 0)

  init(cell: (width: Int, height: Int), frames: FrameSequence, options: SheetOptions) throws {
    let isBare = options.format.arrangement == .bareStrip
    self.cell = cell
    self.options = options
    padding = options.padding ?? (isBare ? 0 : 2)
    extrusion = options.extrusion ?? (isBare ? 0 : 1)
    try Double(padding).checked(in: 0...1024, as: "the padding")
    try Double(extrusion).checked(in: 0...1024, as: "the extrusion")
    try Double(options.maximumSize).checked(
      in: 1...Double(Limits.side), as: "the page size (--max-size) is outside its limit: it")
    try Double(options.columns ?? 1).checked(in: 1...Double(Limits.frames), as: "the number of columns")
    guard !isBare || padding == 0 && extrusion == 0 && !options.isPowerOfTwo else {
      throw RetroBarError(
        "a filmstrip is cut by its frame count, so it takes no padding, extrusion or power-of-two size")
    }
    let maximum = options.maximumSize
    side = options.isPowerOfTwo ? 1 << (Int.bitWidth - 1 - maximum.leadingZeroBitCount) : maximum
    gap = 2 * extrusion + padding
    room = ((side + padding) / (cell.width + gap), (side + padding) / (cell.height + gap))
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
          + advice(needing: needed, or: columns ?? 1 > 1 ? "use fewer columns" : "make the bar smaller"))
    }
    if isStrip { try checkRoom(forCells: frames.count, ofFrames: frames.count) }
    // Judged as if no cell were shared, so that a page past the limit is refused before any frame is drawn.
    if side > Limits.pageSide { _ = try page(holding: min(frames.count, cellsInPage)) }
  }

  var cellsInPage: Int { (columns ?? room.columns) * room.rows }

  /// Throws if the cells need several pages and may not have them.
  func checkRoom(forCells count: Int, ofFrames frames: Int) throws {
    guard count > cellsInPage else { return }
    if columns == 1 || isStrip {
      let needed = span(of: (frames + (columns ?? 1) - 1) / (columns ?? 1), cell.height)
      throw RetroBarError(
        "a strip of \(frames) frames is up to \(needed) pixels long, past the page size of \(side); "
          + advice(needing: needed, or: "use fewer frames or a grid"))
    }
    guard options.format.allowsSeveralPages else {
      throw RetroBarError(
        "the \(options.format.name) format has one page, and a page of \(side) pixels holds only "
          + "\(cellsInPage) of these frames; raise --max-size, use fewer or smaller frames, or use --for json")
    }
  }

  /// The size of a page of `count` cells, and where they lie on it.
  func page(holding count: Int) throws -> (width: Int, height: Int, columns: Int, cells: [PixelRect]) {
    func size(columns: Int) -> (width: Int, height: Int) {
      (rounded(span(of: columns, cell.width)), rounded(span(of: (count + columns - 1) / columns, cell.height)))
    }
    func cost(columns: Int) -> (Int, Int) {
      let (width, height) = size(columns: columns)
      return (max(width, height), width * height)
    }
    let choices = (count + room.rows - 1) / room.rows...min(count, room.columns)
    let columns = columns ?? choices.min { cost(columns: $0) < cost(columns: $1) } ?? 1
    let (width, height) = size(columns: columns)
    try Limits.checkPicture(
      "a page", width: Double(width), height: Double(height), squareSide: Limits.pageSide, advice: "lower --max-size")
    let cells = (0..<count).map { index in
      PixelRect(
        x: extrusion + index % columns * (cell.width + gap), y: extrusion + index / columns * (cell.height + gap),
        width: cell.width, height: cell.height)
    }
    return (width, height, columns, cells)
  }

  /// A cell with its extrusion and its share of the padding.
  func slot(around cell: PixelRect) -> PixelRect {
    let before = extrusion + padding / 2
    return PixelRect(x: cell.x - before, y: cell.y - before, width: cell.width + gap, height: cell.height + gap)
  }

  private func span(of count: Int, _ side: Int) -> Int { count * (side + gap) - padding }

  private func rounded(_ length: Int) -> Int {
    options.isPowerOfTwo ? 1 << (Int.bitWidth - (length - 1).leadingZeroBitCount) : length
  }

  private func advice(needing length: Int, or alternative: String) -> String {
    rounded(length) <= Limits.side
      ? "raise it with --max-size \(rounded(length)), or \(alternative)"
      : "--max-size has a limit of \(Limits.side), so \(alternative)"
  }
}
