import RetroExport
import RetroPlatform

/// Handles the page's API requests. It holds the document and its undo history, so both survive a page reload.
final class Session {
  /// A change to the document: structured edits, the text box's new text, or a draft that the browser stored.
  private struct Change: Decodable {
    let edits: [Edit]?
    let text: String?
    let draft: Data?
    let gesture: String?
    /// The document's revision and the file's fingerprint that the page based this change on.
    let revision: Int
    let base: String
    /// The frame that the page shows. The response includes that frame, rendered after the change.
    let frameRequest: FrameRequest?
  }

  /// A request for frames, for a hit test or for a layer's axes.
  private struct ViewQuery: Decodable {
    let frameRequest: FrameRequest
    let times: [Double]?
    let x: Double?
    let y: Double?
    let layer: Int?
  }

  private struct ThumbnailQuery: Decodable {
    let name: String
    let side: Double
  }

  private(set) var file: SceneFile
  private let art: ArtFolder
  private let tool: String
  private var parsed: ParsedDocument
  /// Why the file could not be read when it was last checked.
  private var readFailure: String?
  private let compositor: Compositor = Compositor()
  private var sceneView: SceneView?
  /// `revision` counts changes to the document. `stamp` counts changes to any state that the page shows.
  private var revision: Int = 0
  private var stamp: Int = 0

  /// A new file can be all that is unsaved, if the document named it before it was added.
  var hasUnsavedWork: Bool { file.hasUnsavedEdits || art.hasNewFiles(usedIn: file.history.bytes) }

  /// Creates a session. `tool` is the path of the `retrobar` program, which runs the exports.
  init(file: SceneFile, tool: String) {
    self.file = file
    self.tool = tool
    art = ArtFolder(file.path.folder)
    parsed = ParsedDocument(file.history.bytes, at: file.path, art: art, compositor: compositor)
    if let scene = parsed.scene { sceneView = SceneView(scene: scene, compositor: compositor) }
  }

  /// Handles one request. An error that the user can fix becomes a normal response with a `failure` key. Only a
  /// malformed request, which the page never sends, throws and becomes an HTTP error.
  func reply(to name: String, body: [UInt8]) throws -> Server.Reply {
    do {
      guard name == "export" else {
        let response = try respond(to: name, body: body)
        return { response }
      }
      let job = try ExportJob(decode(body), of: validScene(), in: file.path, tool: tool)
      return {
        do { return try job.download() } catch { return Response(["failure": .string("\(error)")]) }
      }
    } catch let error as RetroBarError {
      let message: String = art.shortened(error.description)
      return { Response(["failure": .string(message)]) }
    }
  }

  private func respond(to name: String, body: [UInt8]) throws -> Response {
    switch name {
    case "catalog":
      let formats: JSON.Members = Export.formats.map { ($0.key.rawValue, .strings($0.value)) }
      let catalog: JSON = [
        "formats": .object(formats), "fonts": .strings(Font.installedFamilies),
        "suffixes": .object(ArtKind.allCases.map { ($0.rawValue, .strings($0.suffixes)) }),
        "uploadBytes": .integer(Limits.uploadBytes),
      ]
      return Response(catalog, attaching: Array(LayerRegistry.standard.schema.utf8))
    case "art":
      return Response(["names": .strings(art.names)])
    case "thumbnail":
      return Response(try thumbnail(for: decode(body)).json)
    case "upload":
      let upload: Upload = try Upload(body: body)
      let added: String = try art.add(upload, for: file.history.bytes)
      // The document may name a restored file already.
      if upload.isRestored {
        adopt(parse(file.history.bytes))
        stamp += 1
      }
      return Response(["name": .string(added), "isNew": .boolean(art.newFiles[added] != nil)])
    case "gallery":
      return Response(["starts": try Gallery.entries()])
    case "frames":
      let query: ViewQuery = try decode(body)
      let (metadata, pixels) = try sceneView?.frames(of: query.frameRequest, at: query.times ?? []) ?? ([:], [])
      return Response(metadata, attaching: pixels)
    case "pick":
      let query: ViewQuery = try decode(body)
      let layers = try sceneView?.layers(at: Point(x: query.x ?? 0, y: query.y ?? 0), in: query.frameRequest) ?? []
      return Response(["layers": .array(layers.map(JSON.integer))])
    case "axes":
      let query: ViewQuery = try decode(body)
      let current: SceneView = SceneView(scene: try validScene(), compositor: compositor)
      return Response(try current.axes(ofLayer: query.layer ?? 0, in: query.frameRequest))
    case "command":
      let words = try (decode(body) as Export).arguments(for: validScene(), in: file.path, writingTo: FilePath("."))
      return Response(["command": .string((["retrobar"] + words).map(\.shellWord).joined(separator: " "))])
    case "poll":
      checkForExternalChanges()
      return Response(try decode(body) == stamp ? [:] : state)
    case "change":
      let change: Change = try decode(body)
      try apply(change)
      stamp += 1
      readIfChanged()
      // A rendering error is ignored here. The page then requests the frame separately and gets the error.
      let (metadata, pixels) =
        change.frameRequest.flatMap { try? sceneView?.frames(of: $0, at: [$0.time]) } ?? ([:], [])
      return Response(state.adding(metadata), attaching: pixels)
    default:
      stamp += 1
      try perform(name, body: body)
      return Response(state)
    }
  }

