import RetroPlatform

/// A path as the user wrote it, so that messages can repeat it.
package struct FilePath: Hashable, Sendable {
  /// A file's device and inode numbers, which are equal for any two paths to the same file.
  package struct Identity: Hashable {
    private let device: dev_t
    private let number: ino_t

    init(_ status: stat) {
      device = status.st_dev
      number = status.st_ino
    }
  }

  package let string: String

  package init(_ string: String) {
    self.string = string
  }

  /// The path up to and including its last slash; empty for a bare name.
  private var prefix: String {
    let bytes = string.utf8
    return bytes.lastIndex(of: UInt8(ascii: "/")).map { String(decoding: bytes[...$0], as: UTF8.self) } ?? ""
  }

  package var folder: FilePath { FilePath(prefix.isEmpty ? "." : prefix) }
  package var name: String { String(decoding: string.utf8.dropFirst(prefix.utf8.count), as: UTF8.self) }
  package var stem: String { name.lastIndex(of: ".").map { String(name[..<$0]) } ?? name }
  /// What follows the last dot, as it was written.
  package var suffix: String { String(name.dropFirst(stem.count + 1)) }
  package var exists: Bool { access(string, F_OK) == 0 }
  package var isFolder: Bool { !string.isEmpty && appending(".").exists }
  package var absolute: FilePath { FilePath(URL(fileURLWithPath: string).absoluteURL.path) }

  package var isRegularFile: Bool { status.map { $0.st_mode & S_IFMT == S_IFREG } ?? false }
  package var identity: Identity? { status.map(Identity.init) }

  package var status: stat? {
    var status = stat()
    return stat(string, &status) == 0 ? status : nil
  }

  /// Returns the final target of a symbolic link, whether or not a file exists there. Any other path is returned as it
  /// is.
  func followingLinks() throws -> FilePath {
    var path = self
    var buffer = [UInt8](repeating: 0, count: 4096)
    for _ in 0..<40 {
      let count = readlink(path.string, &buffer, buffer.count)
      guard count > 0 else { return path }
      guard let next = String(validating: buffer[..<count], as: UTF8.self) else { break }
      path = path.folder.appending(next)
    }
    throw RetroBarError("the link \(string.quoted) leads in a circle, or to a name that is not UTF-8; remove it")
  }

  /// The path with its links followed, if it exists.
  package var resolved: FilePath {
    guard let real = realpath(string, nil) else { return self }
    defer { free(real) }
    return FilePath(String(cString: real))
  }

  package func appending(_ path: String) -> FilePath {
    if path.utf8.first == UInt8(ascii: "/") || string == "." { return FilePath(path) }
    return FilePath(string + (string.hasSuffix("/") ? "" : "/") + path)
  }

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

  /// The file's first bytes, or none if it cannot be read.
  package func firstBytes(_ count: Int) -> [UInt8] {
    let file = open(string, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    defer { close(file) }
    return [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      filled = buffer.baseAddress.map { max(readBytes(file, $0, count), 0) } ?? 0
    }
  }

  /// Reads the file, giving up as soon as it is longer than `limit`. A pipe is accepted only on request, because
  /// opening one can wait for ever.
  package func read(limit: Int, allowingPipe: Bool = false) throws -> [UInt8] {
    guard !string.utf8.contains(0) else { throw RetroBarError("\(string.quoted) is not a valid path") }
    let file = open(string, O_RDONLY | O_CLOEXEC | (allowingPipe ? 0 : O_NONBLOCK))
    guard file >= 0 else { throw RetroBarError.system("cannot read \(string.quoted)", advice: "check the path") }
    defer { close(file) }
    var status = stat()
    guard allowingPipe || fstat(file, &status) == 0 && status.st_mode & S_IFMT == S_IFREG else {
      throw RetroBarError("cannot read \(string.quoted): it is not a regular file")
    }
    var contents: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while max(contents.count, Int(status.st_size)) <= limit {
      let count = readBytes(file, &chunk, chunk.count)
      if count == 0 { return contents }
      guard count > 0 || errno == EINTR else { throw RetroBarError.system("cannot read \(string.quoted)") }
      contents += chunk.prefix(max(0, count))
    }
    throw RetroBarError("\(string.quoted) is past the limit of \(limit >> 20) MiB")
  }
}

private func readBytes(_ file: Int32, _ buffer: UnsafeMutableRawPointer, _ count: Int) -> Int {
  read(file, buffer, count)
}
