import RetroPlatform

/// A folder of scene documents, each with its golden beside it: `case.json` and `case.png`.
public struct SceneFolder: Sendable {
  /// What became of one file.
  public struct Outcome: Sendable {
    /// The scene's file, or a golden that has none.
    public let path: String
    /// Success with nil if it matches, success with the reason if it does not, and failure if it could not be compared.
    public let result: Result<SnapshotFailure?, any Error>
  }

  private let folder: FilePath
  private let registry: LayerRegistry

  /// Creates a folder whose scenes may use the kinds in `registry`.
  public init(path: String, registry: LayerRegistry = .standard) {
    folder = FilePath(path)
    self.registry = registry
  }

  /// Renders each scene at its own `value` and `time`, in subfolders too, and compares it with its golden.
  ///
  /// A PNG file that is neither a scene's golden nor an image in one is reported as a failure.
  public func verify(tolerance: Tolerance = .exact, record: RecordMode? = nil) throws -> [Outcome] {
    try verify(tolerance: tolerance, record: record, report: nil, onNotice: { _ in }, beforeEach: {})
  }

  /// Throwing from `beforeEach` cancels the rest.
  package func verify(
    tolerance: Tolerance, record: RecordMode?, report: SnapshotReport?, onNotice: (String) -> Void,
    beforeEach: () throws -> Void
  ) throws -> [Outcome] {
    let files = try folder.filesToCompare(followingLinks: false).map(folder.appending)
    let pictures = files.filter { $0.suffix.folded == "png" }
    let documents = files.filter { $0.suffix.folded == "json" && !$0.name.folded.hasSuffix("schema.json") }
    guard !documents.isEmpty || !pictures.isEmpty else {
      throw RetroBarError("\(folder.string.quoted) holds no scene files (*.json)")
    }
    let scenes = documents.map { file in Result { try Scene(contentsOfFile: file.string, registry: registry) } }
    let images = Set(scenes.flatMap { (try? $0.get())?.inputFiles ?? [] }.map(\.resolved))
    let goldens = documents.map { document in
      pictures.first { $0.folder == document.folder && $0.stem == document.stem }
        ?? document.folder.appending(document.stem + ".png")
    }
    let checked = try zip(documents, zip(scenes, goldens)).map { document, pair in
      try beforeEach()
      var entry = SnapshotReport.Entry(name: folder.relative(document), golden: pair.1)
      let result = Result {
        let scene = try pair.0.get()
        let golden = pair.1
        return try reportingErrors(in: document.string.quoted) {
          guard !images.contains(golden.resolved) else {
            throw RetroBarError("its golden \(golden.name.quoted) is also an image in a scene; rename one of them")
          }
          let still = try scene.still()
          let actual = try Compositor().bitmap(of: scene.composition(at: still))
          for warning in scene.warnings(at: [still]) { onNotice("\(document.string): \(warning)") }
          if report != nil {
            entry.expected = try? Bitmap(contentsOfPNG: golden.string)
            entry.actual = actual
          }
          return try Snapshot.bitmap(actual).verify(against: golden.string, tolerance: tolerance, record: record)
        }
      }
      try report?.add(entry, result: result)
      return Outcome(path: document.string, result: result)
    }
    // A scene that cannot be read may use the picture as its art.
    let areAllRead = scenes.allSatisfy { (try? $0.get()) != nil }
    let orphan = SnapshotFailure(
      description: areAllRead
        ? "this golden has no scene; delete it, or restore the scene"
        : "no scene that can be read has this golden or image; mend the scenes first")
    return try checked
      + pictures.filter { !goldens.contains($0) && !images.contains($0.resolved) }.map { golden in
        try beforeEach()
        var entry = SnapshotReport.Entry(name: folder.relative(golden), golden: golden)
        entry.expected = report == nil ? nil : try? Bitmap(contentsOfPNG: golden.string)
        entry.canBeAccepted = areAllRead
        try report?.add(entry, result: .success(orphan))
        return Outcome(path: golden.string, result: .success(orphan))
      }
  }
}

extension FilePath {
  fileprivate func relative(_ file: FilePath) -> String {
    String(decoding: file.string.utf8.dropFirst(appending("").string.utf8.count), as: UTF8.self)
  }

  /// The files in this folder and those within it, by their paths from it, without the pictures of reports.
  func filesToCompare(followingLinks: Bool, within parents: [Identity?] = []) throws -> [String] {
    guard isFolder else {
      throw RetroBarError(
        "\(string.quoted) is not a folder; \(exists ? "name the one that holds it" : "check the path")")
    }
    // Links can make a loop.
    guard !parents.contains(identity) else { return [] }
    let skipped = SnapshotReport.pictures(in: self).union([Snapshot.failureFolder, "__Snapshots__"])
    var names: [String] = []
    forEachEntry { if !$0.hasPrefix("."), !skipped.contains($0) { names.append($0) } }
    return try names.sorted().flatMap { name in
      var status = stat()
      let isLink = lstat(appending(name).string, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
      guard appending(name).isFolder, followingLinks || !isLink else { return [name] }
      return try appending(name).filesToCompare(followingLinks: followingLinks, within: parents + [identity]).map {
        name + "/" + $0
      }
    }
  }
}
