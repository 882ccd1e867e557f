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
    let (folder, pattern) = try Self.folderAndPattern(FilePath(destination), count: frames.wholeCount)
    let (pipeline, compression) = (try FramePipeline(self), compression)
    try Staging.commit(to: folder, creatingIt: true, sparing: scene.inputFiles) { staging in
      try pipeline.run(frames.indices) { worker, number in
        try worker.bitmap(of: frames[number]).png(compression: compression)
      } consume: { number, png in
        try staging.add(png, named: pattern.name(for: number))
      }
    }
    reportLeftovers(of: pattern, in: folder, keeping: 0..<frames.wholeCount)
  }

  /// Passes each frame's pixels to `consume`, in order, with no padding between rows.
  public func streamFrames(_ frames: FrameSequence, format: PixelFormat = .rgba, to consume: ([UInt8]) throws -> Void)
    throws
  {
    try FramePipeline(self).run(frames.indices) { worker, number in
      try worker.bytes(of: frames[number], format: format)
    } consume: { _, bytes in
      try consume(bytes)
    }
  }

  /// Names the files that look like part of this export but are not, because some loaders take a whole folder.
  func reportLeftovers(of pattern: FilePattern, in folder: FilePath, keeping numbers: Range<Int>) {
    var count = 0
    var range: (first: String, last: String)?
    func precedes(_ first: String, _ second: String) -> Bool { (first.utf8.count, first) < (second.utf8.count, second) }
    folder.forEachEntry { name in
      guard let digits = pattern.digits(in: name) else { return }
      if let number = Int(digits), numbers.contains(number), pattern.name(for: number) == name { return }
      count += 1
      let (first, last) = range ?? (name, name)
      range = (precedes(name, first) ? name : first, precedes(last, name) ? name : last)
    }
    guard let range else { return }
    let names = count == 1 ? range.first.quoted : "\(range.first.quoted) to \(range.last.quoted)"
    onNotice(
      "\(folder.string.quoted) still holds \(count) stale \(count == 1 ? "file" : "files") of the same pattern (\(names)); "
        + "remove what an earlier export left, or a loader may pick it up")
  }

  private static func folderAndPattern(_ path: FilePath, count: Int) throws -> (FilePath, FilePattern) {
    if let pattern = try FilePattern(parsing: path.name) {
      _ = try path.type(among: ["png"])
      return (path.folder, pattern)
    }
    try path.checkIsFolderName(advice: "give a folder or a pattern such as bar_%03d.png, or use animate")
    return (path, FilePattern(prefix: "bar_", width: max(3, String(count - 1).count), suffix: ".png"))
  }
}
