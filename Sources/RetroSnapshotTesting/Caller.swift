import RetroSnapshot

#if canImport(Testing) && canImport(XCTest)
  import Testing
  import XCTest

  /// The call that asks for a golden, and the test that it is made in.
  struct Caller: Codable, CustomStringConvertible {
    let function: String
    let file: String
    let line: UInt
    /// What tells the running test from all others. Nothing does off a Swift Testing test's task.
    let test: String?
    /// The test's name with those of its suites, as in `Dark.half`, where the framework tells it.
    let qualifiedName: String?
    /// The cases of a parameterised test run in any order, and Swift Testing does not tell them apart.
    let isParameterized: Bool

    /// The one XCTest that this process was started for, as each is under `swift test --parallel`.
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

  /// Learns the name of each XCTest as it starts. It is made during the first test with a snapshot, so it misses that one.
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
