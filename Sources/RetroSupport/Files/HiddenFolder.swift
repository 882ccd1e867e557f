import RetroPlatform

/// A temporary folder for unfinished files. It is locked while in use, so an unlocked one was left by a dead process.
struct HiddenFolder {
  private static let prefix: String = ".retrobar-unfinished-"

  let path: FilePath
  private let lock: Int32

  init(in folder: FilePath) throws {
    while true {
      var template = Array(folder.appending(Self.prefix + "XXXXXX").string.utf8CString)
      guard !template.dropLast().contains(0), mkdtemp(&template) != nil else {
        throw RetroBarError.system("cannot write in \(folder.string.quoted)", advice: Staging.advice)
      }
      let made = HiddenFolder(
        opening: FilePath(String(decoding: template.dropLast().map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)))
      flock(made.lock, LOCK_EX)
      // Another export may have removed the folder as abandoned before it was locked.
      if made.path.exists {
        self = made
        return
      }
      close(made.lock)
    }
  }

  private init(opening path: FilePath) {
    self.path = path
    lock = open(path.string, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
  }

  static func removeAbandoned(in folder: FilePath) {
    folder.forEachEntry { name in
      guard name.hasPrefix(prefix), name.count == prefix.count + 6 else { return }
      let found = HiddenFolder(opening: folder.appending(name))
      if flock(found.lock, LOCK_EX | LOCK_NB) == 0 { found.remove() } else { close(found.lock) }
    }
  }

  func remove() {
    path.forEachEntry { unlink(path.appending($0).string) }
    rmdir(path.string)
    close(lock)
  }
}
