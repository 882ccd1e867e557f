import RetroExport
import RetroPlatform
import Synchronization

/// Ctrl-C and its kin, put off until an export has removed its unfinished files.
enum Interruption {
  private static let received: Atomic<Int32> = Atomic(0)

  static var isRequested: Bool { received.load(ordering: .relaxed) != 0 }

  static func postpone() {
    // Reading it here makes sure that the handler finds it initialised.
    guard !isRequested else { return }
    for number in [SIGINT, SIGTERM, SIGHUP] {
      let previous = signal(number) { number in
        Interruption.received.store(number, ordering: .relaxed)
        // A second signal ends the program at once.
        signal(number, SIG_DFL)
      }
      // Under nohup a hang-up stays ignored.
      if number == SIGHUP, previous != nil { signal(number, previous) }
    }
  }

  /// Stops work by an error, so that it cleans up on its way out.
  static func check() throws {
    guard !isRequested else { throw RetroBarError("interrupted") }
  }

  /// Ends the program by the signal that it got, as the shell expects.
  static func raiseIfRequested() {
    if isRequested { raise(received.load(ordering: .relaxed)) }
  }

  static func forget() {
    received.store(0, ordering: .relaxed)
  }
}
