import RetroSnapshot

#if canImport(Testing) && canImport(XCTest)
  import Testing
  import XCTest

  /// Identifies a call of `assertSnapshot` and the test that makes it.
  struct Caller: Codable, CustomStringConvertible {
    let function: String
    let file: String
    let line: UInt
    /// A unique identifier of the running test. Under Swift Testing it is nil outside the test's task.
    let test: String?
    /// The test's name qualified by its suites, as in `Dark.half`, if the framework provides it.
    let qualifiedName: String?
    /// Whether the test is parameterised. Its cases run in any order, and Swift Testing does not identify them.
    let isParameterized: Bool

    /// The name of the only XCTest that this process runs, as under `swift test --parallel`, or else nil.
    static let onlyXCTest: String? = CommandLine.arguments.dropFirst().lazy.compactMap { word in
      word.wholeMatch(of: #/\w+\.(\w+)/(\w+)/#).map { "\($0.1).\($0.2)" }
    }.first { _ in XCTestWatcher.shared != nil }

    init(function: String, file: String, line: UInt) {
      self.function = function
      self.file = file
      self.line = line
      isParameterized = Test.current?.isParameterized ?? false
      if let id = Test.current?.id {
        test = id.description
        qualifiedName = id.nameComponents.map { $0.withoutParameters.filter { $0 != "`" } }.joined(separator: ".")
      } else {
        let name: String? = Self.onlyXCTest ?? XCTestWatcher.shared?.runningTest.withLock { $0 }
        test = XCTestWatcher.shared == nil ? nil : name ?? "the first XCTest with a snapshot"
        qualifiedName = name
      }
    }

    var place: String { "\(file):\(line)" }

    var description: String { "\(function) at \(place)" }
  }

  /// Records the name of each XCTest as it starts. The watcher is created during the first test that takes a snapshot,
  /// so it misses that test's name.
  private final class XCTestWatcher: NSObject, XCTestObservation, Sendable {
    static let shared: XCTestWatcher? = {
      guard !CommandLine.arguments.contains("swift-testing") else { return nil }
      let watcher = XCTestWatcher()
      XCTestObservationCenter.shared.addTestObserver(watcher)
      return watcher
    }()

    let runningTest: Locked<String?> = Locked(nil)

    func testCaseWillStart(_ testCase: XCTestCase) {
      let name: String = testCase.name
      runningTest.withLock { $0 = name }
    }
  }

  extension String {
    /// A function's name without its list of parameters. A raw identifier can have parentheses of its own.
    var withoutParameters: String { hasSuffix(")") ? String(self[..<(lastIndex(of: "(") ?? endIndex)]) : self }
  }
#endif
