import RetroProgressBar

extension FilePath {
  /// Whether this picture, such as `bar-1.png` or `bar@2x.png`, is a page that the sheet or rig `first` wrote earlier.
  ///
  /// A page cannot be told from a still by its bytes, and the last export may have had fewer pages and not list it.
  /// So the files around it decide.
  func isFurtherPage(of first: FilePath) -> Bool {
    guard PNGEncoder.isAuthor(of: self) else { return false }
    let suffixes: [String] = [suffix] + Self.tableSuffixes
    let ending: Substring = stem.dropFirst(first.stem.count)
    if ending.hasPrefix("-") {
      // A numbered page needs the first page of its scale, or that page's tables.
      let firstStem: String = first.stem + ending.drop { $0 != "@" }
      return !hasTablesOfFirstPage && suffixes.contains { folder.appending("\(firstStem).\($0)").exists }
    }
    // The first page of a further scale needs its atlas, or a file of another scale.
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

  /// Whether an atlas or a rig shows this picture to be the first page of an export of its own.
  private var hasTablesOfFirstPage: Bool {
    Self.tableSuffixes.contains { suffix in
      let tables: FilePath = folder.appending("\(stem).\(suffix)")
      // Only the JSON hash has an atlas for each page, and it lists the animations in the first.
      guard suffix == "json" else { return tables.exists }
      return ["\"animations\"", "\"frameTags\"", "{\"rig\":"].contains { tables.isText(containing: [$0]) }
    }
  }
}
