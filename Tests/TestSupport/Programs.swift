import Foundation
import Testing

extension Trait where Self == ConditionTrait {
  /// Skips a test without its outside programs. CI sets the variable, so that there the test fails instead.
  static func needs(_ programs: String...) -> Self {
    let folders = ProcessInfo.processInfo.environment["PATH", default: ""].split(separator: ":")
    let missing = programs.filter { name in
      !folders.contains { FileManager.default.isExecutableFile(atPath: "\($0)/\(name)") }
    }
    return .enabled(if: missing.isEmpty || skipsNothing, "needs \(missing.joined(separator: ", "))")
  }

  /// Pango, its own viewer, and fonts for Japanese, Arabic, Devanagari, Thai and emoji, with all the faces of DejaVu.
  static var needsPango: Self {
    let fonts = [
      "opentype/ipafont-gothic", "opentype/fonts-hosny-amiri", "truetype/lohit-devanagari",
      "truetype/noto/NotoColorEmoji.ttf", "opentype/tlwg/Loma.otf", "truetype/dejavu/DejaVuSansCondensed.ttf",
    ]
    let isInstalled = (["/usr/bin/pango-view"] + fonts.map { "/usr/share/fonts/" + $0 }).allSatisfy(
      FileManager.default.fileExists)
    return .enabled(if: isInstalled || skipsNothing, "needs pango1.0-tools and the fonts that .ci/run lists")
  }

  /// Labels in tests use the font that Debian installs with Cairo.
  static var needsFont: Self {
    let isInstalled = FileManager.default.fileExists(atPath: "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
    return .enabled(if: isInstalled || skipsNothing, "needs fonts-dejavu-core")
  }
}

private let skipsNothing = ProcessInfo.processInfo.environment["RETROBAR_SKIP_NOTHING"] != nil

/// The tool that was built beside the tests.
let retrobarPath = URL(filePath: CommandLine.arguments[0]).deletingLastPathComponent().path + "/retrobar"

struct Finished {
  let status: Int32
  let bytes: [UInt8]
  let errors: String

  var output: String { String(decoding: bytes, as: UTF8.self) }
}

/// A program that runs in a scratch folder, with its output going to files elsewhere.
final class Running {
  private let process = Process()
  private let logs: Scratch

  init(_ words: [String], in folder: Scratch, input: Pipe? = nil, output: Pipe? = nil) throws {
    logs = try Scratch()
    process.executableURL = URL(filePath: "/usr/bin/env")
    // The test runner's threads block signals, and a child would inherit that.
    process.arguments = ["--default-signal"] + words
    process.currentDirectoryURL = URL(filePath: folder.path)
    process.standardInput = input ?? FileHandle.nullDevice
    let outputFile = FileHandle(forWritingAtPath: try logs.write("", to: "output"))
    process.standardOutput = output ?? outputFile
    process.standardError = FileHandle(forWritingAtPath: try logs.write("", to: "errors"))
    try process.run()
  }

  deinit { send(SIGKILL) }

  func send(_ signal: Int32) { if process.isRunning { kill(process.processIdentifier, signal) } }

  /// The status is the signal's number if one ended the program.
  @discardableResult
  func finish() throws -> Finished {
    try waitUntil("the program ends") { !process.isRunning }
    return try Finished(status: process.terminationStatus, bytes: logs.bytes("output"), errors: logs.text("errors"))
  }
}

extension Scratch {
  @discardableResult
  func run(_ words: [String]) throws -> Finished { try Running(words, in: self).finish() }

  /// Runs the tool with words that are separated by spaces, and then `more` as they are.
  @discardableResult
  func retrobar(_ line: String, _ more: String...) throws -> Finished {
    try run([retrobarPath] + line.split(separator: " ").map(String.init) + more)
  }

  /// Runs a shell script, in which `retrobar` is the tool under test.
  @discardableResult
  func shell(_ script: String) throws -> Finished {
    try run(["bash", "-ec", "PATH=$(dirname \"$0\"):$PATH\n" + script, retrobarPath])
  }
}

/// The deadline only stops a hang; it measures nothing.
func waitUntil(_ goal: String, _ condition: () throws -> Bool) throws {
  let deadline = ContinuousClock.now + .seconds(180)
  while try !condition() {
    try #require(ContinuousClock.now < deadline, "gave up waiting until \(goal)")
    usleep(3000)
  }
}
