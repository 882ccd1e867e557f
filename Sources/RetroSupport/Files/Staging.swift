import RetroPlatform

/// Writes a set of files in a hidden folder, and gives them their final names only once all are complete.
package final class Staging {
  static let advice: String = "choose a folder that exists and that you can write to"

  private let folder: FilePath
  private let hidden: HiddenFolder
  /// The outputs whose names are symbolic links. A rename cannot cross file systems, so each of these is staged beside
  /// the link's target.
  private var links: [String: (target: FilePath, hidden: HiddenFolder)] = [:]
  private var inputs: Set<FilePath.Identity>

  /// Runs `body`, then moves the files that it wrote into `folder`. If `body` throws, `folder` is unchanged.
  ///
  /// An existing file is replaced only if the user named it, or if it is this export's own earlier output. Any other
  /// file in the way stops the whole export.
  ///
  /// - Parameters:
  ///   - folder: Where the files go.
  ///   - creatingIt: Whether to create the folder if it is missing.
  ///   - named: The file that the user asked for by name, if there is one.
  ///   - inputs: Files that are never replaced. They are asked for again at the end, because drawing can find more.
  ///   - isEarlierOutput: Whether an existing file is what this export writes under that name, in this release or an
  ///     earlier one, with any scenes and options.
  ///   - body: Adds the files.
  package static func commit<Result>(
    to folder: FilePath, creatingIt: Bool = false, named: FilePath? = nil,
    sparing inputs: @autoclosure () -> [FilePath] = [], replacing isEarlierOutput: (FilePath) -> Bool = { _ in false },
    _ body: (Staging) throws -> Result
  ) throws -> Result {
    let created = creatingIt ? try createFolders(folder) : []
    do {
      let staging = try Staging(in: folder, sparing: inputs())
      defer { for hidden in [staging.hidden] + staging.links.values.map(\.hidden) { hidden.remove() } }
      let result = try body(staging)
      staging.inputs = Set(inputs().compactMap(\.identity))
      try staging.checkLinks()
      try staging.checkForOtherFiles { $0.name == named?.name || isEarlierOutput($0) }
      try staging.moveFiles()
      return result
    } catch {
      for path in created.reversed() { rmdir(path.string) }
      throw error
    }
  }

  /// Writes one file that the user named.
  package static func write(
    _ bytes: [UInt8], to path: FilePath, creatingFolder: Bool = false, sparing inputs: [FilePath] = []
  ) throws {
    try commit(to: path.folder, creatingIt: creatingFolder, named: path, sparing: inputs) {
      try $0.add(bytes, named: path.name)
    }
  }

  private init(in folder: FilePath, sparing inputs: [FilePath]) throws {
    HiddenFolder.removeAbandoned(in: folder)
    hidden = try HiddenFolder(in: folder)
    self.folder = folder
    self.inputs = Set(inputs.compactMap(\.identity))
  }

  package func add(_ bytes: [UInt8], named name: String) throws {
    try add(named: name) { try $0.append(bytes) }
  }

  /// Writes text in chunks as `fill` emits it, so that the whole text is never in memory.
  package func addText(named name: String, _ fill: (_ emit: (String) throws -> Void) throws -> Void) throws {
    try add(named: name) { file in
      var waiting: [UInt8] = []
      try fill { text in
        waiting += text.utf8
        guard waiting.count >= 1 << 16 else { return }
        try file.append(waiting)
        waiting.removeAll(keepingCapacity: true)
      }
      try file.append(waiting)
    }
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
    try checkReplacing(name)
    let target = try folder.appending(name).followingLinks()
    guard target != folder.appending(name) else { return hidden.path.appending(name) }
    if links[name] == nil { HiddenFolder.removeAbandoned(in: target.folder) }
    let link = try links[name] ?? (target, HiddenFolder(in: target.folder))
    links[name] = link
    return link.hidden.path.appending(name)
  }

  private func checkReplacing(_ name: String) throws {
    let target = folder.appending(name)
    func refusal(_ reason: String) -> RetroBarError {
      RetroBarError("the export would replace \(target.string.quoted), \(reason); choose another name")
    }
    guard !name.isEmpty, !name.utf8.contains(0), target.status == nil || target.isRegularFile else {
      throw RetroBarError("cannot write \(target.string.quoted): it is not a regular file; choose another name")
    }
    guard let status = target.status else { return }
    guard !inputs.contains(FilePath.Identity(status)) else { throw refusal("which it is made from") }
    guard !target.holdsSceneDocument else { throw refusal("which looks like a scene document") }
    // A rename needs permission only for the folder, so it would bypass the file's own write protection.
    guard access(target.string, W_OK) == 0 else { throw refusal("which is read-only") }
    if let home = try target.followingLinks().folder.status, home.st_mode & S_ISVTX != 0,
      ![0, status.st_uid, home.st_uid].contains(geteuid())
    {
      throw refusal("which is another user's")
    }
  }

  /// Refuses the export if a staged file would replace one that holds somebody's work.
  private func checkForOtherFiles(mayReplace: (FilePath) -> Bool) throws {
    var obstacles: [String] = []
    func check(_ name: String) throws {
      try checkReplacing(name)
      let target: FilePath = folder.appending(name)
      // An empty file has nothing to lose.
      guard let status = target.status, status.st_size > 0, !mayReplace(target) else { return }
      obstacles.append(target.string)
    }
    try links.keys.forEach(check)
    try hidden.path.forEachEntry(check)
    guard !obstacles.isEmpty else { return }
    let names: String = obstacles.sorted().prefix(3).map(\.quoted).joined(separator: ", ")
    let others: String = obstacles.count > 3 ? " and \(obstacles.count - 3) more" : ""
    throw RetroBarError(
      "the export would replace \(names)\(others), which it did not write or which changed since, so nothing was written; "
        + "move or delete \(obstacles.count == 1 ? "that file" : "those files"), or choose another name or folder")
  }

  private func checkLinks() throws {
    var places: [FilePath: String] = [:]
    for (name, link) in links {
      let isAlsoWritten =
        link.target.folder.identity == folder.identity && hidden.path.appending(link.target.name).exists
      let twin = places.updateValue(name, forKey: link.target.folder.resolved.appending(link.target.name))
      if let other = isAlsoWritten ? link.target.name : twin {
        throw RetroBarError("\(name.quoted) and \(other.quoted) lead to the same file; remove the link")
      }
    }
  }

  private func moveFiles() throws {
    // Signals such as Ctrl-C are blocked during the moves, or an atlas could be left beside another export's picture.
    var stops = sigset_t()
    var earlier = sigset_t()
    for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] { sigaddset(&stops, number) }
    pthread_sigmask(SIG_BLOCK, &stops, &earlier)
    defer { pthread_sigmask(SIG_SETMASK, &earlier, nil) }
    for (name, link) in links { try Self.move(link.hidden.path.appending(name), to: link.target) }
    try hidden.path.forEachEntry { try Self.move(hidden.path.appending($0), to: folder.appending($0)) }
  }

  private static func move(_ source: FilePath, to target: FilePath) throws {
    if let status = target.status {
      // Only root can change a file's owner. For anyone else this preserves the group, or fails and changes nothing.
      chown(source.string, geteuid() == 0 ? status.st_uid : geteuid(), status.st_gid)
      chmod(source.string, status.st_mode & 0o777)
    }
    guard rename(source.string, target.string) == 0 else {
      throw RetroBarError.system("cannot write \(target.string.quoted)", advice: advice)
    }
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
