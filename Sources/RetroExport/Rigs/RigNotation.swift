import RetroProgressBar

/// What the file of a rig's tables is made from.
struct RigContents {
  struct Page {
    let name: String
    let width: Int
    let height: Int
    /// Red, green, blue and straight alpha, if the tables are to hold them.
    let pixels: [UInt8]?
  }

  /// As source code, these are up to 300 MB, which is more than a compiler takes with ease.
  static let mostEmbeddedPixels: Int = 4096 * 4096

  /// The file's name without its suffix, such as `hud@2x`.
  let stem: String
  let pages: [Page]
  let tables: JSON
}

/// A language in which a rig's tables are written.
protocol RigNotation: Sendable {
  var suffix: String { get }

  func file(of rig: RigContents) -> [UInt8]

  /// Whether a file holds a rig's tables in this notation, and none of a user's work.
  func isAuthor(of file: FilePath) -> Bool
}

/// A compiled language with `//` comments. Its file can hold the pixels, and ends with a checksum as a player does.
protocol SourceNotation: RigNotation {
  /// Whether it holds the pixels even if that was not asked for.
  var needsPixels: Bool { get }

  /// The file up to its checksum. It must end with a line break.
  func source(of rig: RigContents) -> [UInt8]
}

extension SourceNotation {
  func file(of rig: RigContents) -> [UInt8] { marked(source(of: rig)).bytes }

  func isAuthor(of file: FilePath) -> Bool { marked([]).isUnedited(at: file) }

  private func marked(_ source: [UInt8]) -> PlayerFile { PlayerFile(name: "", commentPrefix: "//") { source } }
}
