import CRetroEmbedded
import RetroPlatform
import RetroProgressBar

/// Writes a self-contained HTML page for viewing scenes. All of its pictures are rendered by the compositor.
package struct Preview {
  /// One scene on the page.
  package struct Subject: Sendable {
    /// The heading over the scene.
    package let title: String
    /// The scene.
    package let scene: Scene
    /// The arguments of `retrobar render` that produce this scene. The page appends the value and the time on screen.
    package let arguments: [String]

    /// Creates a subject.
    package init(title: String, scene: Scene, arguments: [String]) {
      self.title = title
      self.scene = scene
      self.arguments = arguments
    }
  }

  /// The most threads to use. By default, one for each core.
  package var jobs: Int = ProcessInfo.processInfo.activeProcessorCount
  /// The file that the page is written to.
  let file: FilePath

  /// Creates a preview that writes to `path`, which ends in `.html`.
  package init(path: String) throws {
    file = FilePath(path)
    _ = try file.type(among: ["html", "htm"])
  }

  /// Writes the page, with the subjects side by side.
  package func write(_ subjects: [Subject]) throws {
    let data: JSON = ["scenes": try scenes(subjects, includingMotion: true)]
    try writePage(data: data.scriptBytes, sparing: subjects.flatMap(\.scene.inputFiles))
  }

  package static func checkCount(_ count: Int) throws {
    guard count <= Limits.scenesInPreview else {
      throw RetroBarError("\(count) scenes are past the limit of \(Limits.scenesInPreview) in a preview; name fewer")
    }
  }

  func scenes(_ subjects: [Subject], includingMotion: Bool) throws -> JSON {
    try Self.checkCount(subjects.count)
    return .array(
      try subjects.map { subject in
        try reportingErrors(in: subject.title.quoted) {
          try PreviewScene(subject, fraction: 1 / Double(subjects.count), jobs: jobs).json(
            includingMotion: includingMotion)
        }
      })
  }

  func writePage(data: [UInt8], sparing inputs: [FilePath]) throws {
    // A page on disk cannot import modules, so the shared module's source replaces the import on the
    // script's first line.
    let script =
      [UInt8](embedded: retro_embedded_shared_js)
      + [UInt8](embedded: retro_embedded_page_js).drop { $0 != UInt8(ascii: "\n") }
    let parts: [String: [UInt8]] = [
      "{{style}}": [UInt8](embedded: retro_embedded_shared_css) + [UInt8](embedded: retro_embedded_page_css),
      "{{script}}": script, "{{data}}": data,
    ]
    let lines = [UInt8](embedded: retro_embedded_page_html).split(separator: UInt8(ascii: "\n")).map {
      parts[String(decoding: $0, as: UTF8.self)] ?? Array($0)
    }
    try Staging.write(lines.reduce(into: []) { $0 += $1 + [UInt8(ascii: "\n")] }, to: file, sparing: inputs)
  }
}

extension JSON {
  /// The value with every `<` escaped, so that no text in it can end a script element.
  var scriptBytes: [UInt8] {
    let pieces =
      line.utf8.withContiguousStorageIfAvailable { bytes in
        bytes.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false).map(Array.init)
      } ?? []
    return pieces.dropFirst().reduce(into: pieces.first ?? []) { $0 += Array("\\u003c".utf8) + $1 }
  }
}
