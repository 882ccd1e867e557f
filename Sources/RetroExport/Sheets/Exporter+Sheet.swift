import RetroProgressBar

/// One of the scenes of a sheet.
public struct SheetEntry: Sendable {
  /// The base name of the entry's animation and frames.
  public var name: String
  /// What is drawn.
  public var scene: Scene
  /// Its frames and their speed.
  public var frames: FrameSequence

  /// Creates an entry.
  public init(_ name: String, scene: Scene, frames: FrameSequence) {
    self.name = name
    self.scene = scene
    self.frames = frames
  }
}

extension Exporter {
  /// Writes a sprite sheet at `path`, which ends in `.png`, and its atlas beside it.
  ///
  /// Further pages are named `bar-1.png`, `bar-2.png` and so on.
  public func writeSheet(_ frames: FrameSequence, to path: String, options: SheetOptions = SheetOptions()) throws {
    try writeSheet(
      of: [SheetEntry(options.name ?? FilePath(path).stem, scene: scene, frames: frames)], to: path, options: options)
  }

  /// Packs up to 1,000 scenes of any sizes into one sheet. The exporter's own scene is not used.
  public func writeSheet(of given: [SheetEntry], to path: String, options: SheetOptions = SheetOptions()) throws {
    let file = FilePath(path)
    _ = try file.type(among: ["png"])
    try SheetEntry.checkCount(given.count)
    let entries = try given.map { SheetEntry($0.name, scene: $0.scene, frames: try $0.frames.shown(in: $0.scene)) }
    try Self.check(entries, for: file)
    // Every scale is checked before any is rendered.
    let jobs = try ExportScale.list(options.scales).map { scale in
      var scaled = entries
      for index in scaled.indices { scale.apply(to: &scaled[index].scene) }
      return (job: try SheetJob(scaled, options: options, settings: self), tag: scale.tag)
    }
    func isEarlierOutput(_ other: FilePath) -> Bool {
      if other.suffix == file.suffix { return other.isExtraPage(of: file) }
      return options.format.isAtlas(other, "\(other.stem).\(file.suffix)")
    }
    let pages = try Staging.commit(
      to: file.folder, named: file, sparing: entries.flatMap(\.scene.inputFiles), replacing: isEarlierOutput
    ) { staging in
      try jobs.map { job, tag in
        let atlas = try job.writePages(named: file, tag: tag, to: staging)
        try options.format.write(atlas, staging)
        return atlas.pages
      }
    }
    report(on: entries, pages: pages, options: options)
    reportLeftovers(
      of: file, pages: Array(pages.joined()), format: options.format, sparing: entries.flatMap(\.scene.inputFiles))
  }

  private static func check(_ entries: [SheetEntry], for file: FilePath) throws {
    for name in [file.stem] + entries.map(\.name) { try Atlas.checkName(name) }
    try Atlas.checkAreDistinct(entries.map(\.name))
    guard case let count = entries.reduce(0, { $0 + $1.frames.count }), count > Limits.frames else { return }
    throw RetroBarError("\(count) frames are past the limit of \(Limits.frames) in a job; ask for fewer")
  }

  private func report(on entries: [SheetEntry], pages: [[Atlas.Page]], options: SheetOptions) {
    for entry in entries {
      var exporter = Exporter(entry.scene)
      exporter.onNotice = { onNotice(entries.count > 1 ? "\(entry.name.quoted): \($0)" : $0) }
      exporter.reportWarnings(for: entry.frames)
    }
    for set in pages where set.count > 1 {
      onNotice("the sheet \(set[0].stem.quoted) has \(set.count) pages; raise \(Setting.maximumSize) to get fewer")
    }
    if options.scales.isEmpty, Set(entries.map(\.scene.scale)).count > 1 {
      onNotice(
        "the scenes have unlike scales and an atlas has one, so it says 1; give \(Setting.named("scales", flag: "--scale")) to draw them alike"
      )
    }
    for entry in entries where options.format.name == SheetFormat.sparrow.name {
      let prefix = entry.name + "_"
      guard let other = entries.first(where: { $0.name.hasPrefix(prefix) }) else { continue }
      onNotice(
        "Starling finds frames by their prefix, so \(prefix.quoted) also takes those of \(other.name.quoted); rename one of the scenes"
      )
    }
    if options.format.isLoadedByURL, let mark = pages[0][0].image.first(where: "#?%\\".contains) {
      onNotice(
        "PixiJS and Phaser take \(pages[0][0].image.quoted) as a URL and will not find it; choose a name without '\(mark)'"
      )
    }
  }

  /// Reports files that an earlier export left: extra pages, other scales, and atlases in other formats.
  private func reportLeftovers(of file: FilePath, pages: [Atlas.Page], format: SheetFormat, sparing inputs: [FilePath])
  {
    let written = Set(pages.map(\.stem))
    let inputs = Set(inputs.compactMap(\.identity))
    reportLeftovers(in: file.folder) { name in
      let other = file.folder.appending(name)
      let stem = FilePath(name).stem
      guard stem.hasPrefix(file.stem), other.identity.map(inputs.contains) != true else { return false }
      let rest = stem.dropFirst(file.stem.count)
      let page = rest.prefix { $0 != "@" }
      let tag = rest.drop { $0 != "@" }
      // A lone "bar-7.png" is more likely another sheet than a page of this one.
      let isPage =
        page.isEmpty
        || page.hasPrefix("-") && Int(page.dropFirst()) != nil
          && file.folder.appending("\(file.stem)-1\(tag).\(file.suffix)").exists
      guard isPage, tag.isEmpty || tag.hasSuffix("x") && Double(tag.dropFirst().dropLast()) != nil else { return false }
      guard other.suffix != file.suffix else { return !written.contains(stem) }
      let isCurrent = other.suffix == format.suffix && written.contains(stem)
      return !isCurrent && SheetFormat.all.contains { $0.suffix == other.suffix } && other.looksLikeAtlas
    }
  }
}

extension SheetEntry {
  package static func checkCount(_ count: Int) throws {
    guard (1...Limits.scenesInSheet).contains(count) else {
      throw RetroBarError("a sheet holds from 1 to the limit of \(Limits.scenesInSheet) scenes, not \(count)")
    }
  }
}

extension FilePath {
  fileprivate var looksLikeAtlas: Bool {
    let start = String(decoding: firstBytes(1024), as: UTF8.self)
    return ["\"frames\"", "<TextureAtlas", "SpriteFrames", "format: RGBA8888", "background-size"].contains {
      start.contains($0)
    }
  }
}
