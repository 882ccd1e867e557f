import Foundation

func seconds(_ work: () throws -> Void) rethrows -> Double { try ContinuousClock().measure(work) / .seconds(1) }

/// The median of five runs of each measurement. They take turns, so that a noisy spell falls on all alike.
func medians(of measurements: [() throws -> Double]) throws -> [Double] {
  let rounds = try (0..<5).map { _ in try measurements.map { try $0() } }
  return measurements.indices.map { index in rounds.map { $0[index] }.sorted()[2] }
}

/// Runs a program to its end and returns its standard output. `Process` polls, which is too coarse for timing.
@discardableResult
func run(_ words: [String], capturing: Bool = false) throws -> Data {
  var actions = posix_spawn_file_actions_t()
  posix_spawn_file_actions_init(&actions)
  defer { posix_spawn_file_actions_destroy(&actions) }
  posix_spawn_file_actions_addopen(
    &actions, 1, capturing ? temporary("output") : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC, 0o600)
  posix_spawn_file_actions_addopen(&actions, 2, temporary("errors"), O_WRONLY | O_CREAT | O_TRUNC, 0o600)
  let arguments = words.map { strdup($0) }
  defer { for argument in arguments { free(argument) } }
  var process: pid_t = 0
  var status: Int32 = -1
  if posix_spawnp(&process, words[0], &actions, nil, arguments + [nil], environ) == 0 { waitpid(process, &status, 0) }
  guard status == 0 else { throw BenchmarkError(description: "\(words[0]) failed: \(lastErrors)") }
  return capturing ? try Data(contentsOf: URL(filePath: temporary("output"))) : Data()
}

/// What the last program wrote to standard error.
var lastErrors: String { (try? String(contentsOfFile: temporary("errors"), encoding: .utf8)) ?? "" }

struct BenchmarkError: Error, CustomStringConvertible {
  let description: String
}

let scratch: URL = URL.temporaryDirectory.appending(path: "retrobar-benchmark-\(getpid())")

func temporary(_ name: String) -> String { scratch.appending(path: name).path }
func peer(_ name: String) -> String { URL(filePath: #filePath).appending(path: "../Peers/\(name)").standardized.path }

func duration(_ seconds: Double) -> String {
  seconds < 0.001 ? String(format: "%.1f µs", seconds * 1e6) : String(format: "%.1f ms", seconds * 1e3)
}

func ratio(_ value: Double) -> String { String(format: "%.2f×", value) }

func printRow(_ cells: [String]) {
  FileHandle.standardOutput.write(Data("| \(cells.joined(separator: " | ")) |\n".utf8))
}

func printHeading(_ cells: [String]) {
  FileHandle.standardOutput.write(Data("\n".utf8))
  printRow(cells)
  printRow(cells.map { _ in "---" })
}
