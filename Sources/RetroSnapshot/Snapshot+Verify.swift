import RetroPlatform

/// Why a snapshot did not pass.
public struct SnapshotFailure: Sendable, CustomStringConvertible {
  /// What differs or what was recorded, and what to do next.
  public let description: String
  /// The PNG file with the expected, difference and actual pictures, if one was written.
  public internal(set) var picturePath: String?
}

extension Snapshot {
  /// The folder, beside a golden, that pictures of its failures go to.
  static let failureFolder: String = "__Failures__"

  /// Compares the snapshot with its golden, and records it if the mode says so. This needs no test framework.
  ///
  /// - Parameters:
  ///   - path: The golden's file.
  ///   - tolerance: How far pictures may differ. Text must always be the same.
  ///   - record: When to write the golden. By default this is `RETROBAR_RECORD`, or else `never` when `CI` is set and
  ///     `missing` otherwise.
  /// - Returns: Nil if the snapshot matches a golden that was already there.
  /// - Throws: If the snapshot cannot be rendered, or a file cannot be read or written.
  public func verify(against path: String, tolerance: Tolerance = .exact, record: RecordMode? = nil) throws
    -> SnapshotFailure?
  {
    let mode = try record ?? RecordMode(environment: ProcessInfo.processInfo.environment)
    let golden = FilePath(path)
    let encode: () throws -> [UInt8]
    let compare: () throws -> SnapshotFailure?
    switch content {
    case .picture(let render):
      let bitmap = try render()
      encode = { try bitmap.png(compression: .best) }
      compare = { try Self.compare(bitmap, with: golden, tolerance: tolerance) }
    case .text(let describe):
      let text = try describe()
      encode = { Array(text.utf8) }
      compare = { try Self.compare(text, with: golden) }
    }
    var failure: SnapshotFailure?
    if golden.exists, mode != .all {
      failure = try compare()
      guard failure != nil, mode == .failed else { return failure }
    }
    guard mode != .never else {
      return SnapshotFailure(
        description: "there is no golden at \(path.quoted); record it with RETROBAR_RECORD=missing")
    }
    try Staging.write(encode(), to: golden, creatingFolder: true)
    let reason = failure.map { "\($0); " } ?? ""
    return SnapshotFailure(
      description: "\(reason)recorded \(path.quoted); look at it, then run again", picturePath: failure?.picturePath)
  }

  private static func compare(_ actual: Bitmap, with golden: FilePath, tolerance: Tolerance) throws -> SnapshotFailure?
  {
    let comparison = try Comparison(
      expected: Bitmap(contentsOfPNG: golden.string), actual: actual, tolerance: tolerance)
    let picture = golden.folder.appending(failureFolder).appending(golden.name)
    guard !comparison.matches else {
      // A picture of an earlier failure would mislead.
      unlink(picture.string)
      return nil
    }
    do {
      try Staging.write(comparison.picture().png(), to: picture, creatingFolder: true)
      return SnapshotFailure(description: "\(comparison); see \(picture.string.quoted)", picturePath: picture.string)
    } catch {
      return SnapshotFailure(description: "\(comparison); no picture was written: \(error)")
    }
  }

  /// Lines are compared, so a golden that was checked out with other line ends or a byte-order mark still matches.
  private static func compare(_ actual: String, with golden: FilePath) throws -> SnapshotFailure? {
    let text = String(decoding: try golden.read(limit: Limits.documentBytes), as: UTF8.self).trimmingPrefix("\u{FEFF}")
    let changes = actual.split(whereSeparator: \.isNewline).difference(from: text.split(whereSeparator: \.isNewline))
    guard !changes.isEmpty else { return nil }
    let lines = (changes.removals + changes.insertions).map { change in
      switch change {
      case .remove(let offset, let line, _): "\n- \(offset + 1): \(line)"
      case .insert(let offset, let line, _): "\n+ \(offset + 1): \(line)"
      }
    }
    return SnapshotFailure(description: "the text differs from \(golden.string.quoted):" + lines.joined())
  }
}
