extension Field {
  /// What all the fields of one document share.
  final class Document {
    let registry: LayerRegistry
    let folder: FilePath
    /// Where its keys stand, once its text is scanned.
    var outline: JSONOutline?
    var origin: Scene.Origin = Scene.Origin()
    /// The files that are being read, each the theme of the one before.
    var openFiles: [FilePath] = []
    var images: [String: ImageSource] = [:]
    var fonts: [String: Font.File] = [:]
    /// The uses of names from `values`, and of layers' names, which can be checked only once all is read.
    var valueNames: [(name: String, path: JSONPath)] = []
    var layerNames: [(name: String, path: JSONPath)] = []
    var isReadingStop: Bool = false
    var layerCount: Int = 0
    var layerDepth: Int = 0

    init(registry: LayerRegistry, folder: FilePath) {
      self.registry = registry
      self.folder = folder
    }

    /// How a message names a value: `line 3, column 5: layers[0].angle`.
    func place(of path: JSONPath) -> String {
      guard let outline, let entry = outline.entry(at: path) else { return "\(path)" }
      return "\(outline.text.position(at: entry.start)): \(path)"
    }

    /// Finding a line takes a pass over the text, so only the first few warnings are worded.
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
