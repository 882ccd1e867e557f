import RetroPlatform
import RetroSupport

/// The document that is being edited, and its state relative to the file on disk. The document is held in UTF-8, and is
/// transcoded when the file is read or saved.
struct SceneFile {
  let path: FilePath
  var history: History
  /// The fingerprint of the version of the file that the edits are based on.
  var base: String
  /// The file's contents when it was last read or saved, in UTF-8, or nil if the file does not exist.
  private(set) var stored: [UInt8]?
  private var seen: FileState
  /// The file's own encoding, which Save restores.
  private var encoding: String.Encoding = .utf8

  /// Reads the file, or starts with the contents `starter` if the file does not exist yet.
  init(path: FilePath, starter: [UInt8]) throws {
    self.path = path
    seen = FileState(of: path.string)
    if path.exists { (stored, encoding) = try path.read(limit: Limits.documentBytes).transcodedToUTF8 }
    history = History(stored ?? starter)
    base = Self.fingerprint(of: stored)
  }

  var isUntouched: Bool { !history.canUndo && !history.canRedo }
  var hasUnsavedEdits: Bool { stored.map { $0 != history.bytes } ?? !isUntouched }

  /// The fingerprint of the file if another program changed it while there are unsaved edits, until the user chooses
  /// which version to keep.
  var conflict: String? {
    let current = Self.fingerprint(of: stored)
    return stored != nil && hasUnsavedEdits && current != base ? current : nil
  }

  /// Checks the file for changes, and loads them unless that would lose unsaved edits. Returns whether
  /// the file changed.
  @discardableResult
  mutating func refresh(trustingDates: Bool = true) throws -> Bool {
    let state = FileState(of: path.string)
    guard state != seen || !trustingDates else { return false }
    var current: [UInt8]?
    if path.exists { (current, encoding) = try path.read(limit: Limits.documentBytes).transcodedToUTF8 }
    // Only a successful read counts, so that the next call tries a failed one again.
    seen = state
    guard current != stored else { return false }
    let isFree = !hasUnsavedEdits
    stored = current
    if isFree || !hasUnsavedEdits { takeStored() }
    return true
  }

  /// Replaces the document with the file's contents, as a step that can be undone.
  mutating func takeStored() {
    if let stored { history.record(stored) }
    base = Self.fingerprint(of: stored)
  }

  mutating func record(_ bytes: [UInt8], gesture: String?) throws {
    guard bytes.count <= Limits.documentBytes else {
      throw RetroBarError("the document would be past the limit of \(Limits.documentBytes >> 20) MiB")
    }
    history.record(bytes, gesture: gesture)
  }

  /// Writes the document. `prepare` runs first, once it is known that there is no conflict, and may change the bytes.
  mutating func save(preparing prepare: ([UInt8]) throws -> [UInt8] = { $0 }) throws {
    try refresh(trustingDates: false)
    guard conflict == nil else {
      throw RetroBarError("not saved, because another program has changed the file; choose which version to keep")
    }
    history.record(try prepare(history.bytes))
    let transcoded: Data? =
      encoding == .utf8 ? nil : String(decoding: history.bytes, as: UTF8.self).data(using: encoding)
    try path.replace(with: transcoded.map(Array.init) ?? history.bytes)
    stored = history.bytes
    base = Self.fingerprint(of: stored)
    history.endGesture()
  }

  private static func fingerprint(of bytes: [UInt8]?) -> String {
    bytes.map { String($0.checksum, radix: 16) } ?? "none"
  }
}
