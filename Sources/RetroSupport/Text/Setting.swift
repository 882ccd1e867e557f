import Synchronization

/// Chooses how messages name a setting: by its flag in the command-line program, and otherwise by its key or property.
package enum Setting {
  private static let namesFlags: Atomic<Bool> = Atomic(false)

  /// Makes messages use flags. The command-line program calls this once, as it starts.
  package static func nameFlags() { namesFlags.store(true, ordering: .relaxed) }

  package static func named(_ name: String, flag: String) -> String {
    namesFlags.load(ordering: .relaxed) ? flag : name
  }
}
