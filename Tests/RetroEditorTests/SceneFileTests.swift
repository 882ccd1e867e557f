import Foundation
import RetroProgressBar
import Testing

@testable import RetroEditor
@testable import TestSupport

struct SceneFileTests {
  private let scratch: Scratch
  private var file: SceneFile

  init() throws {
    scratch = try Scratch()
    file = try SceneFile(path: FilePath(scratch.write("old", to: "bar.json")), starter: [])
  }

  private var text: String { String(decoding: file.history.bytes, as: UTF8.self) }

  @Test mutating func anOutsideChangeIsTakenUpAndCanBeUndone() throws {
    try scratch.write("theirs", to: "bar.json")
    try file.refresh()
    #expect(text == "theirs")
    #expect(!file.hasUnsavedEdits)
    file.history.undo()
    #expect(text == "old")
    #expect(file.conflict == nil)
  }

  @Test mutating func savingNeverOverwritesAnOutsideChangeUnasked() throws {
    try file.record(Array("mine".utf8), gesture: nil)
    try scratch.write("new", to: "bar.json")
    #expect(throws: RetroBarError.self) { try file.save() }
    file.base = try #require(file.conflict)
    try scratch.write("NEW", to: "bar.json")
    #expect(throws: RetroBarError.self) { try file.save() }
    #expect(try scratch.text("bar.json") == "NEW")
    file.base = try #require(file.conflict)
    try file.save()
    #expect(try scratch.text("bar.json") == "mine")
  }

  @Test mutating func aFileThatIsRemovedLeavesTheDocument() throws {
    unlink(scratch["bar.json"])
    try file.refresh()
    try file.save()
    #expect(try scratch.text("bar.json") == "old")
  }

  @Test func savingKeepsALinkAndThePermissions() throws {
    symlink("bar.json", scratch["link.json"])
    chmod(scratch["bar.json"], 0o640)
    var linked = try SceneFile(path: FilePath(scratch["link.json"]), starter: [])
    try linked.record(Array("mine".utf8), gesture: nil)
    try linked.save()
    #expect(try scratch.text("bar.json") == "mine")
    #expect(FilePath(scratch["bar.json"]).status?.st_mode == S_IFREG | 0o640)
    #expect(try scratch.names() == ["bar.json", "link.json"])
  }

  @Test mutating func aDocumentCannotGrowPastWhatCanBeRead() throws {
    try file.record([UInt8](repeating: 32, count: Limits.documentBytes), gesture: nil)
    #expect(throws: RetroBarError.self) { try file.record(file.history.bytes + [32], gesture: nil) }
  }
}
