import Foundation
import Testing

@testable import RetroSnapshot
@testable import RetroSnapshotTesting
@testable import TestSupport

struct GoldenNameTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func check(
    _ value: Double, in function: String = "half()", named name: String? = nil, by caller: Caller? = nil
  )
    -> SnapshotCheck
  {
    let caller = caller ?? Caller(function: function, file: "Bars.swift", line: 1)
    return GoldenRequest(caller: caller, source: FilePath(scratch["Bars.swift"]), name: name)
      .check(.scene(.classic, value: value), tolerance: .exact, record: .failed).check
  }

  private func store(_ value: Double, as name: String) throws {
    _ = try Snapshot.scene(.classic, value: value).verify(against: scratch["__Snapshots__/Bars/\(name)"], record: .all)
  }

  private func expect(_ name: String, shows value: Double) throws {
    try expectAlike(scratch.bitmap("__Snapshots__/Bars/\(name)"), Scene.classic.bitmap(value: value))
  }

  @Test func furtherUnnamedSnapshotsAreNumbered() throws {
    for value in [0.1, 0.2, 0.3] { #expect(!check(value).passed) }
    for (name, value) in ["half.png": 0.1, "half.2.png": 0.2, "half.3.png": 0.3] { try expect(name, shows: value) }
  }

  @Test func aRepeatOfTheFirstSnapshotNeedsNoGoldenButIsHeldToOneThatItHas() throws {
    try store(0.1, as: "half.png")
    try store(0.3, as: "half.3.png")
    #expect([0.1, 0.1].allSatisfy { check($0).passed })
    #expect(try scratch.names(in: "__Snapshots__/Bars").sorted() == ["half.3.png", "half.png"])
    #expect(!check(0.1).passed)
  }

  @Test(arguments: [0.2]) func aCaseNeverReplacesAnothersGolden(value: Double) throws {
    _ = check(0.1)
    let failure = try #require(try check(value).result.get()).description
    #expect(failure.contains("its own `named:`") && !failure.contains("to accept"))
    #expect(try scratch.names(in: "__Snapshots__/Bars") == ["half.png"])
    try expect("half.png", shows: 0.1)
  }

  @Test func `raw (half)`() throws {
    _ = check(0.5, in: #function)
    _ = check(1, in: #function.replacing("half", with: "full"))
    let names = try scratch.names(in: "__Snapshots__/Bars").sorted()
    #expect(names.count == 2 && names[0].contains("full") && names[1].contains("half"))
  }

  @Test func aGoldenThatAReleaseCutShortStillCounts() throws {
    try store(0.5, as: "%60raw .png")
    #expect(check(0.5, in: "`raw (half)`()").passed)
  }

  @Test(arguments: [nil, "empty"]) func aClashSaysWhatToWrite(name: String?) throws {
    let json = #"{ "function": "half()", "file": "Bars.swift", "line": 7, "test": "1", "qualifiedName": "Light.half","#
    let light = try JSONDecoder().decode(Caller.self, from: Data((json + #""isParameterized": false }"#).utf8))
    _ = check(0.1, named: name, by: light)
    let end = name == nil ? "" : ".empty"
    expectError(
      "`named: \"Light.half\(end)\"` at Bars.swift:7", "`named: \"GoldenNameTests.aClashSaysWhatToWrite\(end)\"`"
    ) { _ = try check(0.2, named: name).result.get() }
    try expect("\(name ?? "half").png", shows: 0.1)
  }

  @Test func thePictureToAttachNeedsNoFolder() throws {
    try store(0.1, as: "half.png")
    // A file in the folder's place stops root too, as permissions would not.
    try scratch.shell("touch __Snapshots__/Bars/__Failures__")
    let failed = check(0.2)
    #expect(try failed.result.get()?.picturePath == nil)
    try Staging.write(#require(try failed.png()), to: FilePath(scratch["attached.png"]))
    let old = try Scene.classic.bitmap(value: 0.1)
    try expectAlike(
      scratch.bitmap("attached.png"), Comparison(expected: old, actual: Scene.classic.bitmap(value: 0.2)).picture())
  }
}
