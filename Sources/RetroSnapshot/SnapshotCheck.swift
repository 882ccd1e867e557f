/// The outcome of one snapshot in a test, with the pictures that a report or an attachment needs.
package struct SnapshotCheck {
  private(set) var entry: SnapshotReport.Entry
  /// Success with nil if it matches, success with the reason if it does not, and failure if it could not be compared.
  package private(set) var result: Result<SnapshotFailure?, any Error> = .success(nil)

  /// Creates the outcome of a snapshot that was rejected before it could be compared.
  package init(refusing golden: FilePath, because error: any Error) {
    entry = Self.entry(for: golden)
    result = .failure(error)
  }

  /// Verifies a snapshot. If `writesFiles` is false it only compares, which is needed when another snapshot has already
  /// used the golden.
  package init(
    _ snapshot: Snapshot, against golden: FilePath, tolerance: Tolerance, record: RecordMode?, writesFiles: Bool = true
  ) {
    let start: ContinuousClock.Instant = .now
    var entry: SnapshotReport.Entry = Self.entry(for: golden)
    result = Result { try snapshot.verify(&entry, tolerance: tolerance, record: record, writesFiles: writesFiles) }
    entry.duration = start.duration(to: .now)
    entry.tolerance = tolerance
    self.entry = entry
  }

  private static func entry(for golden: FilePath) -> SnapshotReport.Entry {
    let name: Substring = golden.string.trimmingPrefix(FilePath(".").resolved.appending("").string)
    return SnapshotReport.Entry(name: String(name), golden: golden)
  }

  package var goldenName: String { entry.golden.name }

  package var passed: Bool {
    if case .success(nil) = result { true } else { false }
  }

  /// Appends `advice` to the reason of a failure.
  package mutating func advise(_ advice: String) {
    guard case .success(var failure?) = result else { return }
    failure.reason += "; \(advice)"
    result = .success(failure)
  }

  /// A PNG of the expected, difference and actual pictures, or of the actual one alone if there is no golden.
  package func png() throws -> [UInt8]? {
    guard let actual = entry.actual else { return nil }
    guard let expected = entry.expected else { return try actual.png() }
    return try Comparison(expected: expected, actual: actual, tolerance: entry.tolerance ?? .exact).picture().png()
  }

  /// Adds this outcome to the report at `path`, unless that is nil. In one run, a golden has one case for
  /// each `caller`.
  package func addToReport(at path: String? = SnapshotReport.folderForTests, caller: String? = nil) throws {
    guard let path else { return }
    var check: SnapshotCheck = self
    check.entry.caller = caller
    try ReportQueue.add(check, to: FilePath(path))
  }
}
