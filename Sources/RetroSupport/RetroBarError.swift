import RetroPlatform

/// The error that every part of the library throws.
public struct RetroBarError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// One line that names the cause and, where there is one, the fix.
  public let description: String

  /// Creates an error with a one-line message.
  public init(_ description: String) {
    self.description = description
  }

  /// The same text as ``description``.
  public var errorDescription: String? { description }

  /// The failure of a system call, followed by the system's own words for it.
  package static func system(_ action: String, code: Int32 = errno, advice: String? = nil) -> RetroBarError {
    RetroBarError("\(action): \(String(cString: strerror(code)))" + (advice.map { "; \($0)" } ?? ""))
  }
}

/// Runs `body`, and prefixes the message of any `RetroBarError` that it throws with `place`.
@inlinable package func reportingErrors<Result>(
  in place: @autoclosure () -> String, _ body: () throws -> Result
) throws -> Result {
  do {
    return try body()
  } catch let error as RetroBarError {
    throw RetroBarError("\(place()): \(error)")
  }
}
