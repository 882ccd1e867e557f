import RetroProgressBar

extension FilePath {
  /// Whether this picture, such as `bar-1.png` or `bar@2x.png`, is an extra page from an earlier export
  /// of the sheet or rig `first`.
  ///
  /// A page's bytes look like those of any still image, and the latest atlas may not list the page if that export had
  /// fewer pages. The neighbouring files are therefore used as evidence.
  func isExtraPage(of first: FilePath) -> Bool {
    guard PNGEncoder.isAuthor(of: self) else { return false }
    let suffixes: [String] = [suffix] + Self.tableSuffixes
    let ending: Substring = stem.dropFirst(first.stem.count)
    if ending.hasPrefix("-") {
      // A numbered page counts only if the first page of its scale, or that page's atlas or rig file, exists.
      let firstStem: String = first.stem + ending.drop { $0 != "@" }
      return !hasTablesOfFirstPage && suffixes.contains { folder.appending("\(firstStem).\($0)").exists }
    }
    // The first page of another scale counts only if its atlas, or a file of a different scale, exists.
    var isAlone: Bool = true
    folder.forEachEntry { entry in
      let other: FilePath = FilePath(entry)
      guard entry != name, suffixes.contains(other.suffix) else { return }
      if other.stem == first.stem || other.stem.hasPrefix(first.stem + "@") { isAlone = false }
    }
    return !isAlone
  }

  private static let tableSuffixes: [String] =
    SheetFormat.all.compactMap(\.suffix) + RigFormat.all.map(\.notation.suffix)

  /// Whether an atlas or a rig file shows that this picture is the first page of a separate export.
  private var hasTablesOfFirstPage: Bool {
    Self.tableSuffixes.contains { suffix in
      let tables: FilePath = folder.appending("\(stem).\(suffix)")
      // Only the JSON hash format has an atlas for every page, and only its first page's atlas lists the animations.
      guard suffix == "json" else { return tables.exists }
      return ["\"animations\"", "\"frameTags\"", "{\"rig\":"].contains { tables.isText(containing: [$0]) }
    }
  }
}
