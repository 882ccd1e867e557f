import RetroPlatform

/// Writes a report folder for CI to keep: `junit.xml`, the pictures, and an `index.html` with no external dependencies.
package final class SnapshotReport {
  package struct Entry {
    let name: String
    /// The file that accepting a change replaces.
    let golden: FilePath
    /// The file of the actual picture, if it has one.
    var source: FilePath?
    /// Whether the report can offer a command that accepts the change, based on this entry's pictures.
    var canBeAccepted: Bool = true
    /// How long the check took, or nil to use the time since the previous case.
    var duration: Duration?
    /// The tolerance, or nil to use the report's.
    var tolerance: Tolerance?
    /// Distinguishes this use of the golden from other uses in the same test run.
    var caller: String?
    var expected: Bitmap?
    var actual: Bitmap?

    package init(
      name: String, golden: FilePath, source: FilePath? = nil, expected: Bitmap? = nil, actual: Bitmap? = nil
    ) {
      self.name = name
      self.golden = golden
      self.source = source
      self.expected = expected
      self.actual = actual
    }
  }

  enum Role: String, CaseIterable, Codable {
    case expected, actual, difference
  }

  struct Picture: Codable {
    let role: Role
    let file: String
    let width: Int
    let height: Int
  }

  struct Problem: Codable {
    /// The JUnit element's name: `failure` or `error`.
    let kind: String
    let message: String
  }

  /// The record of an entry that is kept after its pictures have been written.
  struct Case: Codable {
    let name: String
    /// The golden's absolute path.
    let golden: String
    /// The prefix of the file names of the case's pictures.
    let stem: String
    let duration: Duration
    let run: TestRun?
    let caller: String?
    var problem: Problem?
    var pictures: [Picture] = []
    var acceptingCommand: String?
  }

  private let folder: FilePath
  private let staging: Staging
  private let tolerance: Tolerance
  /// The test run, or nil if the report does not come from tests.
  private let run: TestRun?
  /// The cases of a test report, keyed by golden, since a later case can replace an earlier one.
  private var testCases: [String: [Case]]
  /// The cases of any other report, in their order.
  private var cases: [Case] = []
  private var stems: Set<String>
  private var inputs: [FilePath] = []
  private var endOfLastCase: ContinuousClock.Instant = .now

  var caseCount: Int { testCases.values.reduce(cases.count) { $0 + $1.count } }

  private init(folder: FilePath, staging: Staging, tolerance: Tolerance, run: TestRun?, earlierCases: [Case]) {
    self.run = run
    testCases = Dictionary(grouping: earlierCases, by: \.golden)
    stems = Set(earlierCases.map { $0.stem.lowercased() })
    self.folder = folder
    self.staging = staging
    self.tolerance = tolerance
  }

  /// Runs `check` and writes a report of the cases that it adds. If `path` is nil, `check` runs without a report.
  package static func writing<Result>(
    to path: String?, title: String, tolerance: Tolerance, _ check: (SnapshotReport?) throws -> Result
  ) throws -> Result {
    guard let path else { return try check(nil) }
    return try writing(into: FilePath(path), title: title, tolerance: tolerance, run: nil, after: [], check)
  }

  /// Runs `check` and writes the report. If `run` is given, the cases are also saved so that later tests can extend it.
  static func writing<Result>(
    into folder: FilePath, title: String, tolerance: Tolerance, run: TestRun?, after earlierCases: [Case],
    _ check: (SnapshotReport) throws -> Result
  ) throws -> Result {
    try checkIsFreeForReport(folder)
    var finished: SnapshotReport?
    let earlier = pictures(in: folder)
    // `checkIsFreeForReport` has already recognised the page and `junit.xml`.
    func isEarlierOutput(_ file: FilePath) -> Bool { file.suffix != "png" || PNGEncoder.isAuthor(of: file) }
    let result = try Staging.commit(
      to: folder, creatingIt: true, sparing: finished?.inputs ?? [], replacing: isEarlierOutput
    ) { staging in
      let report = SnapshotReport(
        folder: folder, staging: staging, tolerance: tolerance, run: run, earlierCases: earlierCases)
      let result = try check(report)
      var cases: [Case] = report.testCases.values.flatMap { $0 } + report.cases
      var unused: [String] = []
      if run != nil {
        unused = unusedGoldens(beside: cases)
        cases.sort { ($0.name, $0.golden, $0.stem) < ($1.name, $1.golden, $1.stem) }
        try staging.add(Array(JSONEncoder().encode(cases)), named: journal)
      }
      try staging.add(Array(cases.junit(titled: title, unusedGoldens: unused).utf8), named: "junit.xml")
      try staging.add(Array(cases.page(titled: title, unusedGoldens: unused).utf8), named: "index.html")
      finished = report
      return result
    }
    if run == nil { unlink(folder.appending(journal).string) }
    // Delete the pictures that only the earlier report used, since they would be misleading.
    let compared = Set(finished?.inputs.compactMap(\.identity) ?? [])
    for file in earlier.subtracting(pictures(in: folder)).map(folder.appending)
    where file.identity.map(compared.contains) == false { unlink(file.string) }
    return result
  }

  /// Throws if the folder has an `index.html` or a `junit.xml` that does not come from an earlier report.
  static func checkIsFreeForReport(_ folder: FilePath) throws {
    guard !folder.string.isEmpty, folder.isFolder || !folder.exists else {
      throw RetroBarError("the report's place \(folder.string.quoted) is not a folder; name one, which need not exist")
    }
    let signs = [
      "index.html": ["<title>Snapshot report</title>"],
      "junit.xml": ["?>\n<testsuites tests=\"", "\">\n  <testsuite name=\""],
    ]
    for (name, phrases) in signs.sorted(by: { $0.key < $1.key }) {
      let start = String(decoding: folder.appending(name).firstBytes(512), as: UTF8.self)
      guard !start.isEmpty, !phrases.allSatisfy({ start.contains($0) }) else { continue }
      throw RetroBarError(
        "the report would replace \(folder.appending(name).string.quoted), which is not part of an earlier one; choose another folder"
      )
    }
  }

  /// The names of the pictures that the report in `folder` shows, if there is one.
  static func pictures(in folder: FilePath) -> Set<String> {
    guard folder.appending("junit.xml").exists,
      let page = try? folder.appending("index.html").read(limit: Limits.imageFileBytes)
    else { return [] }
    let quoted = Set(page.split(separator: UInt8(ascii: "\"")))
    var names: Set<String> = []
    folder.forEachEntry { name in
      if Role.allCases.contains(where: { name.hasSuffix(".\($0).png") }),
        quoted.contains(ArraySlice(name.percentEncoded.utf8))
      {
        names.insert(name)
      }
    }
    return names
  }

  package func add(_ entry: Entry, result: Result<SnapshotFailure?, any Error>) throws {
    let golden = entry.golden.absolute.string
    // Within a run, one caller's pass must not hide another's failure.
    let rivals: [Case] = testCases[golden] ?? []
    let isKept: (Case) -> Bool = { [run] in $0.run == run && $0.caller != entry.caller }
    testCases[golden] = rivals.filter(isKept)
    let stem = rivals.first { !isKept($0) }?.stem ?? unusedStem(for: entry.name)
    var item = Case(
      name: entry.name, golden: golden, stem: stem, duration: entry.duration ?? endOfLastCase.duration(to: .now),
      run: run, caller: entry.caller)
    defer { endOfLastCase = .now }
    inputs += [entry.golden, entry.source].compactMap { $0 }
    switch result {
    case .success(let failure): item.problem = failure.map { Problem(kind: "failure", message: $0.reason + $0.changes) }
    case .failure(let error): item.problem = Problem(kind: "error", message: "\(error)")
    }
    var pictures: [(Role, Bitmap?)] = [(.actual, entry.actual)]
    if item.problem != nil {
      let tolerance: Tolerance = entry.tolerance ?? tolerance
      let difference = try entry.expected.flatMap { old in
        try entry.actual.map { try Comparison(expected: old, actual: $0, tolerance: tolerance).difference() }
      }
      pictures = [(.expected, entry.expected)] + pictures + [(.difference, difference)]
    }
    for case (let role, let bitmap?) in pictures {
      try staging.add(bitmap.png(), named: "\(stem).\(role).png")
      item.pictures.append(Picture(role: role, file: "\(stem).\(role).png", width: bitmap.width, height: bitmap.height))
    }
    item.acceptingCommand =
      !entry.canBeAccepted || entry.actual == nil && item.problem?.kind == "error"
      ? (try? result.get())?.acceptingCommand
      : Self.command(putting: entry.actual == nil ? nil : folder.appending("\(stem).actual.png"), at: entry.golden)
    if run == nil { cases.append(item) } else { testCases[golden, default: []].append(item) }
  }

  package func add(_ entry: Entry, comparison: Comparison) throws {
    try add(entry, result: .success(comparison.matches ? nil : SnapshotFailure(reason: comparison.description)))
  }

  static func command(putting picture: FilePath?, at golden: FilePath) -> String {
    guard let picture else { return "rm -- \(golden.string.shellWord)" }
    return (golden.folder.exists ? "" : "mkdir -p -- \(golden.folder.string.shellWord) && ")
      + "cp -- \(picture.string.shellWord) \(golden.string.shellWord)"
  }

  /// Returns a unique stem for a case's pictures. The report has no subfolders, and a file name is
  /// limited to 255 bytes.
  private func unusedStem(for name: String) -> String {
    let flat = name.dropLast(FilePath(name).suffix.count + 1).split(separator: "/").joined(separator: "__")
    let short = flat.utf8.count <= 200 ? flat : String(String.UnicodeScalarView(flat.unicodeScalars.suffix(50)))
    var stem = short
    var number = stems.count
    while !stems.insert(stem.lowercased()).inserted {
      stem = "\(short)-\(number)"
      number += 1
    }
    return stem
  }
}
