import RetroProgressBar

extension Exporter {
  /// Writes an APNG. Each frame stores only the rectangle that changed, and identical frames merge into
  /// one longer frame.
  func writeAPNG(_ frames: FrameSequence, plays: Int, to file: OutputFile) throws {
    let (width, height) = try scene.pixelSize()
    var used = try colorTable(of: frames)
    // ffmpeg misplaces a frame whose pixels are smaller than a byte.
    used?.isPacked = false
    let table: ColorTable? = used
    var writer = try APNGWriter(
      file: file, header: PNGEncoder.header(width: width, height: height, table: table), frames: frames, plays: plays)
    try FramePipeline(self).run(frames.indices) { [compression] worker, number -> APNGWriter.Patch? in
      var previous: Bitmap? = worker.lastFrame?.number == number - 1 ? worker.lastFrame?.bitmap : nil
      if previous == nil, number > frames.startIndex { previous = try worker.bitmap(of: frames[number - 1]) }
      let bitmap = try worker.bitmap(of: frames[number])
      worker.lastFrame = (number, bitmap)
      let rect = previous.map(bitmap.changedRect) ?? bitmap.bounds
      guard !rect.isEmpty else { return nil }
      return (
        rect,
        PNGEncoder.stream(
          of: try PNGEncoder.pieces(of: bitmap.cropped(to: rect), table: table, compression: compression))
      )
    } consume: { number, patch in
      if let patch { try writer.add(patch, at: number - frames.startIndex) }
    }
    try writer.finish()
  }
}

private struct APNGWriter {
  typealias Patch = (rect: PixelRect, data: [UInt8])

  private let file: OutputFile
  private let frames: FrameSequence
  private let plays: Int
  private let ticksPerSecond: Int
  private let controlOffset: Int
  /// A frame is written when the next arrives, because only then is its delay known.
  private var pending: (patch: Patch, position: Int)?
  private var frameCount: Int = 0
  private var chunkCount: Int = 0

  init(file: OutputFile, header: [UInt8], frames: FrameSequence, plays: Int) throws {
    self.file = file
    self.frames = frames
    self.plays = plays
    ticksPerSecond = frames.exactRate.frames <= 65_535 ? frames.exactRate.frames : 1000
    controlOffset = header.count
    try file.append(header + animationControl)
  }

  mutating func add(_ patch: Patch, at position: Int) throws {
    try flush(until: position)
    pending = (patch, position)
  }

  mutating func finish() throws {
    try flush(until: frames.count)
    try file.append(PNGEncoder.chunk("IEND", []))
    try file.overwrite(animationControl, at: controlOffset)
  }

  private var animationControl: [UInt8] {
    PNGEncoder.chunk("acTL", frameCount.bigEndianBytes() + plays.bigEndianBytes())
  }

  private mutating func flush(until end: Int) throws {
    guard let (patch, position) = pending else { return }
    let rate = Double(ticksPerSecond)
    var ticks = frames.ticks(after: end, perSecond: rate) - frames.ticks(after: position, perSecond: rate)
    // A delay has 16 bits, so a longer one is split over repeats of the patch. The parts are equal, because browsers
    // lengthen a very short delay.
    repeat {
      let delay = ticks / max((ticks + 65_534) / 65_535, 1)
      ticks -= delay
      let place = [nextChunkNumber(), patch.rect.width, patch.rect.height, patch.rect.x, patch.rect.y].flatMap {
        $0.bigEndianBytes()
      }
      // The last two bytes are APNG_DISPOSE_OP_NONE and APNG_BLEND_OP_SOURCE, so that transparent pixels
      // erase old ones.
      try file.append(
        PNGEncoder.chunk(
          "fcTL", place + delay.bigEndianBytes(count: 2) + ticksPerSecond.bigEndianBytes(count: 2) + [0, 0]))
      try file.append(
        frameCount == 0
          ? PNGEncoder.chunk("IDAT", patch.data)
          : PNGEncoder.chunk("fdAT", nextChunkNumber().bigEndianBytes() + patch.data))
      frameCount += 1
    } while ticks > 0
  }

  private mutating func nextChunkNumber() -> Int {
    chunkCount += 1
    return chunkCount - 1
  }
}
