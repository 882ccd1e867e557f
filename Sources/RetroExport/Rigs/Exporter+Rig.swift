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
      if let player = options.format.playerFiles.first(where: { $0.name == other.name }) {
        return player.isUnedited(at: other)
      }
      if other.suffix == file.suffix { return other.isExtraPage(of: file) }
      return options.format.notation.isAuthor(of: other)
    }
    let scales: [ExportScale] = try ExportScale.list(options.scales)
    var done: Int = 0
    func step() throws {
      done += 1
      try onProgress(done, scales.count * 2 * entries.count + 1)
    }
    let summary = try Staging.commit(
      to: file.folder, named: file, sparing: entries.flatMap(\.scene.inputFiles), replacing: isEarlierOutput
    ) { staging in
      var all: [RiggedBar] = []
      var pages: [(name: String, pixelCount: Int)] = []
      for scale in scales {
        var scaled: [RigEntry] = entries
        for index in scaled.indices { scale.apply(to: &scaled[index].scene) }
        let bars: [RiggedBar] = try bake(scaled, options: options, didBakeMode: step)
        for (entry, bar) in zip(scaled, bars) {
          notices += (entry.scene.warnings() + bar.notices).map {
            entries.count > 1 ? "\(entry.name.quoted): \($0)" : $0
          }
        }
        pages += try write(
          Array(zip(entries.map(\.name), bars)), as: file, tag: scale.tag, options: options, packer: packer, to: staging
        )
        all += bars
      }
      for player in options.format.playerFiles { try staging.add(player.bytes, named: player.name) }
      try step()
      return RigSummary(of: all, pages: pages.map(\.name), pixelCount: pages.reduce(0) { $0 + $1.pixelCount })
    }
    notices.distinct.forEach(onNotice)
    reportLeftovers(in: file.folder) { name in
      let number = Int(FilePath(name).stem.dropFirst(file.stem.count + 1)) ?? 0
      return name == "\(file.stem)-\(number).\(file.suffix)" && !summary.pages.contains(name)
        && file.folder.appending("\(file.stem)-1.\(file.suffix)").exists
        && file.folder.appending(name).isExtraPage(of: file)
    }
    return summary
  }

  /// Stages the pages and the tables of one scale, and returns the pages.
  private func write(
    _ bars: [(name: String, bar: RiggedBar)], as file: FilePath, tag: String, options: RigOptions, packer: RigPacker,
    to staging: Staging
  ) throws -> [(name: String, pixelCount: Int)] {
    let atlas = try packer.pack(bars.flatMap(\.bar.pieces).distinct)
    let names: [String] = atlas.layouts.indices.map { "\(file.stem)\($0 == 0 ? "" : "-\($0)")\(tag).\(file.suffix)" }
    let palettes = bars.compactMap(\.bar.scene.palette?.table)
    let pixelCount: Int = atlas.layouts.reduce(0) { $0 + $1.width * $1.height }
    let embedsPixels: Bool =
      options.embedsPixels || (options.format.notation as? any SourceNotation)?.needsPixels == true
    guard !embedsPixels || pixelCount <= RigContents.mostEmbeddedPixels else {
      throw RetroBarError(
        "the rig's \(pixelCount) pixels are past the limit of \(RigContents.mostEmbeddedPixels) for embedding; "
          + "lower the scale, or load the pages from their files")
    }
    let pages: [RigContents.Page] = try names.enumerated().map { index, name in
      var page: Bitmap = try atlas.page(index)
      page.palette = palettes.count == bars.count ? ColorTable(joining: palettes) : nil
      try staging.add(page.png(compression: compression, jobs: jobs), named: name)
      return RigContents.Page(
        name: name, width: page.width, height: page.height, pixels: embedsPixels ? page.bytes : nil)
    }
    var fonts: [JSON] = []
    let tables: JSON.Members = try bars.map { ($0.name, try $0.bar.json(places: atlas.places, fonts: &fonts)) }
    let notation: any RigNotation = options.format.notation
    let contents: RigContents = RigContents(
      stem: file.stem + tag, pages: pages,
      tables: ["rig": 2, "pages": .strings(names), "fonts": .array(fonts), "bars": .object(tables)])
    try staging.add(notation.file(of: contents), named: "\(contents.stem).\(notation.suffix)")
    return pages.map { ($0.name, $0.width * $0.height) }
  }

  private func check(_ entries: [RigEntry], for file: FilePath, options: RigOptions) throws {
    _ = try file.type(among: ["png"])
    try RigEntry.checkCount(entries.count)
    for name in [file.stem] + entries.map(\.name) { try Atlas.checkName(name) }
    try Atlas.checkAreDistinct(entries.map(\.name))
    guard !options.embedsPixels || options.format.notation is any SourceNotation else {
      throw RetroBarError("a rig for \(options.format.name) cannot embed its pixels; only one that is compiled can")
    }
    let tables: String = "\(file.stem).\(options.format.notation.suffix)"
    guard !options.format.playerFiles.contains(where: { $0.name.normalized == tables.normalized }) else {
      throw RetroBarError("\(file.stem.quoted) is the name of the player, which goes beside the rig; choose another")
    }
  }

  private func bake(_ entries: [RigEntry], options: RigOptions, didBakeMode: () throws -> Void) throws -> [RiggedBar] {
    var baking = try BakingOptions(
      framesPerSecond: options.framesPerSecond, glyphs: options.glyphs, renderer: renderer, jobs: jobs)
    baking.recolors = options.recolors
    baking.includesMarquee = options.includesMarquee
    baking.allowsInexact = options.allowsInexact
    baking.checkCancellation = checkCancellation
    return try entries.map { entry in
      func bake() throws -> RiggedBar { try RiggedBar(entry.scene, options: baking, didBakeMode: didBakeMode) }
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
      description: "\(pages.count) \(pages.count == 1 ? "page" : "pages"), \(pixelCount) pixels, up to \(quadCount) "
        + "quads a frame at the exported length; the worst difference from render is \(difference.description)")
  }
}
