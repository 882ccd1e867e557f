import RetroProgressBar

extension Exporter {
  /// Writes an animation, by the path's extension: `.apng` or `.png`; or, through `ffmpeg` on the `PATH`, `.gif`,
  /// `.webp`, `.webm`, `.mov` or `.mp4`.
  ///
  /// - Parameters:
  ///   - frames: The frames and their rate.
  ///   - path: The file to write.
  ///   - plays: How many times it plays, or 0 for ever. A video has no loop count, so its frames are repeated that
  ///     many times, or written once for 0.
  public func writeAnimation(_ frames: FrameSequence, to path: String, plays: Int = 0) throws {
    let file = FilePath(path)
    let frames = try frames.shown(in: scene)
    let type = try file.type(among: ["apng", "png", "gif", "webp", "webm", "mov", "mp4"])
    try Double(plays).checked(in: 0...65_535, as: "the loop count")
    _ = try scene.pixelSize()
    try Staging.commit(to: file.folder, named: file, sparing: scene.inputFiles) { staging in
      switch type {
      case "apng", "png": try staging.add(named: file.name) { try writeAPNG(frames, plays: plays, to: $0) }
      case "gif": try writeGIF(frames, plays: plays, to: FFmpegOutput(file, in: staging))
      case "webp": try writeWebP(frames, plays: plays, to: FFmpegOutput(file, in: staging))
      default: try writeVideo(frames, type: type, plays: max(plays, 1), to: FFmpegOutput(file, in: staging))
      }
    }
    reportWarnings(for: frames)
    if ["apng", "png", "webp"].contains(type), frames.framesPerSecond > 90 {
      onNotice("browsers slow down frames of 10 ms or less; use 90 fps or fewer for the web")
    }
  }
}
