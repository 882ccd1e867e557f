import RetroExport

/// The kinds of file that a document can use, and that the editor therefore takes and lists.
package enum ArtKind: String, CaseIterable {
  case picture, font, palette

  package var suffixes: [String] {
    switch self {
    case .picture: ["png", "svg", "jpg", "jpeg", "webp"]
    case .font: ["ttf", "otf", "ttc", "woff", "woff2", "bdf", "pcf"]
    case .palette: PaletteText.allCases.map(\.rawValue)
    }
  }

  package init?(of file: FilePath) {
    guard let kind = Self.allCases.first(where: { $0.suffixes.contains(file.suffix.lowercased()) }) else { return nil }
    self = kind
  }
}
