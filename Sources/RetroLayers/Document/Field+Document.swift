extension Field {
  /// The state that all the fields of one document share while it is read.
  final class Document {
    let registry: LayerRegistry
    let folder: FilePath
    /// The positions of the document's keys in its text, for messages.
    var outline: JSONOutline?
    var origin: Scene.Origin = Scene.Origin()
    /// The files that are being read, each the theme of the one before.
    var openFiles: [FilePath] = []
    /// Files to read in place of those that the document names. The editor keeps unsaved pictures and fonts elsewhere.
    var substitutes: [String: String] = [:]
    var images: [String: ImageSource] = [:]
    var fonts: [String: Font.File] = [:]
    /// The references to named values and to layers, which can be checked only after the whole document is read.
    var valueNames: [(name: String, path: JSONPath)] = []
    var layerNames: [(name: String, path: JSONPath)] = []
    /// The properties that are keyed by state, which can likewise be checked only at the end.
    var stateTimings: [(timing: Timing, path: JSONPath)] = []
    var isReadingStop: Bool = false
    var layerCount: Int = 0
    var layerDepth: Int = 0

    init(registry: LayerRegistry, folder: FilePath) {
      self.registry = registry
      self.folder = folder
    }

    /// Returns the location of a value for a message, such as `line 3, column 5: layers[0].angle`.
    func place(of path: JSONPath) -> String {
      guard let outline, let entry = outline.entry(at: path) else { return "\(path)" }
      return "\(outline.text.position(at: entry.start)): \(path)"
    }

    /// Adds a warning. Finding a line number takes a pass over the text, so messages past the limit are never built.
    func warn(_ message: @autoclosure () -> String) {
      if origin.warnings.count < Limits.warnings { origin.warnings.append(message()) }
    }

    func warnOfRepeatedKeys() {
      guard let outline else { return }
      outline.forEachRepeat { path, first, again in
        warn(
          "\(outline.text.position(at: again.start)): \(path): this is ignored, because the key is also at "
            + "\(outline.text.position(at: first.start)); keep one of them")
      }
    }
  }
}
