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

  @Test(arguments: ["verify", "diff"]) func aSignalDuringAReport(command: String) throws {
    let cases = try Scratch()
    try cases.shell(
      """
      echo '{ version: 1, size: [2000, 500] }' > 0.json; retrobar render 0.json -o 0.png
      for n in {1..300}; do ln 0.json $n.json; ln 0.png $n.png; done
      """)
    let folders = command == "diff" ? [cases.path, cases.path] : [cases.path]
    let check = try Running([retrobarPath, command] + folders + ["--report", "out"], in: scratch)
    try waitUntil("the report starts") { (try? scratch.names(in: "out"))?.isEmpty == false }
    check.send(SIGINT)
    #expect(try check.finish().status == SIGINT)
    try expectOldFiles()
  }

  @Test(arguments: [
    ("palette: 'art.png'", "--palette ega"),
    ("layers: [{ kind: 'image', name: 'a', path: 'art.png' }], overrides: { a: { path: 'other.png' } }", ""),
  ])
  func aFileThatTheDocumentNamesIsSparedEvenIfOverridden(keys: String, options: String) throws {
    try scratch.shell("retrobar render xp --palette cga -o art.png; cp art.png other.png")
    try scratch.write("{ version: 1, \(keys) }", to: "a.json")
    #expect(try scratch.retrobar("render a.json \(options) -o art.png").errors.contains("which it is made from"))
    #expect(try scratch.bytes("art.png") == scratch.bytes("other.png"))
  }

  @Test(arguments: [(nil, "apt-get install ffmpeg"), ("echo Unknown encoder >&2; exit 1", "Unknown encoder")])
  func ffmpegIsMissingOrFails(script: String?, message: String) throws {
    let tools = try Scratch()
    if let script { chmod(try tools.write("#!/bin/sh\n\(script)\n", to: "ffmpeg"), 0o755) }
    let result = try scratch.run(["env", "PATH=\(tools.path)", retrobarPath, "animate", "-o", "bar.gif"])
    #expect(result.status == 2 && result.errors.contains(message) && result.errors.contains(".apng"))
    try expectOldFiles()
  }

  @Test(arguments: ["bar.gif", "bar.webp", "bar.mp4"]) func ffmpegSucceedsWithoutWriting(name: String) throws {
    let tools = try Scratch()
    let script = "#!/bin/sh\n/bin/cat >/dev/null; for word; do :; done; : >\"${word#file:}\"\n"
    chmod(try tools.write(script, to: "ffmpeg"), 0o755)
    let result = try scratch.run(["env", "PATH=\(tools.path)", retrobarPath, "animate", "--values", "2", "-o", name])
    #expect(result.status == 2 && result.errors.contains("ffmpeg failed"))
    try expectOldFiles()
  }

  @Test(.needs("ffmpeg")) func aClosedStandardInputDoesNotMatter() throws {
    let result = try scratch.shell("retrobar animate --values 2 -o bar.gif <&-")
    #expect(try result.status == 0 && scratch.text("bar.gif").hasPrefix("GIF"))
  }

  @Test func theNextExportClearsWhatAKilledOneLeftButNotARunningOnes() throws {
    let export = try Running([retrobarPath, "animate", "--values", "1000000", "-j", "1", "-o", "bar.png"], in: scratch)
    try waitUntil("the export starts") {
      try scratch.names().count > 3 && !scratch.names(in: scratch.names()[0]).isEmpty
    }
    try scratch.retrobar("render -o new.png")
    #expect(try scratch.names().count == 5)
    export.send(SIGKILL)
    try export.finish()
    try scratch.shell("retrobar render -o new.png; rm new.png")
    try expectOldFiles()
  }

  @Test(arguments: [
    "retrobar scene xp > mine.json; retrobar sheet -o mine.png",
    "printf '{ Version: 1, oops' > mine.json; retrobar sheet -o mine.png",
    "retrobar scene | iconv -t UTF-16 > fill.json; retrobar parts -o .",
    "retrobar scene > a.html; retrobar preview a.html -o a.html",
    "retrobar scene > a.html; retrobar preview a.html --watch -o a.html",
    "retrobar scene > a.json; ln -s a.json a.png; retrobar render -o a.png",
  ])
  func noExportReplacesAScene(script: String) throws {
    let steps = script.components(separatedBy: "; retrobar ")
    try scratch.shell(steps[0])
    let before = try scratch.names().map(scratch.bytes)
    let result = try scratch.shell("retrobar " + steps[1])
    #expect(result.status == 2 && result.errors.contains("would replace"))
    #expect(try scratch.names().map(scratch.bytes) == before)
  }

  @Test(arguments: [
    ("retrobar preview typo.json --watch -o bar.html", "No such file"),
    (#"retrobar render -o $'\xff.png'"#, "not valid UTF-8"),
    ("retrobar preview $(yes xp | head -33) -o bar.html", "limit of 32"),
    ("ln -s bar.png bar.json; trap 'rm bar.json' EXIT; retrobar sheet -o bar.png", "lead to the same file"),
    ("mkdir bar.json; trap 'rmdir bar.json' EXIT; retrobar sheet -o bar.png", "not a regular file"),
  ])
  func whatCanBeForeseenIsRefusedFirst(script: String, message: String) throws {
    let result = try scratch.shell(script)
    #expect(result.status == 2 && result.errors.contains(message))
    try expectOldFiles()
  }

  @Test(.needs("setpriv")) func aReadOnlyFileIsRefused() throws {
    // Without this capability even root must heed a file's mode.
    let plainly = geteuid() == 0 ? "setpriv --bounding-set -dac_override" : ""
    let result = try scratch.shell("chmod 444 bar.png; \(plainly) retrobar sheet -o bar.png")
    #expect(result.status == 2 && result.errors.contains("read-only"), "\(result.errors)")
    try expectOldFiles()
  }

  @Test(.enabled(if: access("/dev/shm", W_OK) == 0, "needs a second file system"))
  func aLinkIntoAnotherFileSystemIsWrittenThrough() throws {
    let result = try scratch.shell(
      """
      far=$(mktemp -d -p /dev/shm); trap 'rm -r $far' EXIT
      mv bar.png $far; ln -s $far/bar.png; ln -s $far/bar.json
      retrobar sheet -o bar.png; test -L bar.png; ls -A $far; head -c 4 $far/bar.png | tail -c 3
      """)
    #expect(result.output == "bar.json\nbar.png\nPNG", "\(result.errors)")
  }

  @Test(arguments: ["bar.html.data.js", "bar.html.stamp.js"])
  func aWatchingPreviewNeitherReplacesNorRemovesAUsersScript(name: String) throws {
    try scratch.write("mine();", to: name)
    let result = try scratch.retrobar("preview --watch -o bar.html")
    #expect(result.status == 2 && result.errors.contains(name))
    #expect(try scratch.text(name) == "mine();" && scratch.names().count == 4)
  }

  @Test(.enabled(if: geteuid() == 0, "needs root")) func aReplacedFileKeepsItsOwner() throws {
    let result = try scratch.shell("chown 1234:99 bar.png; retrobar render -o bar.png; stat -c %u:%g bar.png")
    #expect(result.output == "1234:99\n")
  }

  @Test func aUsersOwnHiddenFolderIsLeftAlone() throws {
    try scratch.shell("mkdir .retrobar-scenes; echo mine > .retrobar-scenes/a; retrobar render -o new.png")
    #expect(try scratch.text(".retrobar-scenes/a") == "mine\n")
  }
}
