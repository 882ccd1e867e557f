import RetroPlatform
import RetroProgressBar

/// A file that ffmpeg writes among the staged ones.
struct FFmpegOutput {
  let path: FilePath
  let title: String

  init(_ file: FilePath, in staging: Staging) throws {
    path = try staging.path(forFileNamed: file.name)
    title = file.string.quoted
  }

  var startsAsItsFormatDoes: Bool {
    let start = path.firstBytes(32)
    let marks: [(offset: Int, text: String)] = [(0, "GIF8"), (8, "WEBP"), (4, "ftyp"), (24, "webm")]
    return start.count == 32 && marks.contains { start[$0.offset...].starts(with: $0.text.utf8) }
  }

  /// A path for a file of our own, which the caller must remove before the staged files are moved.
  func scratch(_ purpose: String) -> FilePath { path.folder.appending("\(purpose).\(path.name.utf8.count).tmp") }
}

extension Exporter {
  /// Streams the frames `plays` times to ffmpeg as straight RGBA, or as indices of `table`. `arguments` say what to
  /// make of them.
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
    // The protocol's name keeps a dash or a colon in the path from meaning anything.
    let process = try FFmpegProcess(
      ["-hide_banner", "-loglevel", "error", "-xerror", "-y"] + input + arguments + repeatable + [
        "file:" + target.string
      ], log: log)
    var inputWasRefused = false
    let outcome = Result {
      try FramePipeline(self).run(0..<frames.count * plays) { worker, index in
        var bitmap = try worker.bitmap(of: frames[frames.startIndex + index % frames.count])
        if let table { return table.indices(of: bitmap) + table.ffmpegPalette }
        // Video shares colour between neighbouring pixels, clear ones included.
        bitmap.bleedColorIntoClearPixels()
        return bitmap.bytes
      } consume: { _, bytes in
        inputWasRefused = true
        try process.send(bytes)
        inputWasRefused = false
      }
    }
    if case .failure(let error) = outcome, !inputWasRefused {
      _ = process.finish(killing: true)
      throw error
    }
    let succeeded = process.finish(killing: false)
    let said = String(decoding: (try? log.read(limit: 1 << 20)) ?? [], as: UTF8.self).split(whereSeparator: \.isNewline)
    // ffmpeg can exit with 0 after it has written nothing, or failed to write the end of a file.
    let isWritten = target == output.path ? output.startsAsItsFormatDoes : target.firstBytes(1024).count == 1024
    guard succeeded, !inputWasRefused, isWritten, !said.contains(where: { $0.contains("Error") }) else {
      throw RetroBarError(
        "ffmpeg failed to write \(output.title)\(said.first.map { ": \($0.quoted)" } ?? ""); "
          + "check that it has this format's encoder and that the disk has room, or write an .apng, which needs no ffmpeg"
      )
    }
  }
}

extension ColorTable {
  /// What follows each frame of `pal8`: 256 entries of blue, green, red and alpha.
  fileprivate var ffmpegPalette: [UInt8] {
    let words: [UInt32] = entries + repeatElement(0xFF00_0000, count: 256 - entries.count)
    return words.flatMap { Int($0.swappingRedAndBlue).bigEndianBytes().reversed() }
  }
}

/// A running ffmpeg, started without a shell.
private struct FFmpegProcess {
  private var identifier: pid_t = 0
  private let input: Int32

  init(_ arguments: [String], log: FilePath) throws {
    // A socket, because a write to one can be told not to raise SIGPIPE in the host.
    var ends: [Int32] = [0, 0]
    #if os(Linux)
      let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
      var actions = posix_spawn_file_actions_t()
    #else
      let type = SOCK_STREAM
      var actions: posix_spawn_file_actions_t?
    #endif
    guard socketpair(AF_UNIX, type, 0, &ends) == 0 else { throw RetroBarError.system("cannot start ffmpeg") }
    input = ends[0]
    defer { close(ends[1]) }
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    // In this order, because our end is number 0 in a host whose standard input is closed.
    posix_spawn_file_actions_addclose(&actions, input)
    posix_spawn_file_actions_adddup2(&actions, ends[1], 0)
    posix_spawn_file_actions_addopen(&actions, 2, log.string, O_WRONLY | O_CREAT, 0o600)
    posix_spawn_file_actions_adddup2(&actions, 2, 1)
    let words = (["ffmpeg"] + arguments).map { strdup($0) }
    let variables = ProcessInfo.processInfo.environment.map { strdup("\($0)=\($1)") }
    defer { for text in words + variables { free(text) } }
    let status = posix_spawnp(&identifier, "ffmpeg", &actions, nil, words + [nil], variables + [nil])
    guard status == 0 else {
      close(input)
      throw RetroBarError.system(
        "this format needs ffmpeg on the PATH, which did not start", code: status,
        advice: "install it (apt-get install ffmpeg), or write an .apng, which needs none")
    }
  }

  func send(_ bytes: [UInt8]) throws {
    try bytes.withUnsafeBytes { whole in
      try writeAll(whole, to: "to ffmpeg") { sendto(input, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL), nil, 0) }
    }
  }

  /// Ends the input, waits, and returns whether ffmpeg succeeded.
  func finish(killing: Bool) -> Bool {
    if killing { kill(identifier, SIGKILL) }
    close(input)
    var status: Int32 = -1
    while waitpid(identifier, &status, 0) < 0, errno == EINTR {}
    return status == 0
  }
}
