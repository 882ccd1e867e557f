import Foundation

/// The shortest of several runs, in seconds: what the work costs when nothing else interferes.
func bestTime(of runs: Int, _ work: () throws -> Void) rethrows -> Double {
  try (0..<runs).map { _ in try ContinuousClock().measure(work) / .seconds(1) }.min() ?? 0
}

/// Runs a program to its end and returns its standard output. `Process` polls, which is too coarse for timing.
@discardableResult
func run(_ words: String..., capturing: Bool = false) throws -> Data {
  let output = scratch.appending(path: "output").path
  var actions = posix_spawn_file_actions_t()
  posix_spawn_file_actions_init(&actions)
  defer { posix_spawn_file_actions_destroy(&actions) }
  if capturing {
    posix_spawn_file_actions_addopen(&actions, 1, output, O_WRONLY | O_CREAT | O_TRUNC, 0o600)
    posix_spawn_file_actions_addopen(&actions, 2, "/dev/null", O_WRONLY, 0)
  }
  let arguments = words.map { strdup($0) }
  defer { for argument in arguments { free(argument) } }
  var (process, status): (pid_t, Int32) = (0, -1)
  if posix_spawnp(&process, words[0], &actions, nil, arguments + [nil], environ) == 0 { waitpid(process, &status, 0) }
  guard status == 0 else { throw BenchmarkError(description: "\(words[0]) failed") }
  return capturing ? try Data(contentsOf: URL(filePath: output)) : Data()
}

struct BenchmarkError: Error, CustomStringConvertible {
  let description: String
}

let scratch: URL = URL.temporaryDirectory.appending(path: "retrobar-benchmark-\(getpid())")
let peers: URL = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "Peers")

func duration(_ seconds: Double) -> String {
  seconds < 0.001 ? String(format: "%.1f µs", seconds * 1e6) : String(format: "%.1f ms", seconds * 1e3)
}

func ratio(_ value: Double) -> String { String(format: "%.1f×", value) }

func printRow(_ cells: String...) { print("| " + cells.joined(separator: " | ") + " |") }
