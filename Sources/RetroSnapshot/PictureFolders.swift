/// Compares the PNG files of two folders, wherever they were rendered.
package enum PictureFolders {
  /// Compares files by relative path. A file in only one folder is a failure. Throwing from `beforeEach`
  /// cancels the rest.
  package static func compare(
    expected: FilePath, actual: FilePath, tolerance: Tolerance, report: SnapshotReport?, beforeEach: () throws -> Void
  ) throws -> [SceneFolder.Outcome] {
    let lists = try [expected, actual].map {
      Set(try $0.filesToCompare(followingLinks: true).filter { FilePath($0).suffix.normalized == "png" })
    }
    guard lists != [[], []] else {
      throw RetroBarError("neither \(expected.string.quoted) nor \(actual.string.quoted) holds a PNG file")
    }
    return try lists[0].union(lists[1]).sorted().map { name in
      try beforeEach()
      var entry = SnapshotReport.Entry(name: name, golden: expected.appending(name), source: actual.appending(name))
      let result = Result { () -> SnapshotFailure? in
        if lists[1].contains(name) { entry.actual = try Bitmap(contentsOfPNG: actual.appending(name).string) }
        if lists[0].contains(name) { entry.expected = try Bitmap(contentsOfPNG: entry.golden.string) }
        guard let old = entry.expected else {
          return SnapshotFailure(reason: "extra: it is not in \(expected.string.quoted)")
        }
        guard let new = entry.actual else {
          return SnapshotFailure(reason: "missing: it is not in \(actual.string.quoted)")
        }
        let comparison = try Comparison(expected: old, actual: new, tolerance: tolerance)
        return comparison.matches ? nil : SnapshotFailure(reason: comparison.description)
      }
      try report?.add(entry, result: result)
      return SceneFolder.Outcome(path: name, result: result)
    }
  }
}
