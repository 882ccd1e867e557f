import RetroPlatform

/// When a golden is written. Recording always counts as a failure, so that no new golden passes without review.
public enum RecordMode: String, CaseIterable, Sendable {
  /// Only when there is none yet.
  case missing
  /// When there is none, or it does not match.
  case failed
  /// Always.
  case all
  /// Never.
  case never

  /// The mode that `RETROBAR_RECORD` names; without it, `never` when `CI` is set and `missing` otherwise.
  init(environment: [String: String]) throws {
    if let name = environment["RETROBAR_RECORD"], !name.trimmed.isEmpty {
      self = try reportingErrors(in: "RETROBAR_RECORD") { try RecordMode(named: name, "record mode") }
    } else {
      self = ["", "0", "false"].contains(environment["CI", default: ""].normalized) ? .missing : .never
    }
  }
}
