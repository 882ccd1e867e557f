import RetroPlatform
import RetroProgressBar

/// An output file that ffmpeg writes into the staging folder.
struct FFmpegOutput {
  let path: FilePath
  let title: String

  init(_ file: FilePath, in staging: Staging) throws {
    path = try staging.path(forFileNamed: file.name)
    title = file.string.quoted
  }

  var hasValidSignature: Bool {
    let start = path.firstBytes(32)
    let marks: [(offset: Int, text: String)] = [(0, "GIF8"), (8, "WEBP"), (4, "ftyp"), (24, "webm")]
    return start.count == 32 && marks.contains { start[$0.offset...].starts(with: $0.text.utf8) }
  }

  /// Returns a path for a temporary file, which the caller must remove before the staged files are committed.
  func scratch(_ purpose: String) -> FilePath { path.folder.appending("\(purpose).\(path.name.utf8.count).tmp") }
}

extension Exporter {
  /// Streams the frames `plays` times to ffmpeg, as straight-alpha RGBA or as indices into `table`. `arguments` are
  /// ffmpeg's options for the output.
  func encode(
    _ frames: FrameSequence, plays: Int = 1, indexedBy table: ColorTable? = nil, arguments: [String],
    into target: FilePath, for output: FFmpegOutput
  ) throws {
    let (width, height) = try scene.pixelSize()
    let rate = frames.exactRate
    let input = [
      "-f", "rawvideo", "-pixel_format", table == nil ? "rgba" : "pal8", "-video_size", "\(width)x\(height)",
      "-framerate",
      "\(rate.frames)/\(rate.seconds)", "-i", "pipe:0",
    ]
    // One thread and no version stamps, so that the bytes do not depend on the machine or the run.
    let repeatable = ["-threads", "1", "-fflags", "+bitexact", "-flags:v", "+bitexact"]
    let log = output.scratch("log")
    defer { unlink(log.string) }
    // The `file:` prefix stops ffmpeg from reading a dash or a colon in the path as an option or a protocol.
    let process = try ChildProcess(
      ["ffmpeg", "-hide_banner", "-loglevel", "error", "-xerror", "-y"] + input + arguments + repeatable + [
        "file:" + target.string
      ], log: log, takesInput: true,
      advice:
        "this format needs ffmpeg on the PATH, so install it (apt-get install ffmpeg), or write an .apng, which needs none"
    )
    var inputWasRefused = false
    let outcome = Result {
      try FramePipeline(self).run(0..<frames.count * plays) { worker, index in
        var bitmap = try worker.bitmap(of: frames[frames.startIndex + index % frames.count])
        if let table { return table.indices(of: bitmap) + table.ffmpegPalette }
        // Chroma subsampling mixes the colours of neighbouring pixels, including transparent ones.
        bitmap.bleedColorIntoClearPixels()
        return bitmap.bytes
      } consume: { _, bytes in
        inputWasRefused = true
        try process.send(bytes)
        inputWasRefused = false
      }
    }
    if case .failure(let error) = outcome, !inputWasRefused {
      process.stop()
      throw error
    }
    let succeeded = process.wait()
    let said = String(decoding: (try? log.read(limit: 1 << 20)) ?? [], as: UTF8.self).split(whereSeparator: \.isNewline)
    // ffmpeg can exit with 0 after it has written nothing, or failed to write the end of a file.
    let isWritten = target == output.path ? output.hasValidSignature : target.firstBytes(1024).count == 1024
    guard succeeded, !inputWasRefused, isWritten, !said.contains(where: { $0.contains("Error") }) else {
      throw RetroBarError(
        "ffmpeg failed to write \(output.title)\(said.first.map { ": \($0.quoted)" } ?? ""); "
          + "check that it has this format's encoder and that the disk has room, or write an .apng, which needs no ffmpeg"
      )
    }
  }
}

extension ColorTable {
  /// The palette that follows each `pal8` frame: 256 entries of blue, green, red and alpha.
  fileprivate var ffmpegPalette: [UInt8] {
    let words: [UInt32] = entries + repeatElement(0xFF00_0000, count: 256 - entries.count)
    return words.flatMap { Int($0.swappingRedAndBlue).bigEndianBytes().reversed() }
  }
}
