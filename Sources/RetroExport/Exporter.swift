import RetroPlatform
@_exported import RetroProgressBar

/// Writes a scene to files. The same settings always give the same bytes.
///
/// An export that throws creates no files and changes none. A file that the caller did not name explicitly is replaced
/// only if it is earlier output of the same export; any other existing file makes the export throw.
public struct Exporter {
  /// What is drawn.
  public var scene: Scene
  /// The most threads to use. By default, one for each core.
  public var jobs: Int = ProcessInfo.processInfo.activeProcessorCount
  /// How hard PNG data is compressed.
  public var compression: Compression = .default
  /// The renderer that fills, masks and blends the shapes.
  public var renderer: Renderer = .fast
  /// Called on the calling thread as each pass over the frames advances. Throwing from it cancels the export.
  public var onProgress: (_ done: Int, _ total: Int) throws -> Void = { _, _ in }
  /// Stops a rig's export by throwing. It is called from any thread, because one step of progress can take minutes.
  package var checkCancellation: @Sendable () throws -> Void = {}
  /// Called with one line for each thing that the user should know about a finished export.
  public var onNotice: (String) -> Void = { _ in }

  /// Creates an exporter with the default settings.
  public init(_ scene: Scene) {
    self.scene = scene
  }

  /// Creates an exporter for a sheet of several scenes, which are passed as entries. Its own scene is the classic bar.
  public init() {
    self.init(.classic)
  }

  /// Writes one frame, with the named values at their starting values.
  public func writeStill(value: Double, time: Double = 0, to path: String) throws {
    try writeStill(at: Moment(value: value, time: time), to: path)
  }

  /// Writes one frame as PNG, SVG or PDF, by the path's extension.
  public func writeStill(at moment: Moment, to path: String) throws {
    let file: FilePath = FilePath(path)
    let type = try file.type(among: ["png", "svg", "pdf"])
    try Staging.commit(to: file.folder, named: file, sparing: scene.inputFiles) { staging in
      try staging.add(still(at: moment, type: type), named: file.name)
      try onProgress(1, 1)
    }
  }

  package func still(at moment: Moment, type: String) throws -> [UInt8] {
    let compositor = Compositor(renderer: renderer)
    let composition = try compositor.evaluator(for: scene).composition(at: moment)
    let bytes =
      type == "png"
      ? try compositor.bitmap(of: composition).png(compression: compression, jobs: jobs)
      : try compositor.document(of: composition, format: type == "svg" ? .svg : .pdf, onNotice: onNotice)
    for warning in scene.warnings(at: [moment]) { onNotice(warning) }
    return bytes
  }
}

extension FilePath {
  /// Throws if this folder path is empty, or has an extension which shows that it was meant as a file.
  func checkIsFolderName(advice: String) throws {
    let fileTypes = ["png", "apng", "gif", "webp", "webm", "mov", "mp4", "svg", "pdf", "jpg", "jpeg", "json", "raw"]
    guard !string.isEmpty else { throw RetroBarError("the destination is empty; \(advice)") }
    guard !fileTypes.contains(suffix.normalized) || isFolder else {
      throw RetroBarError("\(string.quoted) names one file, but this export writes several; \(advice)")
    }
  }

  /// Returns the extension in lower case. Throws unless it is one of `types`.
  package func type(among types: [String]) throws -> String {
    guard types.contains(suffix.normalized) else {
      throw RetroBarError(
        "cannot tell what to write to \(string.quoted); end the name in \(types.map { ".\($0)" }.joined(separator: ", "))"
      )
    }
    return suffix.normalized
  }
}
