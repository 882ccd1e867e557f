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
