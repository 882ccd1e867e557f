import RetroProgressBar
import RetroRigs

extension Exporter {
  /// Writes a rig of the scene: pages at `path`, which ends in `.png`, and beside them the tables and any player.
  ///
  /// Further pages are named `hud-1.png`, `hud-2.png` and so on. The manual's page on rigs has the rest.
  @discardableResult
  public func writeRig(named name: String = "bar", to path: String, options: RigOptions = RigOptions()) throws
    -> RigSummary
  {
    try writeRig(of: [RigEntry(name, scene: scene)], to: path, options: options)
  }

  /// Writes one rig of up to 1,000 scenes, in place of the exporter's own.
  @discardableResult
  public func writeRig(of entries: [RigEntry], to path: String, options: RigOptions = RigOptions()) throws -> RigSummary
  {
    let file = FilePath(path)
    try check(entries, for: file, options: options)
    let packer = try RigPacker(options)
    var notices: [String] = []
    func isEarlierOutput(_ other: FilePath) -> Bool {
      if let player = options.format.player, other.name == player.name { return player.isUnedited(at: other) }
      if other.suffix == file.suffix { return other.isExtraPage(of: file) }
      return options.format.notation.isAuthor(of: other)
    }
    let summary = try Staging.commit(
      to: file.folder, named: file, sparing: entries.flatMap(\.scene.inputFiles), replacing: isEarlierOutput
    ) { staging in
      let bars = try bake(entries, options: options)
      for (entry, bar) in zip(entries, bars) {
        notices += (entry.scene.warnings() + bar.notices).map { entries.count > 1 ? "\(entry.name.quoted): \($0)" : $0 }
      }
      let atlas = try packer.pack(bars.flatMap(\.pieces).distinct)
      let names = atlas.layouts.indices.map { "\(file.stem)\($0 == 0 ? "" : "-\($0)").\(file.suffix)" }
      let palettes = entries.compactMap(\.scene.palette?.table)
      for (index, name) in names.enumerated() {
        var page = try atlas.page(index)
        page.palette = palettes.count == entries.count ? ColorTable(joining: palettes) : nil
        try staging.add(page.png(compression: compression, jobs: jobs), named: name)
      }
      let tables = try zip(entries, bars).map { ($0.name, try $1.json(places: atlas.places)) }
      let notation = options.format.notation
      let text = notation.file(of: ["rig": 1, "pages": .strings(names), "bars": .object(tables)])
      try staging.add(Array(text.utf8), named: "\(file.stem).\(notation.suffix)")
      if let player = options.format.player { try staging.add(player.bytes, named: player.name) }
      try onProgress(2 * entries.count + 1, 2 * entries.count + 1)
      return RigSummary(of: bars, pages: names, pixelCount: atlas.layouts.reduce(0) { $0 + $1.width * $1.height })
    }
    notices.forEach(onNotice)
    reportLeftovers(in: file.folder) { name in
      let number = Int(FilePath(name).stem.dropFirst(file.stem.count + 1)) ?? 0
      return name == "\(file.stem)-\(number).\(file.suffix)" && number >= summary.pages.count
        && file.folder.appending("\(file.stem)-1.\(file.suffix)").exists
    }
    return summary
  }

  private func check(_ entries: [RigEntry], for file: FilePath, options: RigOptions) throws {
    _ = try file.type(among: ["png"])
    try RigEntry.checkCount(entries.count)
    for name in [file.stem] + entries.map(\.name) { try Atlas.checkName(name) }
    try Atlas.checkAreDistinct(entries.map(\.name))
    guard "\(file.stem).\(options.format.notation.suffix)".normalized != options.format.player?.name else {
      throw RetroBarError("\(file.stem.quoted) is the name of the player, which goes beside the rig; choose another")
    }
  }

  private func bake(_ entries: [RigEntry], options: RigOptions) throws -> [RiggedBar] {
    let baking = try BakingOptions(
      framesPerSecond: options.framesPerSecond, glyphs: options.glyphs, renderer: renderer, jobs: jobs)
    var done = 0
    return try entries.map { entry in
      func bake() throws -> RiggedBar {
        try RiggedBar(entry.scene, options: baking) {
          done += 1
          try onProgress(done, 2 * entries.count + 1)
        }
      }
      return try entries.count > 1 ? reportingErrors(in: entry.name.quoted, bake) : bake()
    }
  }
}

extension RigEntry {
  package static func checkCount(_ count: Int) throws {
    guard (1...Limits.scenesInSheet).contains(count) else {
      throw RetroBarError("a rig holds from 1 to the limit of \(Limits.scenesInSheet) scenes, not \(count)")
    }
  }
}

extension RigSummary {
  fileprivate init(of bars: [RiggedBar], pages: [String], pixelCount: Int) {
    let difference = bars.reduce(Difference()) { $0.union($1.difference) }
    let quadCount = bars.map(\.mostQuads).max() ?? 0
    self.init(
      pages: pages, pixelCount: pixelCount, maximumQuadCount: quadCount, meanDifference: difference.mean,
      leastMatchingFraction: 1 - difference.farFraction,
      description: "\(pages.count) \(pages.count == 1 ? "page" : "pages"), \(pixelCount) pixels, at most \(quadCount) "
        + "quads a frame; the worst difference from render is \(difference.description)")
  }
}
