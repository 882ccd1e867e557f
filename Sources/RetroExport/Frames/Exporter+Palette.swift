import RetroProgressBar

extension Exporter {
  /// Returns the colour table for an indexed file of these frames, or nil if they cannot be indexed. The table is
  /// computed in advance because it precedes the pixels in the file.
  func colorTable(of frames: FrameSequence) throws -> ColorTable? {
    try colorTable(of: [SheetEntry("", scene: scene, frames: frames)], hasGaps: false)
  }

  /// Returns one colour table for several scenes: their palettes concatenated or, if that is too long,
  /// the colours in use.
  func colorTable(of entries: [SheetEntry], hasGaps: Bool) throws -> ColorTable? {
    let palettes = entries.compactMap(\.scene.palette?.table)
    guard palettes.count == entries.count else { return nil }
    func used() throws -> ColorTable? {
      var table = ColorTable(hasGaps ? [0] : [])
      for entry in entries {
        var exporter = self
        exporter.scene = entry.scene
        try FramePipeline(exporter).run(entry.frames.indices) { worker, number in
          ColorTable(of: try worker.bitmap(of: entry.frames[number]))
        } consume: { _, inFrame in
          table = table?.union(inFrame)
        }
      }
      return table
    }
    let table = try ColorTable(joining: palettes).map { try $0.indexing(used: used) } ?? used()
    if table == nil {
      onNotice("the frames use more than 256 colours, counting clear, so they cannot be indexed; shorten the palette")
    }
    return table
  }
}
