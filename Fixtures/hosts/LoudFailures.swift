// Tests that must each fail their run. .ci/examples puts them in a package of their own.
import Dispatch
import RetroSnapshotTesting
import Testing
import XCTest

private let bar: Snapshot = .scene(.classic, value: 0.5)

@Test func inADetachedTask() async {
  await Task.detached { assertSnapshot(of: bar) }.value
}

@Test func onAQueue() async {
  await withCheckedContinuation { done in
    DispatchQueue.global().async {
      assertSnapshot(of: bar)
      done.resume()
    }
  }
}

@Test func sharesANameFirst() { assertSnapshot(of: bar, named: "full") }
@Test func sharesANameSecond() { assertSnapshot(of: bar, named: "full") }

@Test(arguments: [0.25, 0.75]) func casesWithoutNames(value: Double) {
  assertSnapshot(of: .scene(.classic, value: value))
}

struct TwinSuiteOne {
  @Test func half() { assertSnapshot(of: bar) }
}

struct TwinSuiteTwo {
  @Test func half() { assertSnapshot(of: bar) }
}

final class Threads: XCTestCase {
  func testOffTheMainThread() async {
    await Task.detached { assertSnapshot(of: bar) }.value
  }
}

final class TwinCaseOne: XCTestCase {
  func testHalf() { assertSnapshot(of: bar) }
}

final class TwinCaseTwo: XCTestCase {
  func testHalf() { assertSnapshot(of: bar) }
}
