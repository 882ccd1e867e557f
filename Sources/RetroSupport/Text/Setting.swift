import Synchronization

/// How a message names something that its reader can change: by its flag in the tool, and otherwise by its key or property.
package enum Setting {
  private static let namesFlags: Atomic<Bool> = Atomic(false)

  /// The tool calls this once, as it starts.
  package static func nameFlags() { namesFlags.store(true, ordering: .relaxed) }

  package static func named(_ name: String, flag: String) -> String {
    namesFlags.load(ordering: .relaxed) ? flag : name
  }
}
