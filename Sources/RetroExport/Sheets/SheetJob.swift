import RetroProgressBar

/// Builds one sheet at one scale: deduplicates the frames, lays out the cells and renders the pages.
struct SheetJob {
  private enum Arrangement {
    case grid(SheetGrid)
    case shelves(ShelfPacker)
  }

  private typealias Source = (entry: Int32, frame: Int32)

  private let entries: [SheetEntry]
  private let settings: Exporter
  private let spacing: SheetSpacing
  private let arrangement: Arrangement

  /// Creates a job, and throws for every error that can be detected without rendering.
  init(_ entries: [SheetEntry], options: SheetOptions, settings: Exporter) throws {
    self.entries = entries
    self.settings = settings
    spacing = try SheetSpacing(options)
    arrangement =
      try entries.count > 1
      ? .shelves(ShelfPacker(entries, options: options))
      : .grid(SheetGrid(cell: entries[0].scene.pixelSize(), frames: entries[0].frames, options: options))
  }

  /// Stages the pages, named after `file` with `tag` appended to each stem, and returns their atlas.
  func writePages(named file: FilePath, tag: String, to staging: Staging) throws -> Atlas {
    let (sources, cellOfFrame) = try findDistinctFrames()
    let table = try settings.colorTable(of: entries, hasGaps: grid?.isBare != true)
    var pages: [Atlas.Page] = []
    var cells = sources.map { _ in Atlas.Cell(page: 0, rect: .zero) }
    for layout in try layouts(of: sources) {
      let stem = file.stem + (pages.isEmpty ? "" : "-\(pages.count)") + tag
      try staging.add(png(of: layout, sources: sources, table: table), named: "\(stem).\(file.suffix)")
      for (number, rect) in layout.cells { cells[number] = Atlas.Cell(page: pages.count, rect: rect) }
      pages.append(Atlas.Page(stem: stem, image: "\(stem).\(file.suffix)", width: layout.width, height: layout.height))
    }
    let scale = entries.allSatisfy { $0.scene.scale == entries[0].scene.scale } ? entries[0].scene.scale : 1
    return try Atlas(of: entries, scale: scale, pages: pages, cells: cells, cellOfFrame: cellOfFrame)
  }

  private var grid: SheetGrid? { if case .grid(let grid) = arrangement { grid } else { nil } }

  private func exporter(for entry: SheetEntry) -> Exporter {
    var exporter = settings
    exporter.scene = entry.scene
    return exporter
  }

  /// Returns the frames that need a cell, and for each frame of the sheet, which of those cells it uses.
  private func findDistinctFrames() throws -> (sources: [Source], cellOfFrame: [Int32]) {
    if grid?.isStrip == true {
      return (entries[0].frames.indices.map { (0, Int32($0)) }, Array(0..<Int32(entries[0].frames.count)))
    }
    var sources: [Source] = []
    var cellOfFrame: [Int32] = []
    var known: [Fingerprint: Int32] = [:]
    for (index, entry) in entries.enumerated() {
      try naming(entry) {
        try FramePipeline(exporter(for: entry)).run(entry.frames.indices) { worker, number in
          try worker.fingerprint(of: entry.frames[number])
        } consume: { number, fingerprint in
          if known[fingerprint] == nil {
            known[fingerprint] = Int32(sources.count)
            sources.append((Int32(index), Int32(number)))
            try grid?.checkRoom(forCells: sources.count, ofFrames: entry.frames.count)
          }
          cellOfFrame.append(known[fingerprint, default: 0])
        }
      }
    }
    return (sources, cellOfFrame)
  }

  private func naming(_ entry: SheetEntry, _ body: () throws -> Void) throws {
    try entries.count > 1 ? reportingErrors(in: entry.name.quoted, body) : body()
  }

  private func layouts(of sources: [Source]) throws -> [PageLayout] {
    switch arrangement {
    case .grid(let grid):
      return try grid.pages(holding: sources.count)
    case .shelves(let packer):
      let starts = (0...entries.count).map { entry in sources.countOfPrefix { $0.entry < entry } }
      return try packer.pages(
        holding: entries.indices.map { (try entries[$0].scene.pixelSize(), starts[$0]..<starts[$0 + 1]) })
    }
  }

  /// Encodes a page as PNG. It is rendered and compressed band by band, so its pixels are never all in memory.
  private func png(of page: PageLayout, sources: [Source], table: ColorTable?) throws -> [UInt8] {
    let bands = bands(of: page)
    let entries = entries
    let spacing = spacing
    let compression = settings.compression
    let largest = try entries.max { try $0.pixelCount < $1.pixelCount } ?? entries[0]
    var pieces: [PNGEncoder.CompressedRows] = []
    try FramePipeline(exporter(for: largest)).run(bands.indices) { worker, number in
      let band = page.cells[bands[number]]
      let isLast = number == bands.count - 1
      let top = max(0, spacing.slot(around: band[band.startIndex].rect).y)
      let bottom = isLast ? page.height : spacing.slot(around: page.cells[band.endIndex].rect).y
      var pixels = try Bitmap(width: page.width, height: bottom - top)
      for (number, place) in band {
        let entry = entries[Int(sources[number].entry)]
        var bitmap = try worker.bitmap(of: entry.frames[Int(sources[number].frame)], in: entry.scene)
        var cell = place
        cell.y -= top
        bitmap.bleedColorIntoClearPixels()
        pixels.paste(bitmap, x: cell.x, y: cell.y)
        pixels.extrude(cell, by: spacing.extrusion, over: spacing.slot(around: cell))
      }
      return try PNGEncoder.pieces(of: pixels, table: table, compression: compression, isLast: isLast)
    } consume: { _, band in
      pieces += band
    }
    return PNGEncoder.file(width: page.width, height: page.height, table: table, pieces: pieces)
  }

  /// Groups rows of cells into bands that each fill about one compressed piece of the PNG. Returns ranges of cells.
  private func bands(of page: PageLayout) -> [Range<Int>] {
    var bands: [Range<Int>] = []
    var bytes = 0
    for (start, end) in zip(page.rowStarts, page.rowStarts.dropFirst() + [page.cells.count]) {
      let more =
        4 * page.width * ((page.cells[start..<end].lazy.map(\.rect.maxY).max() ?? 0) - page.cells[start].rect.y)
      let joins = !bands.isEmpty && bytes + more <= PNGEncoder.pieceBytes
      bands.append((joins ? bands.removeLast().lowerBound : start)..<end)
      bytes = (joins ? bytes : 0) + more
    }
    return bands
  }
}

extension SheetEntry {
  fileprivate var pixelCount: Int {
    get throws { try scene.raster().finishedBounds.area }
  }
}
