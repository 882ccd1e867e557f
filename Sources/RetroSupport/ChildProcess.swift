import RetroPlatform

/// Another program, started without a shell.
package final class ChildProcess {
  package let program: String
  private var identifier: pid_t = 0
  private var status: Int32?
  /// Our end of the child's standard input, while that is open.
  private var input: Int32?

  /// Starts a program.
  ///
  /// - Parameters:
  ///   - words: The program and its arguments.
  ///   - log: The file that receives the program's standard output and standard error.
  ///   - takesInput: Whether it reads what is given to `send`. Otherwise its input is empty.
  ///   - isDetached: Whether it has its own process group, so that Ctrl-C in the terminal does not reach it.
  ///   - advice: What to tell the user if it does not start.
  package init(
    _ words: [String], log: FilePath, takesInput: Bool = false, isDetached: Bool = false, advice: String? = nil
  ) throws {
    program = words[0]
    #if os(Linux)
      let socketType: Int32 = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
      var actions = posix_spawn_file_actions_t()
      var attributes = posix_spawnattr_t()
    #else
      let socketType: Int32 = SOCK_STREAM
      var actions: posix_spawn_file_actions_t?
      var attributes: posix_spawnattr_t?
    #endif
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    if isDetached { posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETPGROUP)) }
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    // A socket and not a pipe, because a write to a socket can be told not to raise SIGPIPE in the host.
    var ends: [Int32] = [0, 0]
    guard socketpair(AF_UNIX, socketType, 0, &ends) == 0 else {
      throw RetroBarError.system("cannot start \(program.quoted)")
    }
    input = ends[0]
    defer { close(ends[1]) }
    // Our end is closed first, because it is descriptor 0 in a host whose standard input is closed.
    posix_spawn_file_actions_addclose(&actions, ends[0])
    posix_spawn_file_actions_adddup2(&actions, ends[1], 0)
    posix_spawn_file_actions_addopen(&actions, 1, log.string, O_WRONLY | O_CREAT, 0o600)
    posix_spawn_file_actions_adddup2(&actions, 1, 2)
    let arguments = words.map { strdup($0) }
    let variables = ProcessInfo.processInfo.environment.map { strdup("\($0)=\($1)") }
    defer { for text in arguments + variables { free(text) } }
    let code = posix_spawnp(&identifier, words[0], &actions, &attributes, arguments + [nil], variables + [nil])
    if code != 0 || !takesInput { closeInput() }
    guard code == 0 else { throw RetroBarError.system("cannot start \(program.quoted)", code: code, advice: advice) }
  }

  package func send(_ bytes: [UInt8]) throws {
    try bytes.withUnsafeBytes { whole in
      try writeAll(whole, to: "to \(program)") {
        sendto(input ?? -1, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL), nil, 0)
      }
    }
  }

  /// Whether the program exited with status 0, or nil while it runs.
  package var didSucceed: Bool? {
    var outcome: Int32 = -1
    if status == nil, waitpid(identifier, &outcome, WNOHANG) != 0 { status = outcome }
    return status.map { $0 == 0 }
  }

  /// Closes the program's input, waits for the program to exit, and returns whether it succeeded.
  @discardableResult
  package func wait() -> Bool {
    closeInput()
    var outcome: Int32 = status ?? -1
    while status == nil, waitpid(identifier, &outcome, 0) < 0, errno == EINTR {}
    status = outcome
    return outcome == 0
  }

  package func stop() {
    if didSucceed == nil { kill(identifier, SIGKILL) }
    wait()
  }

  private func closeInput() {
    if let descriptor = input.take() { close(descriptor) }
  }
}
