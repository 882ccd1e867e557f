import RetroProgressBar

/// The spacing around a sheet's cells, and the limits on the size of its pages.
struct SheetSpacing {
  let padding: Int
  let extrusion: Int
  /// The longest side that a page can have.
  let side: Int
  private let isPowerOfTwo: Bool

  init(_ options: SheetOptions) throws {
    let isBare = options.format.arrangement == .bareStrip
    padding = options.padding ?? (isBare ? 0 : 2)
    extrusion = options.extrusion ?? (isBare ? 0 : 1)
    isPowerOfTwo = options.isPowerOfTwo
    try Double(padding).checked(in: 0...1024, as: "the padding")
    try Double(extrusion).checked(in: 0...1024, as: "the extrusion")
    try Double(options.maximumSize).checked(
      in: 1...Double(Limits.side), as: "the page size (\(Setting.maximumSize)) is outside its limit: it")
    guard !isBare || padding == 0 && extrusion == 0 && !isPowerOfTwo else {
      throw RetroBarError(
        "a filmstrip is cut by its frame count, so it takes no padding, extrusion or power-of-two size")
    }
    side = isPowerOfTwo ? 1 << (Int.bitWidth - 1 - options.maximumSize.leadingZeroBitCount) : options.maximumSize
  }

  /// The pixels between neighbouring cells.
  var gap: Int { 2 * extrusion + padding }

  /// Returns a cell's rectangle expanded by its extrusion and by half of the padding on each side.
  func slot(around cell: PixelRect) -> PixelRect {
    let before = extrusion + padding / 2
    return PixelRect(x: cell.x - before, y: cell.y - before, width: cell.width + gap, height: cell.height + gap)
  }

  func rounded(_ length: Int) -> Int { isPowerOfTwo ? 1 << (Int.bitWidth - (length - 1).leadingZeroBitCount) : length }

  func advice(needing length: Int, or alternative: String) -> String {
    rounded(length) <= Limits.side
      ? "raise it with \(Setting.maximumSize) \(rounded(length)), or \(alternative)"
      : "\(Setting.maximumSize) has a limit of \(Limits.side), so \(alternative)"
  }
}

/// The size of one page and the positions of its cells.
struct PageLayout {
  let width: Int
  let height: Int
  /// Each cell's number in the sheet and its place, row after row.
  let cells: [(number: Int, rect: PixelRect)]
  /// The index in `cells` at which each row starts. No cell spans two rows, and a row's first cell
  /// touches the row's top.
  let rowStarts: [Int]

  static func checkSize(width: Int, height: Int) throws {
    try Limits.checkPicture(
      "a page", width: Double(width), height: Double(height), squareSide: Limits.pageSide,
      advice: "lower \(Setting.maximumSize)")
  }
}
