import RetroSnapshotTesting
import Testing
import XCTest

struct AssertionTests {
  @Test func classicTree() {
    assertSnapshot(of: .layerTree(of: .classic, value: 0.6))
  }

  @Test func aFailureIsReportedAtTheCallersLine() {
    let line = #line + 2
    withKnownIssue {
      assertSnapshot(of: .layerTree(of: .classic, value: 0.6), named: "absent", record: .never)
    } matching: {
      $0.sourceLocation?.line == line && $0.comments.first?.rawValue.contains("absent.txt") == true
    }
  }
}

final class XCTestAssertionTests: XCTestCase {
  func testFilmstrip() throws {
    let timeline = try Timeline(steps: [Timeline.Step(at: 0, to: 1, duration: 1.5)])
    assertSnapshot(of: .filmstrip(of: .classic, playing: timeline, frameCount: 6))
  }
}
