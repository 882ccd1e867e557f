import RetroPlatform

/// A folder of scene documents, each with its golden beside it: `case.json` and `case.png`.
public struct SceneFolder: Sendable {
  /// The result for one file.
  public struct Outcome: Sendable {
    /// The path of the scene's file, or of a golden that has no scene.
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
  /// Where `case.edges.png` exists, it is compared with ``Snapshot/edges(of:)``. A PNG file that is neither a scene's golden
  /// nor an image in one is reported as a failure. If `RETROBAR_REPORT` names a folder, the outcomes join the report there.
  public func verify(tolerance: Tolerance = .exact, record: RecordMode? = nil) throws -> [Outcome] {
    func check(_ report: SnapshotReport?) throws -> [Outcome] {
      try verify(tolerance: tolerance, record: record, report: report, onNotice: { _ in }, beforeEach: {})
    }
    guard let path = SnapshotReport.folderForTests else { return try check(nil) }
    return try SnapshotReport.extending(FilePath(path), tolerance: tolerance, check)
  }

  /// Verifies the folder. With `needsEdges`, each scene must also have an `.edges.png` golden. Throwing from
  /// `beforeEach` cancels the remaining checks.
  package func verify(
    tolerance: Tolerance, record: RecordMode?, needsEdges: Bool = false, report: SnapshotReport?,
    onNotice: (String) -> Void,
    beforeEach: () throws -> Void
  ) throws -> [Outcome] {
    let files = try folder.filesToCompare(followingLinks: false).map(folder.appending)
    let pictures = files.filter { $0.suffix.normalized == "png" }
    let documents = files.filter { $0.suffix.normalized == "json" && !$0.name.normalized.hasSuffix("schema.json") }
    guard !documents.isEmpty || !pictures.isEmpty else {
      throw RetroBarError("\(folder.string.quoted) holds no scene files (*.json)")
    }
    let scenes = documents.map { file in Result { try Scene(contentsOfFile: file.string, registry: registry) } }
    let images = Set(scenes.flatMap { (try? $0.get())?.inputFiles ?? [] }.map(\.resolved))
    let goldens = documents.map { document in
      pictures.first { $0.folder == document.folder && $0.stem == document.stem }
        ?? document.folder.appending(document.stem + ".png")
    }
    let edgeGoldens = documents.map { $0.folder.appending($0.stem + ".edges.png") }
    func check(_ file: FilePath, against golden: FilePath, snapshot: () throws -> Snapshot) throws -> Outcome {
      try beforeEach()
      var entry = SnapshotReport.Entry(name: folder.relative(file), golden: golden)
      let result = Result {
        let snapshot = try snapshot()
        return try reportingErrors(in: file.string.quoted) {
          guard !images.contains(golden.resolved) else {
            throw RetroBarError("its golden \(golden.name.quoted) is also an image in a scene; rename one of them")
          }
          return try snapshot.verify(&entry, tolerance: tolerance, record: record)
        }
      }
      try report?.add(entry, result: result)
      return Outcome(path: file.string, result: result)
    }
    var checked: [Outcome] = []
    for (index, document) in documents.enumerated() {
      checked.append(
        try check(document, against: goldens[index]) {
          let scene = try scenes[index].get()
          let still = try reportingErrors(in: document.string.quoted, scene.stillMoment)
          for warning in scene.warnings(at: [still]) { onNotice("\(document.string): \(warning)") }
          return .scene(scene, at: still)
        })
      let edges = edgeGoldens[index]
      let isTaken = goldens.contains(edges) || images.contains(edges.resolved)
      guard let scene = try? scenes[index].get(), needsEdges || edges.exists && !isTaken else { continue }
      checked.append(
        try check(edges, against: edges) {
          guard !isTaken else { throw RetroBarError("\(edges.string.quoted) belongs to another scene; rename it") }
          return .edges(of: scene)
        })
    }
    // A picture that seems orphaned may be an image used by a scene that failed to load.
    let areAllRead = scenes.allSatisfy { (try? $0.get()) != nil }
    let orphan = SnapshotFailure(
      reason: areAllRead
        ? "this golden has no scene; delete it, or restore the scene"
        : "no scene that can be read has this golden or image; mend the scenes first")
    return try checked
      + pictures.filter { !goldens.contains($0) && !edgeGoldens.contains($0) && !images.contains($0.resolved) }.map {
        golden in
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

  /// Returns the relative paths of the files in this folder and its subfolders, except for the pictures of reports.
  func filesToCompare(followingLinks: Bool, within parents: [Identity?] = []) throws -> [String] {
    guard isFolder else {
      throw RetroBarError(
        "\(string.quoted) is not a folder; \(exists ? "name the one that holds it" : "check the path")")
    }
    // Symbolic links can form a cycle.
    guard !parents.contains(identity) else { return [] }
    let skipped = SnapshotReport.pictures(in: self).union([Snapshot.failureFolder, Snapshot.goldenFolder])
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
