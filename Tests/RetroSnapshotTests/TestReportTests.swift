import Foundation
import Testing

@testable import RetroSnapshot
@testable import TestSupport

struct TestReportTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func verify(_ snapshot: Snapshot, as name: String, record: RecordMode = .never) throws {
    _ = try snapshot.verify(against: FilePath(scratch[name]), tolerance: .exact, record: record, report: scratch["out"])
  }

  @Test func testsThatRunAtOnceAllJoinIt() throws {
    let folder = scratch.path
    _ = try concurrentMap(count: 12, jobs: 6) {
      try Snapshot.scene(.classic, value: 0.5).verify(
        against: FilePath("\(folder)/\($0).png"), tolerance: .exact, record: .never, report: "\(folder)/out")
    }
    #expect(try scratch.text("out/junit.xml").contains("tests=\"12\" failures=\"12\""))
    #expect(try scratch.names(in: "out").count { $0.hasSuffix(".actual.png") } == 12)
  }

  @Test func aLaterRunReplacesItsOwnCasesAndTheirPictures() throws {
    try verify(.scene(.classic, value: 0.5), as: "bar.png", record: .all)
    try verify(.scene(.classic, value: 0.6), as: "bar.png")
    try verify(.layerTree(of: .classic, value: 0.6), as: "tree.txt")
    #expect(try scratch.text("out/index.html").contains("0 of 2 match"))
    #expect(try scratch.text("out/index.html").contains("tree.actual.txt"))
    #expect(try scratch.names(in: "out").count { $0.hasSuffix(".png") } == 3)
    try verify(.scene(.classic, value: 0.5), as: "bar.png")
    try verify(.layerTree(of: .classic, value: 0.6), as: "tree.txt", record: .all)
    try verify(.layerTree(of: .classic, value: 0.6), as: "tree.txt")
    #expect(try scratch.text("out/index.html").contains("2 of 2 match"))
    #expect(try scratch.names(in: "out").count { $0.hasSuffix(".png") } == 1)
  }

  @Test func aPassDoesNotHideAnotherCallersFailure() throws {
    let golden = FilePath(scratch["bar.png"])
    _ = try Snapshot.scene(.classic, value: 0.5).verify(against: golden.string, record: .all)
    try SnapshotCheck(refusing: golden, because: RetroBarError("a clash")).addToReport(at: scratch["out"], caller: "a")
    for (caller, value) in [("b", 0.6), ("c", 0.5)] {
      try SnapshotCheck(.scene(.classic, value: value), against: golden, tolerance: .exact, record: .never)
        .addToReport(at: scratch["out"], caller: caller)
    }
    #expect(try scratch.text("out/junit.xml").contains("tests=\"3\" failures=\"1\" errors=\"1\""))
  }

  @Test func aLargeReportIsRewrittenForFewOfItsSnapshots() throws {
    let dot = Snapshot.bitmap(try Bitmap(width: 1, height: 1))
    var sizes: Set<Int> = []
    for index in 0..<200 {
      try verify(dot, as: "\(index).png")
      sizes.insert(Int(try #require(FilePath(scratch["out/junit.xml"]).status).st_size))
    }
    // 17 single cases, and then a batch for each sixteenth of growth: 17 + log(200 / 17) / log(17 / 16) is 58.
    #expect(sizes.count <= 58)
    try ReportQueue.writeAll()
    #expect(try scratch.text("out/junit.xml").contains("tests=\"200\" failures=\"200\""))
  }

  @Test func theGoldensOfDeletedTestsAreListed() throws {
    func run(build: Double, parent: Int32, asking names: [String]) throws -> String {
      let run = TestRun(program: "tests", buildDate: Date(timeIntervalSince1970: build), parent: parent)
      try SnapshotReport.extending(FilePath(scratch["out"]), tolerance: .exact, in: run) { report in
        for name in names {
          let golden = FilePath(scratch["__Snapshots__/\(name)"])
          try report.add(SnapshotReport.Entry(name: name, golden: golden), result: .success(nil))
        }
      }
      return try scratch.text("out/junit.xml").firstMatch(of: /(?s)<system-out>.*?\n(.*)<\/system-out>/)
        .map { String($0.1).replacing(scratch["__Snapshots__/"], with: "") } ?? ""
    }
    try scratch.shell(
      "mkdir __Snapshots__ && cd __Snapshots__ && mkdir -p A/__Failures__ B && "
        + "touch A/kept.png A/gone.png A/__Failures__/kept.png A/notes.md B/gone.txt")
    #expect(try run(build: 1, parent: 1, asking: ["A/kept.png", "A/gone.png"]) == "B/gone.txt")
    #expect(try run(build: 1, parent: 2, asking: ["B/gone.txt"]) == "")
    #expect(try run(build: 2, parent: 3, asking: ["A/kept.png"]) == "A/gone.png\nB/gone.txt")
    #expect(try scratch.text("out/junit.xml").contains("tests=\"1\" failures=\"0\""))
    #expect(try scratch.text("out/index.html").contains("B/gone.txt</code>"))
  }

  @Test func whatCannotBeDrawnIsAnErrorInIt() throws {
    expectError("nan") { try verify(.scene(.classic, value: .nan), as: "bar.png") }
    #expect(try scratch.text("out/junit.xml").contains("errors=\"1\""))
  }

  @Test func somebodysPageIsNotReplaced() throws {
    try scratch.shell("mkdir out && echo mine > out/index.html")
    expectError("would replace") { try verify(.scene(.classic, value: 0), as: "bar.png") }
    #expect(try scratch.text("out/index.html") == "mine\n")
  }
}
