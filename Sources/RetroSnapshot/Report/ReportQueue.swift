import RetroPlatform

/// Batches the snapshot results that are to be added to one report.
///
/// Extending a report rewrites all its cases, so doing that for each snapshot would take quadratic time. Instead a
/// batch is written when it reaches a fixed fraction of the report's size, and the last batch when the process exits.
struct ReportQueue {
  /// A batch is written once it has one case for this many in the report, so a report up to this size is
  /// always current.
  private static let batchRatio: Int = 16
  /// The first failures, up to this many, are written immediately, so that they are reported even if the run crashes.
  private static let urgentFailureCount: Int = 16

  private static let queues: Locked<[FilePath: ReportQueue]> = {
    atexit {
      do { try ReportQueue.writeAll() } catch { try? OutputFile.standardError.append("retrobar: \(error)\n") }
    }
    return Locked([:])
  }()

  private var waiting: [SnapshotCheck] = []
  private var writtenCount: Int = 0
  private var failureCount: Int = 0

  static func add(_ check: SnapshotCheck, to folder: FilePath) throws {
    try queues.withLock { try $0[folder, default: ReportQueue()].add(check, to: folder) }
  }

  static func writeAll() throws {
    try queues.withLock { queues in
      for folder in Array(queues.keys) { try queues[folder]?.write(to: folder) }
    }
  }

  private mutating func add(_ check: SnapshotCheck, to folder: FilePath) throws {
    waiting.append(check)
    if !check.passed { failureCount += 1 }
    let isUrgent: Bool = !check.passed && failureCount <= Self.urgentFailureCount
    if isUrgent || waiting.count * Self.batchRatio >= writtenCount { try write(to: folder) }
  }

  private mutating func write(to folder: FilePath) throws {
    guard !waiting.isEmpty else { return }
    let batch: [SnapshotCheck] = waiting
    waiting = []
    writtenCount = try SnapshotReport.extending(folder, tolerance: .exact) { report in
      for check in batch { try report.add(check.entry, result: check.result) }
      return report.caseCount
    }
  }
}
