import RetroSnapshot
import Synchronization

#if canImport(Testing) && canImport(XCTest)
  import Testing
  import XCTest

  /// Who asks for a golden, so that two tests cannot share one unawares.
  struct Caller: CustomStringConvertible {
    private static let owners: Locked<[FilePath: Caller]> = Locked([:])

    private let function: String
    private let place: String
    /// What tells the running test from all others. Nothing does off a Swift Testing test's task.
    private let test: String?

    init(function: String, place: String) {
      self.function = function
      self.place = place
      test = Test.current?.id.description ?? XCTestCounter.runningTest
    }

    var isInKnownTest: Bool { test != nil }

    var description: String { "\(function) at \(place)" }

    /// Throws if the golden is another test's. Otherwise returns any words for a failure to end in.
    ///
    /// A caller that may or may not be the owner's test can compare, but must not record over the golden.
    func claim(_ golden: FilePath) throws -> (advice: String?, mayRecord: Bool) {
      let earlier = Self.owners.withLock { owners in
        defer { owners[golden] = owners[golden] ?? self }
        return owners[golden]
      }
      guard let owner = earlier else { return (nil, true) }
      let again = "this test has used that golden before; if this is another snapshot, give it its own `named:`"

      let clash = "\(owner) and \(self) share the golden \(golden.name.quoted); give one of them another `named:`"
      if let test, let other = owner.test {
        guard test == other else { throw RetroBarError(clash) }
        return (again, true)
      }
      guard function == owner.function else { throw RetroBarError(clash) }
      return place == owner.place ? (again, true) : (clash, false)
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
