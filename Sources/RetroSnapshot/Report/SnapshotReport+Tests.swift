import RetroPlatform

// Tests run on many threads and in several processes, and none knows that it is the last. So each extends the report.
extension SnapshotReport {
  /// The file in which a report of tests keeps its cases.
  static let journal: String = ".cases"

  static var folderForTests: String? {
    ProcessInfo.processInfo.environment["RETROBAR_REPORT"].flatMap { $0.isEmpty ? nil : $0 }
  }

  /// Runs `check`, and puts what it adds among the cases that the report has. Without a path there is none.
  static func extending<Result>(at path: String?, tolerance: Tolerance, _ check: (SnapshotReport?) throws -> Result)
    throws -> Result
  {
    guard let folder = path.map(FilePath.init) else { return try check(nil) }
    try checkIsFreeForReport(folder)
    // This makes the folder, so that it can be locked.
    try Staging.commit(to: folder, creatingIt: true) { _ in }
    let lock: Int32 = open(folder.string, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    defer { close(lock) }
    guard flock(lock, LOCK_EX) == 0 else { throw RetroBarError.system("cannot lock \(folder.string.quoted)") }
    return try writing(to: path, title: "Swift tests", tolerance: tolerance, after: cases(in: folder), check)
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
