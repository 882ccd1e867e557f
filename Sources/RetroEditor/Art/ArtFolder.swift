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
  func add(_ upload: Upload, for document: [UInt8]) throws -> String {
    let name: String =
      upload.isRestored && newFiles[upload.name] == nil ? upload.name : freeName(like: upload.name, for: upload.bytes)
    guard !Self.file(file(named: name), holds: upload.bytes) else { return name }
    var hasRoom: Bool {
      newFiles.values.reduce(upload.bytes.count) { $0 + Int(FilePath($1).status?.st_size ?? 0) }
        <= Limits.unsavedArtBytes
    }
    if !hasRoom { dropFiles(unusedIn: document) { _ in true } }
    guard hasRoom else {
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
    newFiles.keys.contains { !Self.uses(of: $0, in: document).isEmpty }
  }

  /// Lets a file of the folder show again, if an unused new file has its name.
  func dropFilesThatHideOthers(unusedIn document: [UInt8]) {
    dropFiles(unusedIn: document) { folder.appending($0).exists }
  }

  /// Writes the new files that a document names into its folder. Returns the document, which has changed only if
  /// the folder has another file of one of those names by now.
  func saveFiles(usedIn original: [UInt8]) throws -> [UInt8] {
    var document: [UInt8] = original
    for (name, path) in newFiles.sorted(by: <) {
      let uses: [Range<Int>] = Self.uses(of: name, in: document)
      guard !uses.isEmpty else { continue }
      let bytes: [UInt8] = try FilePath(path).read(limit: Limits.uploadBytes)
      let free: String = freeName(like: name, for: bytes)
      if !folder.appending(free).exists { try Self.create(folder.appending(free), with: bytes) }
      for use in uses.reversed() where free != name { document.replaceSubrange(use, with: free.utf8) }
      drop(name)
    }
    return document
  }

  private func dropFiles(unusedIn document: [UInt8], where isUnwanted: (_ name: String) -> Bool) {
    for name in newFiles.keys where isUnwanted(name) && Self.uses(of: name, in: document).isEmpty { drop(name) }
  }

  private func drop(_ name: String) {
    if let path = newFiles.removeValue(forKey: name) { unlink(path) }
  }

  /// Where a document names a file, in order and without the quotes.
  private static func uses(of name: String, in document: [UInt8]) -> [Range<Int>] {
    func inside(_ quoted: Range<Int>) -> Range<Int> { quoted.dropFirst().dropLast() }
    // A document with an error of syntax can be saved too, and then its text is searched.
    guard let outline = try? JSONOutline(document) else {
      let found: [Range<Int>] = ["\"", "'"].flatMap { document.ranges(of: Array(utf8: $0 + name + $0)) }
      return found.sorted { $0.lowerBound < $1.lowerBound }.map(inside)
    }
    func uses(in entry: JSONOutline.Entry, isUnderFileKey: Bool) -> [Range<Int>] {
      let isFile: Bool =
        isUnderFileKey || ["path", "fontfile", "palette"].contains(outline.name(of: entry)?.normalized)
      guard isFile, entry.children.isEmpty, case .string(name) = outline.value(of: entry) else {
        return entry.children.flatMap { uses(in: $0, isUnderFileKey: isFile) }
      }
      return [inside(entry.value)]
    }
    return uses(in: outline.root, isUnderFileKey: false)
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
