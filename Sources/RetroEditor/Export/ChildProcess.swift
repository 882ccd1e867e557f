import RetroPlatform
import RetroSupport

/// A program that runs beside the editor, with no shell between them.
final class ChildProcess {
  let program: String
  private var identifier: pid_t = 0
  private var status: Int32?

  /// All that it prints goes to `log`. A detached one has its own process group, which the terminal's Ctrl-C misses.
  init(_ words: [String], log: FilePath, isDetached: Bool = false) throws {
    program = words[0]
    #if os(Linux)
      var actions = posix_spawn_file_actions_t()
      var attributes = posix_spawnattr_t()
    #else
      var actions: posix_spawn_file_actions_t?
      var attributes: posix_spawnattr_t?
    #endif
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    if isDetached { posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETPGROUP)) }
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0)
    posix_spawn_file_actions_addopen(&actions, 1, log.string, O_WRONLY | O_CREAT, 0o600)
    posix_spawn_file_actions_adddup2(&actions, 1, 2)
    let arguments = words.map { strdup($0) }
    let variables = ProcessInfo.processInfo.environment.map { strdup("\($0)=\($1)") }
    defer { for text in arguments + variables { free(text) } }
    let code = posix_spawnp(&identifier, words[0], &actions, &attributes, arguments + [nil], variables + [nil])
    guard code == 0 else { throw RetroBarError.system("cannot start \(words[0].quoted)", code: code) }
  }

  /// Whether it ended well, or nil while it runs.
  var didSucceed: Bool? {
    var outcome: Int32 = -1
    if status == nil, waitpid(identifier, &outcome, WNOHANG) != 0 { status = outcome }
    return status.map { $0 == 0 }
  }

  func stop() {
    guard didSucceed == nil else { return }
    kill(identifier, SIGKILL)
    waitpid(identifier, nil, 0)
    status = -1
  }
}
