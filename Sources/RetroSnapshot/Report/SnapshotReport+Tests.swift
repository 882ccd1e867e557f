import RetroPlatform

// Tests run on many threads and in several processes, and no test knows whether it is the last. Each test therefore
// extends the report on disk.
extension SnapshotReport {
  /// The name of the file in which a test report stores its cases.
  static let journal: String = ".cases"

  package static var folderForTests: String? {
    ProcessInfo.processInfo.environment["RETROBAR_REPORT"].flatMap { $0.isEmpty ? nil : $0 }
  }

  /// Runs `check` and merges the cases that it adds into the existing report. Cases from an earlier build are dropped.
  static func extending<Result>(
    _ folder: FilePath, tolerance: Tolerance, in run: TestRun = .current, _ check: (SnapshotReport) throws -> Result
  ) throws -> Result {
    try checkIsFreeForReport(folder)
    // This makes the folder, so that it can be locked.
    try Staging.commit(to: folder, creatingIt: true) { _ in }
    let lock: Int32 = open(folder.string, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    defer { close(lock) }
    guard flock(lock, LOCK_EX) == 0 else { throw RetroBarError.system("cannot lock \(folder.string.quoted)") }
    let kept: [Case] = try cases(in: folder).filter { $0.run?.isOutdated(by: run) == false }
    return try writing(into: folder, title: "Swift tests", tolerance: tolerance, run: run, after: kept, check)
  }

  /// The goldens that have no case, in each `__Snapshots__` folder that some case uses.
  static func unusedGoldens(beside cases: [Case]) -> [String] {
    let used: Set<String> = Set(cases.map(\.golden))
    let folders: Set<FilePath> = Set(
      used.map { FilePath($0).folder.absolute.folder.absolute }.filter { $0.name == Snapshot.goldenFolder })
    let files: [FilePath] = folders.flatMap { folder in
      ((try? folder.filesToCompare(followingLinks: false)) ?? []).map(folder.appending)
    }
    return files.filter { ["png", "txt"].contains($0.suffix) && !used.contains($0.string) }.map(\.string).sorted()
  }

  private static func cases(in folder: FilePath) throws -> [Case] {
    let file: FilePath = folder.appending(journal)
    guard file.exists else { return [] }
    guard let cases = try? JSONDecoder().decode([Case].self, from: Data(file.read(limit: Limits.imageFileBytes))) else {
      throw RetroBarError("the report in \(folder.string.quoted) is damaged; delete it")
    }
    return cases
  }
}
