import RetroPlatform
import RetroProgressBar

extension Exporter {
  /// Writes a GIF. The palette is computed in a separate first pass, so that ffmpeg need not hold the clip in memory.
  func writeGIF(_ asked: FrameSequence, plays: Int, to output: FFmpegOutput) throws {
    let frames = asked.framesPerSecond > 50 ? try asked.thinned(toFramesPerSecond: 50) : asked
    let lastDelay =
      frames.ticks(after: frames.count, perSecond: 100) - frames.ticks(after: frames.count - 1, perSecond: 100)
    guard lastDelay < 65_535 else {
      throw RetroBarError("a GIF's frame has a limit of 655 seconds; raise the frame rate")
    }
    let palette = output.scratch("palette")
    defer { unlink(palette.string) }
    // With a table the frames go to ffmpeg as indices, because its `paletteuse` filter would reorder the colours.
    let table = try colorTable(of: frames)
    var arguments: [String] = []
    if table == nil {
      try encode(
        frames, arguments: ["-vf", "palettegen", "-f", "rawvideo", "-pix_fmt", "bgra"], into: palette, for: output)
      if scene.backgroundColor.alpha == 1 { try Self.include(scene.backgroundColor, in: palette) }
      arguments += ["-f", "rawvideo", "-pixel_format", "bgra", "-video_size", "16x16", "-i", "file:" + palette.string]
      // An ordered dither keeps unchanged pixels the same from frame to frame.
      arguments += ["-lavfi", "paletteuse=dither=bayer:bayer_scale=5"]
    }
    // A GIF's loop count excludes the first play. ffmpeg omits the count for -1, and the GIF then plays once.
    arguments += ["-final_delay", String(lastDelay), "-loop", String(plays == 0 ? 0 : plays == 1 ? -1 : plays - 1)]
    let clearIndex: Int? = table.map { $0.entries.firstIndex(of: 0) } ?? 255
    // ffmpeg's frame differencing works only if no pixel ever has to become transparent again.
    let isOpaque: Bool = scene.backgroundColor.alpha == 1 || clearIndex == nil
    arguments += isOpaque ? [] : ["-gifflags", "0"]
    try encode(frames, indexedBy: table, arguments: arguments + ["-f", "gif"], into: output.path, for: output)
    if !isOpaque, let clearIndex {
      var file = try output.path.read(limit: Limits.imageFileBytes)
      Self.clearAfterEveryFrame(in: &file, clearIndex: UInt8(clearIndex))
      try Staging.write(file, to: output.path)
    }
    guard asked.framesPerSecond > 50 else { return }
    onNotice(
      "players slow a GIF that is faster than 50 fps, so \(frames.count) of the \(asked.count) frames were kept, for the same duration"
    )
  }

  /// Sets the nearest palette entries to exactly `color`. ffmpeg's entries are averages, so the background around the
  /// bar would otherwise not match the page.
  private static func include(_ color: Color, in palette: FilePath) throws {
    var entries = try palette.read(limit: 1 << 20)
    let wanted = [color.blue, color.green, color.red, 1].map { UInt8(($0 * 255).rounded()) }
    func distance(_ start: Int) -> Int { zip(entries[start...], wanted).map { abs(Int($0) - Int($1)) }.max() ?? 0 }
    // The last entry is the transparent one, and is skipped.
    let starts = stride(from: 0, to: entries.count - 7, by: 4)
    // All entries within two levels are replaced, or the dither would sometimes choose them.
    let nearest = starts.sorted { distance($0) < distance($1) }.prefix(max(starts.count { distance($0) <= 2 }, 1))
    for start in nearest { entries.replaceSubrange(start..<start + 4, with: wanted) }
    try Staging.write(entries, to: palette)
  }

  /// Sets every frame's disposal method to "restore to background". ffmpeg does not dispose of a fully opaque frame,
  /// which then shows through the next frame.
  private static func clearAfterEveryFrame(in file: inout [UInt8], clearIndex: UInt8) {
    func paletteLength(flagsAt offset: Int) -> Int { file[offset] < 0x80 ? 0 : 6 << Int(file[offset] & 7) }
    guard file.count > 13 else { return }
    var block = 13 + paletteLength(flagsAt: 10)
    while block + 10 < file.count {
      if file[block...].starts(with: [0x21, 0xF9]) {
        // Decoders treat the background as transparent only if the frame declares a transparent index.
        if file[block + 3] & 1 == 0 { file[block + 6] = clearIndex }
        file[block + 3] = 0b1001
      }
      block += file[block] == 0x2C ? 11 + paletteLength(flagsAt: block + 9) : 2
      while block < file.count, file[block] > 0 { block += Int(file[block]) + 1 }
      block += 1
    }
  }
}
