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
    try verify(tolerance: tolerance, record: record, report: nil)
  }

  package func verify(tolerance: Tolerance, record: RecordMode?, report: SnapshotReport?) throws -> [Outcome] {
    let files = try folder.filesToCompare(besides: report).map(folder.appending)
    let pictures = files.filter { $0.suffix.folded == "png" }
    let documents = files.filter { $0.suffix.folded == "json" && !$0.name.folded.hasSuffix("schema.json") }
    guard !documents.isEmpty || !pictures.isEmpty else {
      throw RetroBarError("\(folder.string.quoted) holds no scene files (*.json)")
    }
    let scenes = documents.map { file in Result { try Scene(contentsOfFile: file.string, registry: registry) } }
    let images = Set(scenes.flatMap { (try? $0.get())?.usedFiles ?? [] }.map { FilePath($0).resolved })
    let goldens = documents.map { document in
      pictures.first { $0.folder == document.folder && $0.stem == document.stem }
        ?? document.folder.appending(document.stem + ".png")
    }
    let checked = try zip(documents, zip(scenes, goldens)).map { document, pair in
      var entry = SnapshotReport.Entry(name: folder.relative(document), golden: pair.1)
      let result = Result {
        let (scene, golden) = (try pair.0.get(), pair.1)
        return try reportingErrors(in: document.string.quoted) {
          guard !images.contains(golden.resolved) else {
            throw RetroBarError("its golden \(golden.name.quoted) is also an image in a scene; rename one of them")
          }
          let actual = try Compositor().bitmap(of: scene.composition(at: scene.still()))
          if report != nil { (entry.expected, entry.actual) = (try? Bitmap(contentsOfPNG: golden.string), actual) }
          return try Snapshot.bitmap(actual).verify(against: golden.string, tolerance: tolerance, record: record)
        }
      }
      try report?.add(entry, result: result)
      return Outcome(path: document.string, result: result)
    }
    let orphan = SnapshotFailure(description: "this golden has no scene; delete it, or restore the scene")
    return try checked
      + pictures.filter { !goldens.contains($0) && !images.contains($0.resolved) }.map { golden in
        try report?.add(
          SnapshotReport.Entry(
            name: folder.relative(golden), golden: golden, expected: try? Bitmap(contentsOfPNG: golden.string)),
          result: .success(orphan))
        return Outcome(path: golden.string, result: .success(orphan))
      }
  }
}

extension FilePath {
  fileprivate func relative(_ file: FilePath) -> String {
    String(decoding: file.string.utf8.dropFirst(appending("").string.utf8.count), as: UTF8.self)
  }

  /// The files in this folder and those within it, by their paths from it, without the pictures of `report`.
  func filesToCompare(besides report: SnapshotReport?) throws -> [String] {
    guard isFolder else { throw RetroBarError("\(string.quoted) is not a folder; check the path") }
    var names: [String] = []
    forEachEntry {
      if !$0.hasPrefix("."), $0 != Snapshot.failureFolder, $0 != "__Snapshots__", report?.owns(appending($0)) != true {
        names.append($0)
      }
    }
    return try names.sorted().flatMap { name in
      // Links to folders are not followed, so a loop of them cannot trap the search.
      var status = stat()
      let isFolder = lstat(appending(name).string, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
      return isFolder ? try appending(name).filesToCompare(besides: report).map { name + "/" + $0 } : [name]
    }
  }
}
