import RetroLayers
import RetroPlatform

/// A hidden folder beside the output, in which files are finished before any of them takes its final name.
package final class Staging {
  private static let advice: String = "choose a folder that exists and that you can write to"

  private let folder: FilePath
  private let hidden: FilePath
  private let inputs: Set<FilePath>

  /// Runs `body`, then moves what it wrote into `folder`. If it throws, nothing there has changed.
  /// A file that would replace one of `inputs` is refused.
  package static func commit<Result>(
    to folder: FilePath, creatingIt: Bool = false, sparing inputs: [FilePath] = [], _ body: (Staging) throws -> Result
  )
    throws -> Result
  {
    let created = creatingIt ? try createFolders(folder) : []
    do {
      let staging = try Staging(in: folder, sparing: inputs)
      defer { staging.removeHiddenFolder() }
      let result = try body(staging)
      try staging.moveFiles()
      return result
    } catch {
      for path in created.reversed() { rmdir(path.string) }
      throw error
    }
  }

  package static func write(_ bytes: [UInt8], to path: FilePath, creatingFolder: Bool = false) throws {
    try commit(to: path.folder, creatingIt: creatingFolder) { try $0.add(bytes, named: path.name) }
  }

  private init(in folder: FilePath, sparing inputs: [FilePath]) throws {
    var template = Array(folder.appending(".retrobar-XXXXXX").string.utf8CString)
    guard !template.dropLast().contains(0),
      let made = template.withUnsafeMutableBufferPointer({ $0.baseAddress.flatMap(mkdtemp).map { String(cString: $0) } }
      )
    else { throw RetroBarError.system("cannot write in \(folder.string.quoted)", advice: Self.advice) }
    self.folder = folder
    self.inputs = Set(inputs.map(\.resolved))
    hidden = FilePath(made)
  }

  package func add(_ bytes: [UInt8], named name: String) throws {
    try add(named: name) { try $0.append(bytes) }
  }

  package func add(named name: String, _ fill: (OutputFile) throws -> Void) throws {
    let title = folder.appending(name).string.quoted
    let descriptor = open(try path(forFileNamed: name).string, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw RetroBarError.system("cannot write \(title)", advice: Self.advice) }
    let outcome = Result { try fill(OutputFile(descriptor: descriptor, title: title)) }
    let didClose = close(descriptor) == 0
    try outcome.get()
    guard didClose else { throw RetroBarError.system("cannot write \(title)") }
  }

  /// Where to write the file that is to be called `name`.
  package func path(forFileNamed name: String) throws -> FilePath {
    var status = stat()
    let target = folder.appending(name).string
    guard !name.isEmpty, !name.utf8.contains(0), stat(target, &status) != 0 || status.st_mode & S_IFMT == S_IFREG else {
      throw RetroBarError("cannot write \(target.quoted): it is not a regular file; choose another name")
    }
    guard inputs.isEmpty || !inputs.contains(FilePath(target).resolved) else {
      throw RetroBarError(
        "the export would replace \(target.quoted), which the scene is read from; choose another name")
    }
    return hidden.appending(name)
  }

  private func moveFiles() throws {
    try hidden.forEachEntry { name in
      let source = hidden.appending(name).string
      // A link to an old file stays a link, and the file keeps its permissions.
      let target = folder.appending(name).resolved.string
      var status = stat()
      if stat(target, &status) == 0 { chmod(source, status.st_mode & 0o777) }
      guard rename(source, target) == 0 else {
        throw RetroBarError.system("cannot write \(target.quoted)", advice: Self.advice)
      }
    }
  }

  private func removeHiddenFolder() {
    hidden.forEachEntry { unlink(hidden.appending($0).string) }
    rmdir(hidden.string)
  }

  /// Returns the folders that did not exist, outermost first.
  private static func createFolders(_ folder: FilePath) throws -> [FilePath] {
    let bytes = Array(folder.string.utf8)
    let ends = bytes.indices.dropFirst().filter { bytes[$0] == UInt8(ascii: "/") } + [bytes.count]
    return try ends.map { FilePath(String(decoding: bytes[..<$0], as: UTF8.self)) }.filter { path in
      if path.exists { return false }
      guard mkdir(path.string, 0o777) == 0 || errno == EEXIST else {
        throw RetroBarError.system(
          "cannot create \(path.string.quoted)", advice: "choose a folder that you can write to")
      }
      return true
    }
  }
}

extension FilePath {
  /// Calls `body` with the name of each entry of this folder, if it is one, without holding them all in memory.
  package func forEachEntry(_ body: (String) throws -> Void) rethrows {
    guard let stream = opendir(string) else { return }
    defer { closedir(stream) }
    while let entry = readdir(stream) {
      let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
      let name = String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self))
      if name != ".", name != ".." { try body(name) }
    }
  }
}
