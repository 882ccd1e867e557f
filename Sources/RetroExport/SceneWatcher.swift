import RetroProgressBar

/// Notices when scene files, or the files that they use, are saved.
package struct SceneWatcher {
  private let paths: [String]
  private var usedFiles: [String] = []
  private var seen: [FileState]?
  private var lastAttempt: ContinuousClock.Instant = .now

  package init(_ paths: [String]) {
    self.paths = paths
  }

  package var files: [String] { paths + usedFiles }

  /// Whether to load the scenes now, which is true the first time.
  ///
  /// After an error it is also true now and then, since the cause may be a file that is not watched: a missing image.
  package mutating func shouldLoad(afterError: Bool) -> Bool {
    let states: [FileState] = files.map(FileState.init)
    guard states != seen || afterError && lastAttempt.duration(to: .now) > .milliseconds(400) else { return false }
    seen = states
    lastAttempt = .now
    return true
  }

  package mutating func didLoad(_ scenes: [Scene]) {
    usedFiles = scenes.flatMap(\.usedFiles)
    seen = seen.map { $0.prefix(paths.count) + usedFiles.map(FileState.init) }
  }
}
