import RetroProgressBar

extension Exporter {
  func writeWebP(_ frames: FrameSequence, plays: Int, to output: FFmpegOutput) throws {
    let arguments = ["-c:v", "libwebp_anim", "-lossless", "1", "-pix_fmt", "bgra", "-loop", "0", "-f", "webp"]
    try encode(frames, arguments: arguments, into: output.path, for: output)
    var file = try output.path.read(limit: Limits.imageFileBytes)
    Self.correctTiming(of: &file, plays: plays, milliseconds: frames.ticks(after: frames.count, perSecond: 1000))
    try Staging.write(file, to: output.path)
  }

  /// Patches the last frame's duration and the loop count. ffmpeg never tells libwebp when the clip ends, so that
  /// duration is a guess. ffmpeg also writes the loop count at a fixed offset, which would corrupt a clip that libwebp
  /// stored as a still image.
  private static func correctTiming(of file: inout [UInt8], plays: Int, milliseconds: Int) {
    func number(at offset: Int, bytes: Int) -> Int {
      file[offset..<offset + bytes].reversed().reduce(0) { $0 << 8 | Int($1) }
    }
    func store(_ value: Int, at offset: Int, bytes: Int) {
      file.replaceSubrange(offset..<offset + bytes, with: value.bigEndianBytes(count: bytes).reversed())
    }
    var durations: [Int] = []
    var chunk = 12
    while chunk + 24 <= file.count {
      if file[chunk...].starts(with: "ANIM".utf8) { store(plays, at: chunk + 12, bytes: 2) }
      if file[chunk...].starts(with: "ANMF".utf8) { durations.append(chunk + 20) }
      chunk += 8 + (number(at: chunk + 4, bytes: 4) + 1) & ~1
    }
    guard let last = durations.popLast() else { return }
    let earlier = durations.reduce(0) { $0 + number(at: $1, bytes: 3) }
    store((milliseconds - earlier).clamped(to: 1...0xFF_FFFF), at: last, bytes: 3)
  }
}
