import RetroExport
import RetroPlatform
import Synchronization

/// Defers SIGINT, SIGTERM and SIGHUP until an export has removed its unfinished files.
enum Interruption {
  private static let received: Atomic<Int32> = Atomic(0)

  static var isRequested: Bool { received.load(ordering: .relaxed) != 0 }

  static func postpone() {
    // Reading `received` here runs its lazy initialiser before the signal handler can use it.
    guard !isRequested else { return }
    for number in [SIGINT, SIGTERM, SIGHUP] {
      let previous = signal(number) { number in
        Interruption.received.store(number, ordering: .relaxed)
        // A second signal ends the program at once.
        signal(number, SIG_DFL)
      }
      // Under `nohup`, SIGHUP stays ignored.
      if number == SIGHUP, previous != nil { signal(number, previous) }
    }
  }

  /// Throws if a signal has arrived, so that the caller cleans up as the error propagates.
  static func check() throws {
    guard !isRequested else { throw RetroBarError("interrupted") }
  }

  /// Raises the deferred signal again, so that the shell sees that the program was ended by that signal.
  static func raiseIfRequested() {
    if isRequested { raise(received.load(ordering: .relaxed)) }
  }

  static func forget() {
    received.store(0, ordering: .relaxed)
  }
}
