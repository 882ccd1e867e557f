import RetroPlatform
import RetroProgressBar

extension Preview {
  /// Keeps the page, and any browser that has it open, up to date with the files that the subjects come from.
  ///
  /// A page that is opened from disk may load scripts but not fetch, so it polls a small script beside it. That and
  /// the script with the pictures are removed when watching ends, which leaves a self-contained page.
  ///
  /// - Parameters:
  ///   - paths: The scene files. The images that the scenes use are watched too.
  ///   - load: Reads the subjects afresh. Its error is shown over the last good pictures.
  ///   - onUpdate: Called after each change, with the error if there is one.
  ///   - shouldContinue: Asked about twenty times a second.
  package func watch(
    _ paths: [String], load: () throws -> [Subject], onUpdate: (RetroBarError?) -> Void,
    while shouldContinue: () -> Bool
  ) throws {
    let stampScript = file.name + ".stamp.js"
    let dataScript = file.name + ".data.js"
    var scenes: JSON = []
    var problem: RetroBarError? = nil
    var images: [String] = []
    var seen: [FileState]? = nil
    var inputs: [FilePath] { (paths + images).map(FilePath.init) }
    var content: JSON { ["scenes": scenes, "error": problem.map { .string($0.description) } ?? .null] }
    func publish() throws {
      let stamp = JSON.string(String(UInt64.random(in: .min ... .max)))
      let watch: JSON = [
        "stamp": stamp, "stampScript": .string(stampScript.percentEncoded),
        "dataScript": .string(dataScript.percentEncoded),
      ]
      let data = content.adding(["watch": watch]).scriptBytes
      try writePage(data: data, sparing: inputs)
      // The stamp goes after the data, so that a page which sees it finds the data ready.
      try Staging.write(
        Array("preview.receive(".utf8) + data + Array(");\n".utf8), to: file.folder.appending(dataScript))
      try Staging.write(Array("preview.notice(\(stamp.line));\n".utf8), to: file.folder.appending(stampScript))
    }
    // The two scripts are claimed before anything is written, so that a user's file of either name stops the preview
    // and is not removed at the end.
    func isLeftoverScript(_ script: FilePath) -> Bool {
      script.isText(containing: [], linesMatching: ["preview.receive(*);", "preview.notice(*);"])
    }
    try Staging.commit(to: file.folder, sparing: inputs, replacing: isLeftoverScript) { staging in
      for name in [stampScript, dataScript] { try staging.add([], named: name) }
    }
    defer { for name in [stampScript, dataScript] { unlink(file.folder.appending(name).string) } }

    var awaitingMotion: [Subject]?
    var lastAttempt = ContinuousClock.now
    while shouldContinue() {
      let states = (paths + images).map(FileState.init)
      // After an error the file that is at fault may be unknown, such as an image that does not exist yet.
      if states != seen || problem != nil && lastAttempt.duration(to: .now) > .milliseconds(400) {
        let earlier = problem
        let isFirst = seen == nil
        seen = states
        lastAttempt = .now
        awaitingMotion = nil
        do {
          let subjects = try load()
          images = subjects.flatMap(\.scene.usedFiles)
          seen = states.prefix(paths.count) + images.map(FileState.init)
          // Stills first, because they are ready at once.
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
