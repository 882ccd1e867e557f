import RetroExport
import RetroPlatform

/// The pictures, fonts and palettes beside the document, and the new ones that wait in a temporary folder for Save.
final class ArtFolder {
  private let folder: FilePath
  private var waitingFolder: PrivateFolder?
  /// The absolute path of each new file, by the name that the document uses for it.
  private(set) var newFiles: [String: String] = [:]

  init(_ folder: FilePath) {
    self.folder = folder
  }

  /// The names of the files that can be chosen, sorted.
  var names: [String] {
    var names: Set<String> = Set(newFiles.keys)
    folder.forEachEntry { name in
      let file: FilePath = folder.appending(name)
      guard !name.hasPrefix("."), let kind = ArtKind(of: file), file.isRegularFile else { return }
      // Most text files, such as an art pack's licence, are not palettes.
      if kind != .palette || (try? Scene.Palette(contentsOfFile: file.string)) != nil { names.insert(name) }
    }
    return names.sorted()
  }

  /// The file that a path in the document stands for.
  func file(named name: String) -> FilePath { folder.appending(newFiles[name] ?? name) }

  /// Returns a message without the temporary folder's path, which means nothing to the user.
  func shortened(_ message: String) -> String {
    waitingFolder.map { message.replacing($0.path.string + "/", with: "") } ?? message
  }

  /// Keeps a file until Save, and returns the name by which the document can use it.
  func add(_ upload: Upload) throws -> String {
    let name: String =
      upload.isRestored && newFiles[upload.name] == nil ? upload.name : freeName(like: upload.name, for: upload.bytes)
    guard !Self.file(file(named: name), holds: upload.bytes) else { return name }
    let total: Int = newFiles.values.reduce(upload.bytes.count) { $0 + Int(FilePath($1).status?.st_size ?? 0) }
    guard total <= Limits.unsavedArtBytes else {
      throw RetroBarError(
        "the unsaved files would be past the limit of \(Limits.unsavedArtBytes >> 20) MiB; save first")
    }
    let waiting: PrivateFolder = try waitingFolder ?? PrivateFolder(purpose: "art")
    waitingFolder = waiting
    let file: FilePath = waiting.path.appending(name)
    try Self.create(file, with: upload.bytes)
    do {
      _ = try Thumbnail(of: file, side: 64)
    } catch {
      unlink(file.string)
      throw error
    }
    newFiles[name] = file.string
    return name
  }

  func hasNewFiles(usedIn document: [UInt8]) -> Bool {
    newFiles.keys.contains { !Self.quotes(around: $0, in: document).isEmpty }
  }

  /// Writes the new files that a document names into its folder. Returns the document, which has changed only if
  /// another program has taken one of the names meanwhile.
  func saveFiles(usedIn original: [UInt8]) throws -> [UInt8] {
    var document: [UInt8] = original
    for (name, path) in newFiles.sorted(by: <) {
      let quotes: [String] = Self.quotes(around: name, in: document)
      guard !quotes.isEmpty else { continue }
      let bytes: [UInt8] = try FilePath(path).read(limit: Limits.uploadBytes)
      let free: String = freeName(like: name, for: bytes)
      if !folder.appending(free).exists { try Self.create(folder.appending(free), with: bytes) }
      for quote in quotes {
        document.replace(Array(utf8: quote + name + quote), with: Array(utf8: quote + free + quote))
      }
      // A renamed file keeps waiting under its old name, which Undo brings back.
      guard free == name else { continue }
      newFiles[name] = nil
      unlink(path)
    }
    return document
  }

  /// The kinds of quotes in which a document has a name. Its text is searched, because one with an error can be saved too.
  private static func quotes(around name: String, in document: [UInt8]) -> [String] {
    ["\"", "'"].filter { document.firstRange(of: Array(utf8: $0 + name + $0)) != nil }
  }

  /// The first of `icon.png`, `icon-2.png` and so on that no file with other contents has.
  private func freeName(like wanted: String, for bytes: [UInt8]) -> String {
    // The number goes before the first dot, so that `frame.9.png` stays a nine-patch.
    let stem: Substring = wanted.prefix { $0 != "." }
    var name: String = wanted
    var number: Int = 1
    while [folder.appending(name), file(named: name)].contains(where: { Self.isTaken($0, despite: bytes) }) {
      number += 1
      name = "\(stem)-\(number)\(wanted[stem.endIndex...])"
    }
    return name
  }

  /// A link that leads nowhere takes its name too.
  private static func isTaken(_ path: FilePath, despite bytes: [UInt8]) -> Bool {
    var status: stat = stat()
    return lstat(path.string, &status) == 0 && !file(path, holds: bytes)
  }

  private static func file(_ path: FilePath, holds bytes: [UInt8]) -> Bool {
    (try? path.read(limit: bytes.count)) == bytes
  }

  /// Writes a file only if nothing has its name.
  private static func create(_ path: FilePath, with bytes: [UInt8]) throws {
    let action: String = "cannot save \(path.string.quoted)"
    guard let stream = fopen(path.string, "wxe") else { throw RetroBarError.system(action) }
    defer { fclose(stream) }
    guard fwrite(bytes, 1, bytes.count, stream) == bytes.count, fflush(stream) == 0, fsync(fileno(stream)) == 0 else {
      defer { unlink(path.string) }
      throw RetroBarError.system(action)
    }
  }
}
