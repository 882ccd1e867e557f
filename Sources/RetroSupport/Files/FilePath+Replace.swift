import RetroPlatform

extension FilePath {
  /// Saves a user's own document, which ``Staging`` would spare: whole or not at all, and through any link.
  package func replace(with bytes: [UInt8]) throws {
    let target = try followingLinks()
    let action = "cannot save \(string.quoted)"
    // A rename asks only the folder's leave, so it would pass over the file's own protection.
    guard !target.exists || access(target.string, W_OK) == 0 else { throw RetroBarError.system(action) }
    let hidden = try HiddenFolder(in: target.folder)
    defer { hidden.remove() }
    let draft = hidden.path.appending(target.name)
    let descriptor = open(draft.string, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw RetroBarError.system(action) }
    defer { close(descriptor) }
    try OutputFile(descriptor: descriptor, title: string.quoted).append(bytes)
    if let status = target.status { fchmod(descriptor, status.st_mode & 0o777) }
    guard fsync(descriptor) == 0, rename(draft.string, target.string) == 0 else { throw RetroBarError.system(action) }
  }
}
