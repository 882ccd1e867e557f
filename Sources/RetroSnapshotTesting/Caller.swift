import RetroSnapshot
import Synchronization

#if canImport(Testing) && canImport(XCTest)
  import Testing
  import XCTest

  /// Who asks for a golden, so that two tests cannot share one unawares.
  struct Caller: CustomStringConvertible {
    private static let owners: Mutex<[FilePath: Caller]> = Mutex([:])

    private let function: String
    private let place: String
    /// What tells the running test from all others. Nothing does off a Swift Testing test's task.
    private let test: String?

    init(function: String, place: String) {
      self.function = function
      self.place = place
      test = Test.current?.id.description ?? XCTestCounter.runningTest
    }

    var description: String { "\(function) at \(place)" }

    /// Throws if the golden is another test's. If that cannot be told, returns the words for a failure to end in.
    func claim(_ golden: FilePath) throws -> String? {
      let owner = Self.owners.withLock { owners in
        owners[golden] = owners[golden] ?? self
        return owners[golden] ?? self
      }
      let clash = "\(owner) and \(self) share the golden \(golden.name.quoted); give one of them another `named:`"
      if let test, let other = owner.test {
        guard test == other else { throw RetroBarError(clash) }
        return nil
      }
      guard function == owner.function else { throw RetroBarError(clash) }
      return place == owner.place ? nil : clash
    }
  }

  /// XCTest runs its tests one at a time, so their number tells them apart.
  private final class XCTestCounter: NSObject, XCTestObservation, Sendable {
    private static let shared: XCTestCounter? = {
      guard !CommandLine.arguments.contains("swift-testing") else { return nil }
      let counter = XCTestCounter()
      XCTestObservationCenter.shared.addTestObserver(counter)
      return counter
    }()

    private let started: Atomic<Int> = Atomic(0)

    static var runningTest: String? { shared.map { String($0.started.load(ordering: .relaxed)) } }

    func testCaseWillStart(_ testCase: XCTestCase) { started.add(1, ordering: .relaxed) }
  }
#endif
