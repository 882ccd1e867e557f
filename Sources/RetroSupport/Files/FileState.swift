import RetroPlatform

/// What tells that a file was saved. It is looked up by path, so an editor that renames is noticed too.
package struct FileState: Equatable {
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
