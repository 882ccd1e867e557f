import RetroPlatform
import RetroProgressBar

extension Exporter {
  /// Two passes, the first for the palette, so that ffmpeg need not hold the clip in memory.
  func writeGIF(_ asked: FrameSequence, plays: Int, to output: FFmpegOutput) throws {
    let frames = asked.framesPerSecond > 50 ? try asked.thinned(toFramesPerSecond: 50) : asked
    let lastDelay =
      frames.ticks(after: frames.count, perSecond: 100) - frames.ticks(after: frames.count - 1, perSecond: 100)
    guard lastDelay < 65_535 else {
      throw RetroBarError("a GIF's frame has a limit of 655 seconds; raise the frame rate")
    }
    let palette = output.scratch("palette")
    defer { unlink(palette.string) }
    try encode(
      frames, arguments: ["-vf", "palettegen", "-f", "rawvideo", "-pix_fmt", "bgra"], into: palette, for: output)
    let arguments = [
      "-f", "rawvideo", "-pixel_format", "bgra", "-video_size", "16x16", "-i", "file:" + palette.string,
      // An ordered dither leaves still pixels alone.
      "-lavfi", "paletteuse=dither=bayer:bayer_scale=5", "-final_delay", String(lastDelay),
      // GIF counts repeats, and plays once when the count is left out.
      "-loop", String(plays == 0 ? 0 : plays == 1 ? -1 : plays - 1),
    ]
    // ffmpeg can store only what changed when no pixel ever has to become clear again.
    let differences = scene.backgroundColor.alpha == 1 ? [] : ["-gifflags", "0"]
    try encode(frames, arguments: arguments + differences + ["-f", "gif"], into: output.path, for: output)
    if !differences.isEmpty {
      var file = try output.path.read(limit: Limits.imageFileBytes)
      Self.clearAfterEveryFrame(in: &file)
      try Staging.write(file, to: output.path)
    }
    guard asked.framesPerSecond > 50 else { return }
    onNotice(
      "players slow a GIF that is faster than 50 fps, so \(frames.count) of the \(asked.count) frames were kept, for the same duration"
    )
  }

  /// ffmpeg leaves a frame that has no clear pixel on the canvas, where it shows through the next frame.
  private static func clearAfterEveryFrame(in file: inout [UInt8]) {
    func paletteLength(flagsAt offset: Int) -> Int { file[offset] < 0x80 ? 0 : 6 << Int(file[offset] & 7) }
    guard file.count > 13 else { return }
    var block = 13 + paletteLength(flagsAt: 10)
    while block + 10 < file.count {
      // Restore to the background, with the palette's last colour, which is always the clear one.
      if file[block...].starts(with: [0x21, 0xF9]) { (file[block + 3], file[block + 6]) = (0b1001, 255) }
      block += file[block] == 0x2C ? 11 + paletteLength(flagsAt: block + 9) : 2
      while block < file.count, file[block] > 0 { block += Int(file[block]) + 1 }
      block += 1
    }
  }
}
