extension Scene {
  /// Reads a document's `theme`: one of the library's by its name, or another document by its path.
  init(themeIn field: Field) throws {
    let name: String = try Codec.text("a theme's name or a path in quotes").read(field)
    let document: Field.Document = field.document
    let file: FilePath = document.folder.appending(name)
    let isPath: Bool = name.contains("/") || name.contains(".") || file.isRegularFile
    // A file that is named after a theme may itself start from that theme.
    let isItself: Bool = Self.themeNames.contains(name.normalized) && document.openFiles.last?.identity == file.identity
    guard isPath, !isItself, !Self.isTheme(name, despite: file) else {
      self = try field.locating { try Scene(theme: name) }
      return
    }
    let open: [FilePath] = document.openFiles
    if let first = file.identity.flatMap({ identity in open.firstIndex { $0.identity == identity } }) {
      let names: [String] = (open[first...] + [file]).map(\.string.quoted)
      throw field.error("the themes form a cycle: \(names.joined(separator: " → ")); remove one of them")
    }
    guard open.count <= Limits.themeFiles else {
      throw field.error("the themes are past the limit of \(Limits.themeFiles) files deep")
    }
    // A document that was not read from a file still counts as the first in the chain.
    let readers: [FilePath] = open.isEmpty ? [document.folder] : open
    self = try field.locating { try Scene(file: file, registry: document.registry, readers: readers) }
    documentPath = nil
    origin.themeFiles.append(file.absolute.string)
    origin.warnings = origin.warnings.map { "\(file.string.escaped): \($0)" }
  }
}