  private func perform(_ name: String, body: [UInt8]) throws {
    defer { readIfChanged() }
    switch name {
    case "undo": file.history.undo()
    case "redo": file.history.redo()
    case "cancel": file.history.cancel(try decode(body))
    case "save":
      try file.save(preparing: art.saveFiles)
      // The scene must now find its new files in the document's folder.
      adopt(parse(file.history.bytes))
    case "keep-mine": file.base = try decode(body)
    case "take-theirs": file.takeStored()
    default: throw HTTPError(404, "there is no such thing here")
    }
  }

  private func apply(_ change: Change) throws {
    guard change.revision == revision else {
      throw RetroBarError("the document has just changed elsewhere; look, and then try again")
    }
    guard let edits = change.edits else {
      guard change.draft != nil || change.text != nil else {
        throw HTTPError(400, "a change needs edits, a text or a draft")
      }
      let bytes =
        change.draft.map { Array($0).transcodedToUTF8.bytes }
        ?? SourceText(file.history.bytes).retyped(as: change.text ?? "")
      try file.record(bytes, gesture: change.gesture)
      // A restored draft may predate an external change to the file. Keeping its base makes that show as a conflict.
      if file.hasUnsavedEdits { file.base = change.base }
      return
    }
    var document = try DocumentText(file.history.bytes)
    for edit in edits { try edit.apply(to: &document) }
    let result: ParsedDocument = parse(document.bytes)
    if let error = result.error, parsed.error == nil {
      // The line and the column would refer to a text that the user never sees.
      throw RetroBarError(
        "not changed: " + (error.hasPrefix("line ") ? error.drop { $0 != ":" }.dropFirst(2) : error[...]))
    }
    try file.record(document.bytes, gesture: change.gesture)
    adopt(result)
  }

  /// Draws only a file that is listed, or that the scene uses.
  private func thumbnail(for query: ThumbnailQuery) throws -> Thumbnail {
    let path: FilePath = art.file(named: query.name)
    let isBeside: Bool = FilePath(query.name).name == query.name && ArtKind(of: path) != nil
    guard isBeside || sceneView?.scene.inputFiles.contains(path.absolute) == true else {
      throw RetroBarError("\(query.name.quoted) is not among the document's files")
    }
    return try Thumbnail(of: path, side: query.side)
  }

  private func checkForExternalChanges() {
    let earlierFailure: String? = readFailure.take()
    art.dropFilesThatHideOthers(unusedIn: file.history.bytes)
    do {
      if try file.refresh() { stamp += 1 }
    } catch {
      readFailure = "\(error)"
    }
    if readFailure != earlierFailure { stamp += 1 }
    readIfChanged()
    guard parsed.mayBeStale else { return }
    let earlier = parsed
    adopt(parse(earlier.bytes))
    if parsed.scene != nil || parsed.metadata.line != earlier.metadata.line { stamp += 1 }
  }

  private func readIfChanged() {
    if parsed.bytes != file.history.bytes { adopt(parse(file.history.bytes)) }
  }

  private func parse(_ bytes: [UInt8]) -> ParsedDocument {
    ParsedDocument(bytes, at: file.path, art: art, compositor: compositor, after: parsed)
  }

  private func adopt(_ document: ParsedDocument) {
    if document.bytes != parsed.bytes { revision += 1 }
    parsed = document
    if let scene = parsed.scene { sceneView = SceneView(scene: scene, compositor: compositor) }
  }

  private var state: JSON {
    let bytes = file.history.bytes
    return parsed.metadata.adding([
      "stamp": .integer(stamp), "revision": .integer(revision), "base": .string(file.base),
      "path": .string(file.path.absolute.string), "text": .string(SourceText(bytes).string),
      "draft": hasUnsavedWork ? .string(Data(bytes).base64EncodedString()) : .null,
      "conflict": file.conflict.map(JSON.string) ?? .null, "exists": .boolean(file.stored != nil),
      "canUndo": .boolean(file.history.canUndo), "canRedo": .boolean(file.history.canRedo),
      "newFiles": .strings(art.newFiles.keys.sorted()), "readFailure": readFailure.map(JSON.string) ?? .null,
    ])
  }

  private func validScene() throws -> Scene {
    guard let scene = parsed.scene else { throw RetroBarError("the document has an error; mend that first") }
    return scene
  }

  private func decode<Value: Decodable>(_ body: [UInt8]) throws -> Value {
    try JSONDecoder().decode(Value.self, from: Data(body))
  }
}
