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

  @Test mutating func aReadThatFailsIsTriedAgain() throws {
    try scratch.write(String(repeating: " ", count: Limits.documentBytes + 1), to: "bar.json")
    #expect(throws: RetroBarError.self) { try file.refresh() }
    #expect(throws: RetroBarError.self) { try file.refresh() }
    try scratch.write("theirs", to: "bar.json")
    try file.refresh()
    #expect(text == "theirs")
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

  @Test(arguments: ["a", "longer than it was"]) mutating func savingKeepsAHardLink(text: String) throws {
    link(scratch["bar.json"], scratch["twin.json"])
    try file.record(Array(text.utf8), gesture: nil)
    try file.save()
    #expect(try scratch.text("twin.json") == text)
    #expect(FilePath(scratch["twin.json"]).identity == file.path.identity)
    #expect(try scratch.names() == ["bar.json", "twin.json"])
  }

  @Test(.enabled(if: geteuid() == 0, "needs root"), arguments: [false, true])
  mutating func savingAsRootKeepsTheOwnerAndTheMode(isLinked: Bool) throws {
    try scratch.shell("chown 1234:99 bar.json; chmod 640 bar.json" + (isLinked ? "; ln bar.json twin.json" : ""))
    try file.record(Array("mine".utf8), gesture: nil)
    try file.save()
    #expect(try scratch.shell("cat bar.json; stat -c ' %u:%g %a' bar.json").output == "mine 1234:99 640\n")
  }

  @Test(arguments: ["old", "mine"]) mutating func savingClearsWhatAKilledSaveLeft(text: String) throws {
    try scratch.shell("mkdir .retrobar-unfinished-abc123; echo half > .retrobar-unfinished-abc123/bar.json")
    try file.record(Array(text.utf8), gesture: nil)
    try file.save()
    #expect(try scratch.names() == ["bar.json"])
  }

  @Test(arguments: [#""text": "theirs""#, #""draft": "e30=""#, #""edits": []"#])
  func aChangeToAnOldRevisionIsAConflict(content: String) throws {
    let session = Session(file: file, tool: "")
    func send(_ content: String) throws -> String {
      let body = #"{ "revision": 0, "base": "\#(file.base)", \#(content) }"#
      return String(decoding: try session.reply(to: "change", body: Array(body.utf8))()?.body ?? [], as: UTF8.self)
    }
    #expect(try !send(#""text": "mine""#).contains("failure"))
    #expect(try send(content).contains("changed elsewhere"))
    #expect(session.file.history.bytes == Array("mine".utf8))
  }

  @Test mutating func aDocumentCannotGrowPastWhatCanBeRead() throws {
    try file.record([UInt8](repeating: 32, count: Limits.documentBytes), gesture: nil)
    #expect(throws: RetroBarError.self) { try file.record(file.history.bytes + [32], gesture: nil) }
  }

  @Test(arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian], ["", "\u{FEFF}"])
  func aFileIsEditedInUTF8AndSavedInItsOwnEncoding(encoding: String.Encoding, mark: String) throws {
    let url = URL(fileURLWithPath: scratch["wide.json"])
    try #require((mark + "{ a: 'é' }").data(using: encoding)).write(to: url)
    var file = try SceneFile(path: FilePath(url.path), starter: [])
    #expect(file.history.bytes == Array((mark + "{ a: 'é' }").utf8) && !file.hasUnsavedEdits)
    try file.record(Array((mark + "{ a: '🎮' }").utf8), gesture: nil)
    try file.save()
    #expect(try Data(contentsOf: url) == (mark + "{ a: '🎮' }").data(using: encoding))
  }
}
