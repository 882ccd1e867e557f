import RetroPlatform

/// A file's inode, size and change time, for detecting saves. The file is looked up by path, so a save by renaming is
/// detected too.
package struct FileState: Hashable {
  private let facts: [Int]

  package init(of path: String) {
    let status = FilePath(path).status ?? stat()
    #if os(Linux)
      let changed = status.st_ctim
    #else
      let changed = status.st_ctimespec
    #endif
    facts = [Int(truncatingIfNeeded: status.st_ino), Int(status.st_size), changed.tv_sec, changed.tv_nsec]
  }
}
