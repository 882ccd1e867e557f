import RetroPlatform

extension FilePath {
  /// Saves a user's own document, which ``Staging`` would refuse to replace. Follows symbolic links, and preserves the
  /// file's owner, group and mode.
  ///
  /// A finished draft is renamed over the file. Where that would break a hard link or change the owner, the file is
  /// overwritten in place instead, and the draft only proves beforehand that the bytes can be written.
  package func replace(with bytes: [UInt8]) throws {
    let target: FilePath = try followingLinks()
    let action: String = "cannot save \(string.quoted)"
    HiddenFolder.removeAbandoned(in: target.folder)
    guard (try? target.read(limit: bytes.count)) != bytes else { return }
    // A rename needs permission only for the folder, so it would bypass the file's own write protection.
    guard !target.exists || access(target.string, W_OK) == 0 else { throw RetroBarError.system(action) }
    let hidden: HiddenFolder = try HiddenFolder(in: target.folder)
    defer { hidden.remove() }
    let draft: FilePath = hidden.path.appending(target.name)
    let descriptor: Int32 = open(draft.string, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw RetroBarError.system(action) }
    defer { close(descriptor) }
    try OutputFile(descriptor: descriptor, title: string.quoted).append(bytes)
    guard fsync(descriptor) == 0 else { throw RetroBarError.system(action) }
    if let status = target.status {
      guard status.st_nlink == 1, fchown(descriptor, status.st_uid, status.st_gid) == 0 else {
        return try target.overwrite(with: bytes, oldLength: Int(status.st_size), action: action)
      }
      fchmod(descriptor, status.st_mode & 0o7777)
    }
    guard rename(draft.string, target.string) == 0 else { throw RetroBarError.system(action) }
  }

  private func overwrite(with bytes: [UInt8], oldLength: Int, action: String) throws {
    let descriptor: Int32 = open(string, O_WRONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw RetroBarError.system(action) }
    defer { close(descriptor) }
    let file: OutputFile = OutputFile(descriptor: descriptor, title: string.quoted)
    // The file grows first, so that a full disk stops the save before any old byte has changed.
    do {
      try file.overwrite(Array(bytes.dropFirst(oldLength)), at: oldLength)
    } catch {
      ftruncate(descriptor, off_t(oldLength))
      throw error
    }
    try file.overwrite(bytes, at: 0)
    guard ftruncate(descriptor, off_t(bytes.count)) == 0, fsync(descriptor) == 0 else {
      throw RetroBarError.system(action)
    }
  }
}
