import RetroProgressBar
import RetroRigs

/// Lays a rig's pieces out on pages, each with its edge repeated for a pixel all round.
struct RigPacker {
  struct Packed {
    fileprivate let pieces: [Piece]
    let layouts: [PageLayout]
    let places: [Piece: Place]

    func page(_ index: Int) throws -> Bitmap {
      var page = try Bitmap(width: layouts[index].width, height: layouts[index].height)
      for (number, cell) in layouts[index].cells {
        var bitmap = try pieces[number].bitmap()
        bitmap.bleedColorIntoClearPixels()
        page.paste(bitmap, x: cell.x, y: cell.y)
        page.extrude(cell, by: 1, over: cell.grown(by: 1))
      }
      return page
    }
  }

  private let spacing: SheetSpacing
  private let shelves: ShelfPacker

  init(_ options: RigOptions) throws {
    var sheet = SheetOptions()
    sheet.padding = 0
    sheet.maximumSize = options.maximumSize
    sheet.isPowerOfTwo = options.isPowerOfTwo
    spacing = try SheetSpacing(sheet)
    shelves = try ShelfPacker([], options: sheet)
  }

  func pack(_ pieces: [Piece]) throws -> Packed {
    let needed = (pieces.map { max($0.width, $0.height) }.max() ?? 0) + spacing.gap
    guard needed <= spacing.side else {
      throw RetroBarError(
        "a piece of the rig needs \(needed) pixels, past the page size of \(spacing.side); "
          + spacing.advice(needing: needed, or: "make the bar smaller"))
    }
    let layouts = try shelves.pages(holding: pieces.enumerated().map { (($1.width, $1.height), $0..<$0 + 1) })
    var places: [Piece: Place] = [:]
    for (page, layout) in layouts.enumerated() {
      for (number, cell) in layout.cells { places[pieces[number]] = Place(page: page, x: cell.x, y: cell.y) }
    }
    // Even a rig that shows nothing has the page that it was asked to write.
    let blank = PageLayout(width: 1, height: 1, cells: [], rowStarts: [])
    return Packed(pieces: pieces, layouts: layouts.isEmpty ? [blank] : layouts, places: places)
  }
}
