import RetroProgressBar

extension Exporter {
  /// Writes a sprite sheet at `path`, which ends in `.png`, and its atlas beside it.
  ///
  /// Further pages are named `bar-1.png`, `bar-2.png` and so on.
  public func writeSheet(_ frames: FrameSequence, to path: String, options: SheetOptions = SheetOptions()) throws {
    let file = FilePath(path)
    _ = try file.type(among: ["png"])
    try Atlas.checkName(file.stem)
    try Atlas.checkName(options.name ?? file.stem)
    let scales = options.scales.isEmpty ? [scene.scale] : options.scales
    guard Set(scales).count == scales.count else { throw RetroBarError("a scale is listed twice; list each once") }
    // Every scale is checked before any is rendered.
    let jobs = try scales.map { scale in
      var exporter = self
      exporter.scene.scale = scale
      return (exporter, try SheetGrid(cell: exporter.scene.pixelSize(), frames: frames, options: options))
    }
    let written = try Staging.commit(to: file.folder, sparing: scene.inputFiles) { staging in
      try jobs.map { exporter, grid in
        let scale = exporter.scene.scale
        let tag = scales.count > 1 && scale != 1 ? "@\(scale.plain)x" : ""
        let (pages, cells) = try exporter.writePages(of: frames, on: grid, named: file, tag: tag, to: staging)
        let atlas = Atlas(name: options.name ?? file.stem, scale: scale, sequence: frames, pages: pages, cells: cells)
        for (name, text) in try options.format.files(atlas) { try staging.add(Array(text.utf8), named: name) }
        return (tag: tag, pages: pages.count)
      }
    }
    for (tag, pages) in written {
      if pages > 1 {
        onNotice("the sheet \((file.stem + tag).quoted) has \(pages) pages; raise --max-size to get fewer")
      }
      let laterPages = FilePattern(prefix: file.stem + "-", width: 0, suffix: "\(tag).\(file.suffix)")
      if file.folder.appending(laterPages.name(for: pages)).exists {
        reportLeftovers(of: laterPages, in: file.folder, keeping: 1..<pages)
      }
    }
  }

  /// Returns the pages and each frame's cell. A page is compressed band by band, so it is never whole in memory.
  private func writePages(
    of frames: FrameSequence, on grid: SheetGrid, named file: FilePath, tag: String, to staging: Staging
  ) throws -> (pages: [Atlas.Page], cells: [Atlas.Cell]) {
    let pipeline = try FramePipeline(self)
    let (distinct, cellNumbers) = try findDistinct(frames, for: grid, using: pipeline)
    var (pages, cells): ([Atlas.Page], [Atlas.Cell]) = ([], [])
    for first in stride(from: 0, to: distinct.count, by: grid.cellsInPage) {
      let layout = try grid.page(holding: min(grid.cellsInPage, distinct.count - first))
      let (cellsInBand, compression) = (
        layout.columns * max(1, PNGEncoder.pieceBytes / (4 * layout.width * layout.cells[0].height)), compression
      )
      var pieces: [PNGEncoder.Piece] = []
      try pipeline.run(0..<(layout.cells.count + cellsInBand - 1) / cellsInBand) { worker, band in
        let indices = layout.cells.indices.dropFirst(band * cellsInBand).prefix(cellsInBand)
        let isLast = indices.upperBound == layout.cells.count
        let top = max(0, grid.slot(around: layout.cells[indices.lowerBound]).y)
        let bottom = isLast ? layout.height : grid.slot(around: layout.cells[indices.upperBound]).y
        var pixels = try Bitmap(width: layout.width, height: bottom - top)
        for index in indices {
          var (bitmap, cell) = (try worker.bitmap(of: frames[distinct[first + index]]), layout.cells[index])
          cell.y -= top
          bitmap.bleedColorIntoClearPixels()
          pixels.paste(bitmap, x: cell.x, y: cell.y)
          pixels.extrude(cell, by: grid.extrusion, over: grid.slot(around: cell))
        }
        return try PNGEncoder.pieces(of: pixels, compression: compression, isLast: isLast)
      } consume: { _, band in
        pieces += band
      }
      let stem = file.stem + (pages.isEmpty ? "" : "-\(pages.count)") + tag
      try staging.add(
        PNGEncoder.file(width: layout.width, height: layout.height, pieces: pieces), named: "\(stem).\(file.suffix)")
      cells += layout.cells.map { Atlas.Cell(page: pages.count, rect: $0) }
      pages.append(Atlas.Page(stem: stem, image: "\(stem).\(file.suffix)", width: layout.width, height: layout.height))
    }
    return (pages, cellNumbers.map { cells[$0] })
  }

  /// Returns the numbers of the frames that need a cell, and for each frame, which of those cells it uses.
  private func findDistinct(
    _ frames: FrameSequence, for grid: SheetGrid, using pipeline: FramePipeline
  ) throws -> (distinct: [Int], cellNumbers: [Int]) {
    guard !grid.isStrip else { return (Array(frames.indices), Array(0..<frames.count)) }
    var (distinct, cellNumbers): ([Int], [Int]) = ([], [])
    var known: [Fingerprint: Int] = [:]
    try pipeline.run(frames.indices) { worker, number in
      try worker.fingerprint(of: frames[number])
    } consume: { number, fingerprint in
      if known[fingerprint] == nil {
        known[fingerprint] = distinct.count
        distinct.append(number)
        try grid.checkRoom(forCells: distinct.count, ofFrames: frames.count)
      }
      cellNumbers.append(known[fingerprint, default: 0])
    }
    return (distinct, cellNumbers)
  }
}
