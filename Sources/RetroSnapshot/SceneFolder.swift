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
    guard folder.isFolder else {
      throw RetroBarError("\(folder.string.quoted) is not a folder; check the path")
    }
    let files = Self.files(in: folder)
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
    let checked = zip(documents, zip(scenes, goldens)).map { document, pair in
      Outcome(
        path: document.string,
        result: Result {
          let (scene, golden) = (try pair.0.get(), pair.1)
          return try reportingErrors(in: document.string.quoted) {
            guard !images.contains(golden.resolved) else {
              throw RetroBarError("its golden \(golden.name.quoted) is also an image in a scene; rename one of them")
            }
            return try Snapshot.scene(scene, value: scene.stillValue(), time: scene.time)
              .verify(against: golden.string, tolerance: tolerance, record: record)
          }
        })
    }
    let orphan = SnapshotFailure(description: "this golden has no scene; delete it, or restore the scene")
    let orphans = pictures.filter { !goldens.contains($0) && !images.contains($0.resolved) }
    return checked + orphans.map { Outcome(path: $0.string, result: .success(orphan)) }
  }

  /// Links to folders are not followed, so a loop of them cannot trap the search.
  private static func files(in folder: FilePath) -> [FilePath] {
    var names: [String] = []
    folder.forEachEntry {
      if !$0.hasPrefix("."), $0 != Snapshot.failureFolder, $0 != "__Snapshots__" { names.append($0) }
    }
    return names.sorted().map(folder.appending).flatMap { path in
      var status = stat()
      return lstat(path.string, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR ? files(in: path) : [path]
    }
  }
}
