import RetroPlatform
import RetroSupport

/// The document that is being edited, and how it stands to its file.
struct SceneFile {
  let path: FilePath
  var history: History
  /// The fingerprint of the file that the edits were made to.
  var base: String
  /// What the file held at the last look, in UTF-8, or nil if there is none.
  private(set) var stored: [UInt8]?
  private var seen: FileState
  /// The file's own encoding, which Save restores.
  private var encoding: String.Encoding = .utf8

  /// `starter` stands in for a file that is not there yet.
  init(path: FilePath, starter: [UInt8]) throws {
    self.path = path
    seen = FileState(of: path.string)
    if path.exists { (stored, encoding) = try path.read(limit: Limits.documentBytes).transcodedToUTF8 }
    history = History(stored ?? starter)
    base = Self.fingerprint(of: stored)
  }

  var isUntouched: Bool { !history.canUndo && !history.canRedo }
  var hasUnsavedEdits: Bool { stored.map { $0 != history.bytes } ?? !isUntouched }

  /// The fingerprint of another program's change, while the user has yet to choose between it and the edits.
  var conflict: String? {
    let current = Self.fingerprint(of: stored)
    return stored != nil && hasUnsavedEdits && current != base ? current : nil
  }

  /// Looks at the file, and takes up a change unless that would cost an edit. Returns whether it had changed.
  @discardableResult
  mutating func refresh(trustingDates: Bool = true) throws -> Bool {
    let state = FileState(of: path.string)
    guard state != seen || !trustingDates else { return false }
    seen = state
    var current: [UInt8]?
    if path.exists { (current, encoding) = try path.read(limit: Limits.documentBytes).transcodedToUTF8 }
    guard current != stored else { return false }
    let isFree = !hasUnsavedEdits
    stored = current
    if isFree || !hasUnsavedEdits { takeStored() }
    return true
  }

  /// Puts the file in place of the edits, which Undo brings back.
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

  mutating func save() throws {
    try refresh(trustingDates: false)
    guard conflict == nil else {
      throw RetroBarError("not saved, because another program has changed the file; choose which version to keep")
    }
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
