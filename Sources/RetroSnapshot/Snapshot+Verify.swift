import RetroPlatform

/// Why a snapshot did not pass.
public struct SnapshotFailure: Sendable, CustomStringConvertible {
  var reason: String
  /// The lines of a text that differ.
  var changes: String = ""
  /// The PNG file with the expected, difference and actual pictures, if one was written.
  public internal(set) var picturePath: String?
  /// The shell command that replaces the golden with the actual picture or text.
  var acceptingCommand: String?

  /// What differs or what was recorded, and what to do next.
  public var description: String { reason + (acceptingCommand.map { "; to accept it: \($0)" } ?? "") + changes }
}

extension Snapshot {
  /// The folder, beside a golden, that pictures of its failures go to.
  static let failureFolder: String = "__Failures__"
  /// The folder, beside a test's source file, that holds its goldens.
  package static let goldenFolder: String = "__Snapshots__"

  /// Compares the snapshot with its golden, and records it if the mode says so. This needs no test framework.
  ///
  /// A failure leaves the actual picture or text in `__Failures__`, beside the golden. If `RETROBAR_REPORT` names a
  /// folder, the outcome joins the report there.
  ///
  /// - Parameters:
  ///   - path: The golden's file.
  ///   - tolerance: How far pictures may differ. Text must always be the same.
  ///   - record: When to write the golden. By default this is `RETROBAR_RECORD`, or else `never` when `CI` is set and
  ///     `missing` otherwise.
  /// - Returns: Nil if the snapshot matches a golden that was already there.
  /// - Throws: If the snapshot cannot be rendered, or a file cannot be read or written.
  public func verify(against path: String, tolerance: Tolerance = .exact, record: RecordMode? = nil) throws
    -> SnapshotFailure?
  {
    try verify(against: FilePath(path), tolerance: tolerance, record: record, report: SnapshotReport.folderForTests)
  }

  func verify(against golden: FilePath, tolerance: Tolerance, record: RecordMode?, report path: String?) throws
    -> SnapshotFailure?
  {
    let check: SnapshotCheck = SnapshotCheck(self, against: golden, tolerance: tolerance, record: record)
    try check.addToReport(at: path)
    return try check.result.get()
  }

  /// Verifies the snapshot against the entry's golden, and stores the expected and actual pictures in the entry.
  ///
  /// If `writesFiles` is false, it only compares: it records no golden and leaves `__Failures__` untouched.
  func verify(
    _ entry: inout SnapshotReport.Entry, tolerance: Tolerance, record: RecordMode?, writesFiles: Bool = true
  ) throws -> SnapshotFailure? {
    let mode = try record ?? RecordMode(environment: ProcessInfo.processInfo.environment)
    let golden = entry.golden
    let encode: () throws -> [UInt8]
    let compare: () throws -> SnapshotFailure?
    switch content {
    case .picture(let render):
      let bitmap = try render()
      let expected = Result { try Bitmap(contentsOfPNG: golden.string) }
      entry.actual = bitmap
      entry.expected = try? expected.get()
      encode = { try bitmap.png(compression: .best) }
      compare = {
        let comparison = try Comparison(expected: expected.get(), actual: bitmap, tolerance: tolerance)
        guard !comparison.matches else { return nil }
        return writesFiles ? Self.failure(of: comparison, for: golden) : SnapshotFailure(reason: "\(comparison)")
      }
    case .text(let describe):
      let text = try describe()
      entry.canBeAccepted = false
      encode = { Array(text.whole.utf8) }
      compare = {
        let changes = text.changes(from: try golden.read(limit: Limits.documentBytes))
        return changes.isEmpty
          ? nil : SnapshotFailure(reason: "the text differs from \(golden.string.quoted)", changes: changes)
      }
    }
    guard writesFiles else {
      entry.canBeAccepted = false
      return golden.exists ? try compare() : SnapshotFailure(reason: "there is no golden at \(golden.string.quoted)")
    }
    // Delete the files of an earlier failure, since they would be misleading.
    for file in [golden.failurePicture, golden.actualOfFailure] { unlink(file.string) }
    var failure: SnapshotFailure?
    if golden.exists, mode != .all {
      failure = try compare()
      if failure == nil { return nil }
    }
    guard mode == .never || failure != nil && mode == .missing else {
      try Staging.write(encode(), to: golden, creatingFolder: true)
      return SnapshotFailure(
        reason: (failure.map { "\($0.reason); " } ?? "")
          + "recorded \(golden.string.quoted); look at it, then run again",
        changes: failure?.changes ?? "", picturePath: failure?.picturePath)
    }
    var kept =
      failure
      ?? SnapshotFailure(
        reason: "there is no golden at \(golden.string.quoted); record it with RETROBAR_RECORD=missing")
    // A write error, such as a read-only folder, is ignored so that it does not hide the snapshot's failure.
    if (try? Staging.write(encode(), to: golden.actualOfFailure, creatingFolder: true)) != nil {
      kept.acceptingCommand = SnapshotReport.command(putting: golden.actualOfFailure, at: golden)
    }
    return kept
  }

  private static func failure(of comparison: Comparison, for golden: FilePath) -> SnapshotFailure {
    let picture = golden.failurePicture
    do {
      try Staging.write(comparison.picture().png(), to: picture, creatingFolder: true)
      return SnapshotFailure(reason: "\(comparison); see \(picture.string.quoted)", picturePath: picture.string)
    } catch {
      return SnapshotFailure(reason: "\(comparison); no picture was written: \(error)")
    }
  }
}

extension FilePath {
  fileprivate var failurePicture: FilePath { folder.appending(Snapshot.failureFolder).appending(name) }
  fileprivate var actualOfFailure: FilePath { failurePicture.folder.appending("\(stem).actual.\(suffix)") }
}
