import RetroExport
import RetroPlatform
import Synchronization

/// Writes results to standard output, and messages to standard error.
enum Terminal {
  private static let eraseLine: String = "\r\u{1B}[K"
  @TaskLocal private static var subject: String?
  private static let showsProgress: Atomic<Bool> = Atomic(false)

  @discardableResult
  static func print(_ text: String) throws -> ExitStatus {
    try OutputFile.standardOutput.append(text)
    return .done
  }

  static func tell(_ message: String) {
    clearProgress()
    try? OutputFile.standardError.append("retrobar: \(subject.map { "\($0.quoted): " } ?? "")\(message)\n")
  }

  /// Runs `body`. If there are several scenes, its messages and errors are prefixed with the scene's `name`.
  static func naming<Result>(_ name: String, if isOneOfSeveral: Bool, _ body: () throws -> Result) throws -> Result {
    try isOneOfSeveral ? reportingErrors(in: name.quoted) { try $subject.withValue(name, operation: body) } : body()
  }

  /// Returns a function that shows progress once a job has run for a moment, on a terminal only.
  static func progressMeter() -> (_ done: Int, _ total: Int) -> Void {
    guard isatty(2) == 1 else { return { _, _ in } }
    var due = ContinuousClock.now + .milliseconds(300)
    return { done, total in
      guard done < total else { return clearProgress() }
      guard ContinuousClock.now >= due else { return }
      due = .now + .milliseconds(100)
      let filled = 30 * done / total
      let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: 30 - filled)
      showsProgress.store(true, ordering: .relaxed)
      try? OutputFile.standardError.append("\(eraseLine)[\(bar)] \(100 * done / total)%")
    }
  }

  private static func clearProgress() {
    if showsProgress.exchange(false, ordering: .relaxed) { try? OutputFile.standardError.append(eraseLine) }
  }
}
