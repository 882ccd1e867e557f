/// A folder for CI to keep: `junit.xml`, the pictures, and an `index.html` that needs nothing else.
package final class SnapshotReport {
  package struct Entry {
    let name: String
    /// The file that accepting a change replaces.
    let golden: FilePath
    var expected: Bitmap?
    var actual: Bitmap?

    package init(name: String, golden: FilePath, expected: Bitmap? = nil, actual: Bitmap? = nil) {
      (self.name, self.golden, self.expected, self.actual) = (name, golden, expected, actual)
    }
  }

  enum Role: String, CaseIterable {
    case expected, actual, difference
  }

  typealias Picture = (role: Role, file: String, size: PixelRect)

  /// What is left of an entry once its pictures are written.
  struct Case {
    let name: String
    /// JUnit's word for it, `failure` or `error`, and the message.
    var problem: (kind: String, message: String)?
    var pictures: [Picture] = []
    var acceptingCommand: String?
  }

  private let folder: FilePath
  private let staging: Staging
  private let tolerance: Tolerance
  private var cases: [Case] = []
  private var stems: Set<String> = []

  private init(folder: FilePath, staging: Staging, tolerance: Tolerance) {
    (self.folder, self.staging, self.tolerance) = (folder, staging, tolerance)
  }

  /// Runs `check`, and writes a report of what it adds. Without a path there is none.
  package static func writing<Result>(
    to path: String?, title: String, tolerance: Tolerance, _ check: (SnapshotReport?) throws -> Result
  ) throws -> Result {
    guard let folder = path.map(FilePath.init) else { return try check(nil) }
    guard !folder.string.isEmpty, folder.isFolder || !folder.exists else {
      throw RetroBarError("--report: \(folder.string.quoted) is not a folder; name one, which need not exist")
    }
    return try Staging.commit(to: folder, creatingIt: true) { staging in
      let report = SnapshotReport(folder: folder, staging: staging, tolerance: tolerance)
      let result = try check(report)
      try staging.add(Array(report.cases.junit(titled: title).utf8), named: "junit.xml")
      try staging.add(Array(report.cases.page(titled: title).utf8), named: "index.html")
      return result
    }
  }

  /// Whether the file is a picture of an earlier report in the same place.
  func owns(_ file: FilePath) -> Bool {
    Role.allCases.contains { file.name.hasSuffix(".\($0).png") } && file.folder.identity == folder.identity
  }

  package func add(_ entry: Entry, result: Result<SnapshotFailure?, any Error>) throws {
    var item = Case(name: entry.name)
    switch result {
    case .success(let failure): item.problem = failure.map { ("failure", $0.description) }
    case .failure(let error): item.problem = ("error", "\(error)")
    }
    var pictures: [(Role, Bitmap?)] = [(.actual, entry.actual)]
    if item.problem != nil {
      let difference = try entry.expected.flatMap { old in
        try entry.actual.map { try Comparison(expected: old, actual: $0, tolerance: tolerance).difference() }
      }
      pictures = [(.expected, entry.expected)] + pictures + [(.difference, difference)]
    }
    let stem = unusedStem(for: entry.name)
    for case (let role, let bitmap?) in pictures {
      try staging.add(bitmap.png(), named: "\(stem).\(role).png")
      item.pictures.append((role, "\(stem).\(role).png", bitmap.bounds))
    }
    item.acceptingCommand =
      entry.actual == nil && item.problem?.kind == "error"
      ? nil
      : Self.command(putting: entry.actual == nil ? nil : folder.appending("\(stem).actual.png"), at: entry.golden)
    cases.append(item)
  }

  package func add(_ entry: Entry, comparison: Comparison) throws {
    try add(entry, result: .success(comparison.matches ? nil : SnapshotFailure(description: comparison.description)))
  }

  private static func command(putting picture: FilePath?, at golden: FilePath) -> String {
    guard let picture else { return "rm -- \(golden.string.shellWord)" }
    return (golden.folder.exists ? "" : "mkdir -p -- \(golden.folder.string.shellWord) && ")
      + "cp -- \(picture.string.shellWord) \(golden.string.shellWord)"
  }

  /// The report is flat, and a file's name has at most 255 bytes.
  private func unusedStem(for name: String) -> String {
    let flat = name.dropLast(FilePath(name).suffix.count + 1).split(separator: "/").joined(separator: "__")
    let short = flat.utf8.count <= 200 ? flat : String(String.UnicodeScalarView(flat.unicodeScalars.suffix(50)))
    var (stem, number) = (short, stems.count)
    while !stems.insert(stem.lowercased()).inserted { (stem, number) = ("\(short)-\(number)", number + 1) }
    return stem
  }
}
