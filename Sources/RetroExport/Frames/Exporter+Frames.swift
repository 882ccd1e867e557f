import RetroProgressBar

extension Exporter {
  /// Writes one PNG for each frame.
  ///
  /// Other files of the same pattern are reported through ``onNotice`` and never deleted.
  ///
  /// - Parameters:
  ///   - frames: The frames, each of which is named by its number.
  ///   - destination: A pattern such as `out/bar_%03d.png`, or a folder for files of that name. Folders are created.
  public func writeFrames(_ frames: FrameSequence, to destination: String) throws {
    let frames = try frames.shown(in: scene)
    let (folder, pattern) = try Self.folderAndPattern(FilePath(destination), count: frames.wholeCount)
    let pipeline = try FramePipeline(self)
    // With a pattern, the user has named every frame's file, so any of them may be replaced. With only a folder, just
    // the PNG files that this library wrote may be replaced.
    let isNamed: Bool = folder != FilePath(destination)
    func mayReplace(_ frame: FilePath) -> Bool { isNamed || PNGEncoder.isAuthor(of: frame) }
    try Staging.commit(to: folder, creatingIt: true, sparing: scene.inputFiles, replacing: mayReplace) { staging in
      try pipeline.run(frames.indices) { [compression] worker, number in
        try worker.bitmap(of: frames[number]).png(compression: compression)
      } consume: { number, png in
        try staging.add(png, named: pattern.name(for: number))
      }
    }
    reportWarnings(for: frames)
    reportLeftovers(in: folder) { name in
      guard let digits = pattern.digits(in: name) else { return false }
      return Int(digits).map { $0 >= frames.wholeCount || pattern.name(for: $0) != name } ?? true
    }
  }

  /// Passes each frame's pixels to `consume`, in order, with no padding between rows.
  public func streamFrames(_ frames: FrameSequence, format: PixelFormat = .rgba, to consume: ([UInt8]) throws -> Void)
    throws
  {
    let frames = try frames.shown(in: scene)
    try FramePipeline(self).stream(frames, format: format, to: consume)
    reportWarnings(for: frames)
  }

  private static func folderAndPattern(_ path: FilePath, count: Int) throws -> (FilePath, FilePattern) {
    if let pattern = try FilePattern(parsing: path.name) {
      _ = try path.type(among: ["png"])
      return (path.folder, pattern)
    }
    let animate = Setting.named("writeAnimation", flag: "animate")
    try path.checkIsFolderName(advice: "give a folder or a pattern such as bar_%03d.png, or use \(animate)")
    return (path, FilePattern(prefix: "bar_", width: max(3, String(count - 1).count), suffix: ".png"))
  }
}
