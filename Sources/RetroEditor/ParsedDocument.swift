import RetroExport

/// The result of parsing a document's bytes. It keeps whatever can be parsed, even if the scene is invalid.
struct ParsedDocument {
  let bytes: [UInt8]
  private(set) var scene: Scene?
  private(set) var error: String?
  /// The JSON that the page gets: the document, its line numbers, its theme, and any warnings or error.
  private(set) var metadata: JSON = [:]
  /// The fully expanded base scene that the document's keys override, and the minimal document that produces it.
  private var theme: (document: String, scene: JSON)?
  private var usedFiles: [String: FileState] = [:]

  /// Parses the document and renders it once as a check, which also warms the cache of `compositor` for the first
  /// frame. The theme and the decoded pictures of an `earlier` parsed document are reused if they are still current.
  init(_ bytes: [UInt8], at path: FilePath, art: ArtFolder, compositor: Compositor, after earlier: Self? = nil) {
    self.bytes = bytes
    let current: Self? = earlier?.mayBeStale == false ? earlier : nil
    if let outline = try? JSONOutline(bytes), outline.opener(of: outline.root) == "{" {
      let least: String = Self.minimalDocument(under: outline)
      let known: JSON? = current?.theme?.document == least ? current?.theme?.scene : nil
      let whole: JSON = known ?? (try? Self.wholeScene(of: least, in: path.folder)) ?? [:]
      theme = (least, whole)
      metadata = ["document": outline.value(of: outline.root), "lines": outline.linesOfObjects, "theme": whole]
    }
    do {
      let scene = try Scene(
        document: Array(SourceText(bytes).string.utf8), folder: path.folder, registry: .standard,
        substitutes: art.newFiles, reusing: current?.scene?.images ?? [])
      // A picture that is reused keeps the state that it was read in, so that a save during this parse is noticed.
      for file in scene.inputFiles.map(\.string) { usedFiles[file] = current?.usedFiles[file] ?? FileState(of: file) }
      // A missing font or a damaged image is detected only by rendering.
      let still: Moment = try scene.stillMoment()
      _ = try compositor.bitmap(of: scene, at: still)
      self.scene = scene
      metadata = metadata.adding(["warnings": .strings(scene.allWarnings), "still": .number(still.value)])
      metadata = metadata.adding(["artVersion": .string(String(usedFiles.hashValue))])
    } catch {
      let message: String = art.shortened("\(error)")
      self.error = message
      metadata = metadata.adding(["error": .string(message)])
    }
  }

  /// Whether parsing again might give a different result. This is always true after an error, whose cause may be a file
  /// that does not exist yet.
  var mayBeStale: Bool { scene == nil || usedFiles.contains { FileState(of: $0.key) != $0.value } }

  private static func minimalDocument(under outline: JSONOutline) -> String {
    var members: JSON.Members = [("version", 1)]
    if let theme = outline.find([.key("theme")]) { members.append(("theme", outline.value(of: theme))) }
    if outline.find([.key("layers")]) != nil { members.append(("layers", [])) }
    return JSON.object(members).line
  }

  private static func wholeScene(of document: String, in folder: FilePath) throws -> JSON {
    let whole: JSONOutline = try JSONOutline(Array(Scene(json: document, folder: folder.string).json().utf8))
    return whole.value(of: whole.root).compacted
  }
}
