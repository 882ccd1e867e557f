import RetroProgressBar

extension Exporter {
  func writeVideo(_ frames: FrameSequence, type: String, plays: Int, to output: FFmpegOutput) throws {
    guard frames.count * plays <= Limits.frames else {
      throw RetroBarError(
        "\(plays) plays of \(frames.count) frames are past the limit of \(Limits.frames) in a job; ask for fewer")
    }
    var exporter = self
    // The video is converted to BT.709 and tagged as such. Otherwise players guess, and the colours shift.
    var filters = [
      "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int+bitexact",
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
    ]
    let tags = [
      "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-color_range", "tv",
    ]
    let codec: [String]
    switch type {
    case "webm":
      codec = ["-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", "-lossless", "1"]
    case "mov":
      codec = ["-c:v", "prores_ks", "-profile:v", "4444", "-pix_fmt", "yuva444p10le"]
    default:
      // H.264 has no alpha here, and needs an even width and height.
      try scene.backgroundColor.validate()
      let shade = scene.backgroundColor.darkened(by: 1 - scene.backgroundColor.alpha)
      exporter.scene.backgroundColor = Color(red: shade.red, green: shade.green, blue: shade.blue)
      let hex = [shade.red, shade.green, shade.blue].map { Int(($0 * 255).rounded()).padded(to: 2, radix: 16) }
      filters.insert("pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x\(hex.joined())", at: 0)
      codec = ["-c:v", "libx264", "-pix_fmt", "yuv420p", "-crf", "12", "-movflags", "+faststart"]
      if scene.backgroundColor.alpha == 0 {
        onNotice(
          "MP4 has no alpha, so the bar is drawn over black; choose a colour with \(Setting.named("backgroundColor", flag: "--background"))"
        )
      }
    }
    // Video editors recognise NTSC rates only as exact fractions, such as 30000/1001 for 29.97.
    let broadcast = [23.976, 23.98, 29.97, 47.952, 59.94, 119.88].contains(frames.framesPerSecond)
    try exporter.encode(
      broadcast ? frames.played(atFramesPerSecond: frames.framesPerSecond.rounded() * 1000 / 1001) : frames,
      plays: plays, arguments: ["-vf", filters.joined(separator: ",")] + codec + tags + ["-f", type],
      into: output.path, for: output)
  }
}
