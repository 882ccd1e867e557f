import Foundation
import RetroProgressBar
import Testing

@testable import RetroEditor
@testable import TestSupport

struct ArtFolderTests {
  private let scratch: Scratch
  private let art: ArtFolder

  init() throws {
    scratch = try Scratch()
    art = ArtFolder(FilePath(scratch["bar.json"]).folder)
  }

  private func add(_ content: String, as name: String) throws -> String {
    let heading: JSON = ["name": .string(name)]
    return try art.add(Upload(body: Array((heading.line + "\n" + content).utf8)), for: [])
  }

  private func save(_ document: String) throws -> String {
    String(decoding: try art.saveFiles(usedIn: Array(document.utf8)), as: UTF8.self)
  }

  @Test func aNewFileGetsAFreeNameAndIsWrittenOnlyIfItIsUsed() throws {
    try scratch.write("000000", to: "a.hex")
    symlink("nowhere.hex", scratch["a-2.hex"])
    #expect(try add("000000", as: "a.hex") == "a.hex")
    #expect(try add("ff0000", as: "a.hex") == "a-3.hex")
    #expect(try add("00ff00", as: "a.hex") == "a-4.hex")
    let document: String = "{ palette: 'a-3.hex' }"
    #expect(art.hasNewFiles(usedIn: Array(document.utf8)))
    #expect(try save(document) == document)
    #expect(!art.hasNewFiles(usedIn: Array(document.utf8)))
    #expect(try scratch.names().sorted() == ["a-2.hex", "a-3.hex", "a.hex"])
    #expect(try scratch.text("a-3.hex") == "ff0000")
  }

  @Test func aNameThatIsTakenBeforeSaveIsChangedInTheDocument() throws {
    _ = try add("ff0000", as: "a.hex")
    try scratch.write("theirs", to: "a.hex")
    let others = "layers: [{ text: 'a.hex' }] } // 'a.hex'"
    #expect(try save("{ palette: 'a.hex', \(others)") == "{ palette: 'a-2.hex', \(others)")
    #expect(try scratch.names().sorted() == ["a-2.hex", "a.hex"])
    #expect(try scratch.text("a.hex") == "theirs")
  }

  @Test(arguments: [#"{ Palette: "caf\u00e9.hex" }"#, "{ palette: 'café.hex' oops"])
  func aNameIsFoundHoweverItIsWritten(document: String) throws {
    _ = try add("ff0000", as: "café.hex")
    #expect(try save(document) == document)
    #expect(try scratch.text("café.hex") == "ff0000")
  }

  @Test func anUnusedNewFileHidesNoOther() throws {
    _ = try add("ff0000", as: "a.hex")
    try scratch.write("00ff00", to: "a.hex")
    art.dropFilesThatHideOthers(unusedIn: Array("{ palette: 'a.hex' }".utf8))
    #expect(art.file(named: "a.hex").string != scratch["a.hex"])
    art.dropFilesThatHideOthers(unusedIn: Array("{}".utf8))
    #expect(art.file(named: "a.hex").string == scratch["a.hex"])
  }
}
