import RetroPlatform

/// One run of a test program. It can span several processes: `swift test` starts one for each framework, and with
/// `--parallel` one for each XCTest.
package struct TestRun: Codable, Hashable, Sendable {
  /// The test program's absolute path.
  package let program: String
  /// The program's modification date, which identifies the build.
  let buildDate: Date?
  /// The ID of the parent process.
  let parent: Int32

  package static let current: TestRun = {
    let words: [String] = CommandLine.arguments
    let program: String = FilePath(words.first { $0.hasSuffix(".xctest") } ?? words[0]).absolute.string
    let date: Date? = (try? FileManager.default.attributesOfItem(atPath: program))?[.modificationDate] as? Date
    return TestRun(program: program, buildDate: date, parent: getppid())
  }()

  /// Whether `later` runs another build of the same program, which may lack some of this one's tests.
  func isOutdated(by later: TestRun) -> Bool { program == later.program && buildDate != later.buildDate }
}
