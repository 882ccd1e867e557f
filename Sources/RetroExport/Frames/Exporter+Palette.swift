import RetroProgressBar

extension Exporter {
  /// The colours that these frames use, if they can be indexed. A file states them before its first pixel.
  func colorTable(of frames: FrameSequence, joining start: ColorTable? = ColorTable([])) throws -> ColorTable? {
    guard scene.palette != nil, start != nil else { return nil }
    var table = start
    try FramePipeline(self).run(frames.indices) { worker, number in
      ColorTable(of: try worker.bitmap(of: frames[number]))
    } consume: { _, used in
      table = table?.union(used)
    }
    if table == nil {
      onNotice("the frames use more than 256 colours, counting clear, so they cannot be indexed; shorten the palette")
    }
    return table
  }
}
