import Foundation
import Testing

@testable import TestSupport

/// Whatever goes wrong in the middle of an export, the old file stays and no half-written one takes its name.
struct MishapTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    for name in ["bar.png", "bar.gif", "bar_000.png"] { try scratch.write("old", to: name) }
  }

  private func expectOldFiles(allowingHidden: Bool = false, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let names = try scratch.names().filter { !allowingHidden || !$0.hasPrefix(".") }
    #expect(names == ["bar.gif", "bar.png", "bar_000.png"], sourceLocation: sourceLocation)
    #expect(try names.allSatisfy { try scratch.text($0) == "old" }, sourceLocation: sourceLocation)
  }

  /// A limit on the size of files fails a write just as a full disk does, and needs no mount.
  @Test(arguments: ["render -o bar.png", "sheet -o bar.png", "animate -o bar.png", "frames -o .", "parts -o ."])
  func aWriteThatFails(command: String) throws {
    let result = try scratch.shell("ulimit -f 1; retrobar \(command) --scale 2")
    #expect(result.status == 2 && result.errors.contains("cannot write"))
    try expectOldFiles()
  }

  @Test func aFolderThatCannotBeWrittenAFullDiskAndAClosedPipe() throws {
    #expect(try scratch.retrobar("render -o bar.png/new.png").errors.contains("choose a folder"))
    #expect(try scratch.shell("retrobar frames -o - > /dev/full").errors.contains("No space left"))
    let piped = try scratch.shell("retrobar frames -o - | true; exit ${PIPESTATUS[0]}")
    #expect(piped.status == 2 && piped.errors.contains("Broken pipe"))
  }

  @Test(arguments: ["sheet -o bar.png", "animate -o bar.png", "frames -o bar_%03d.png"], [SIGINT, SIGKILL])
  func aSignal(command: String, signal: Int32) throws {
    let words = "\(retrobarPath) \(command) --values 1000000 --jobs 1".split(separator: " ").map(String.init)
    let export = try Running(words, in: scratch)
    try waitUntil("the export starts") { try scratch.names().count > 3 }
    export.send(signal)
    #expect(try export.finish().status == signal)
    try expectOldFiles(allowingHidden: signal == SIGKILL)
  }

  @Test(arguments: [(nil, "apt-get install ffmpeg"), ("echo Unknown encoder >&2; exit 1", "Unknown encoder")])
  func ffmpegIsMissingOrFails(script: String?, message: String) throws {
    let tools = try Scratch()
    if let script { chmod(try tools.write("#!/bin/sh\n\(script)\n", to: "ffmpeg"), 0o755) }
    let result = try scratch.run(["env", "PATH=\(tools.path)", retrobarPath, "animate", "-o", "bar.gif"])
    #expect(result.status == 2 && result.errors.contains(message) && result.errors.contains(".apng"))
    try expectOldFiles()
  }
}
