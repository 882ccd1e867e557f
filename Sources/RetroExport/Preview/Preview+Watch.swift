import RetroPlatform
import RetroProgressBar

extension Preview {
  /// Keeps the page, and any browser that has it open, up to date with the files that the subjects come from.
  ///
  /// A page that is opened from disk can load scripts but cannot use `fetch`, so it polls a small stamp script beside
  /// it. The stamp script and the data script are removed when watching ends, which leaves a self-contained page.
  ///
  /// - Parameters:
  ///   - paths: The scene files. The images that the scenes use are watched too.
  ///   - load: Reads the subjects afresh. Its error is shown over the last good pictures.
  ///   - onUpdate: Called after each change, with the error if there is one.
  ///   - shouldContinue: Polled about twenty times a second.
  package func watch(
    _ paths: [String], load: () throws -> [Subject], onUpdate: (RetroBarError?) -> Void,
    while shouldContinue: () -> Bool
  ) throws {
    let stampScript = file.name + ".stamp.js"
    let dataScript = file.name + ".data.js"
    var scenes: JSON = []
    var problem: RetroBarError? = nil
    var watcher: SceneWatcher = SceneWatcher(paths)
    var isFirst: Bool = true
    var inputs: [FilePath] { watcher.files.map(FilePath.init) }
    var content: JSON { ["scenes": scenes, "error": problem.map { .string($0.description) } ?? .null] }
    func publish() throws {
      let stamp = JSON.string(String(UInt64.random(in: .min ... .max)))
      let watch: JSON = [
        "stamp": stamp, "stampScript": .string(stampScript.percentEncoded),
        "dataScript": .string(dataScript.percentEncoded),
      ]
      let data = content.adding(["watch": watch]).scriptBytes
      try writePage(data: data, sparing: inputs)
      // The stamp is written after the data, so that the data is ready when the page sees the new stamp.
      try Staging.write(
        Array("preview.receive(".utf8) + data + Array(");\n".utf8), to: file.folder.appending(dataScript))
      try Staging.write(Array("preview.notice(\(stamp.line));\n".utf8), to: file.folder.appending(stampScript))
    }
    // Both scripts are created before anything else is written. If the user has a file with either name, the preview
    // then fails instead of overwriting and later deleting that file.
    func isLeftoverScript(_ script: FilePath) -> Bool {
      script.isText(containing: [], linesMatching: ["preview.receive(*);", "preview.notice(*);"])
    }
    try Staging.commit(to: file.folder, sparing: inputs, replacing: isLeftoverScript) { staging in
      for name in [stampScript, dataScript] { try staging.add([], named: name) }
    }
    defer { for name in [stampScript, dataScript] { unlink(file.folder.appending(name).string) } }

    var awaitingMotion: [Subject]?
    while shouldContinue() {
      if watcher.shouldLoad(afterError: problem != nil) {
        defer { isFirst = false }
        let earlier = problem
        awaitingMotion = nil
        do {
          let subjects = try load()
          watcher.didLoad(subjects.map(\.scene))
          // After a change, still frames are published first, because they render quickly.
          scenes = try self.scenes(subjects, includingMotion: isFirst)
          problem = nil
          if !isFirst, subjects.contains(where: { $0.scene.period != nil || !$0.scene.steps.isEmpty }) {
            awaitingMotion = subjects
          }
        } catch {
          problem = error as? RetroBarError ?? RetroBarError("\(error)")
          if problem == earlier { continue }
        }
        try publish()
        onUpdate(problem)
      } else if let subjects = awaitingMotion.take() {
        do { scenes = try self.scenes(subjects, includingMotion: true) } catch { problem = RetroBarError("\(error)") }
        try publish()
      }
      usleep(50_000)
    }
    try writePage(data: content.scriptBytes, sparing: inputs)
  }
}
