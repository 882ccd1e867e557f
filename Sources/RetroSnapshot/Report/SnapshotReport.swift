import RetroPlatform

/// A folder for CI to keep: `junit.xml`, the pictures, and an `index.html` that needs nothing else.
package final class SnapshotReport {
  package struct Entry {
    let name: String
    /// The file that accepting a change replaces.
    let golden: FilePath
    /// The file of the actual picture, if it has one.
    var source: FilePath?
    var canBeAccepted: Bool = true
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

  enum Role: String, CaseIterable {
    case expected, actual, difference
  }

  typealias Picture = (role: Role, file: String, size: PixelRect)

  /// What is left of an entry once its pictures are written.
  struct Case {
    let name: String
    let duration: Duration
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
  private var inputs: [FilePath] = []
  private var endOfLastCase: ContinuousClock.Instant = .now

  private init(folder: FilePath, staging: Staging, tolerance: Tolerance) {
    self.folder = folder
    self.staging = staging
    self.tolerance = tolerance
  }

  /// Runs `check`, and writes a report of what it adds. Without a path there is none.
  package static func writing<Result>(
    to path: String?, title: String, tolerance: Tolerance, _ check: (SnapshotReport?) throws -> Result
  ) throws -> Result {
    guard let folder = path.map(FilePath.init) else { return try check(nil) }
    guard !folder.string.isEmpty, folder.isFolder || !folder.exists else {
      throw RetroBarError("the report's place \(folder.string.quoted) is not a folder; name one, which need not exist")
    }
    try checkIsFreeForReport(folder)
    var finished: SnapshotReport?
    let earlier = pictures(in: folder)
    let result = try Staging.commit(to: folder, creatingIt: true, sparing: finished?.inputs ?? []) { staging in
      let report = SnapshotReport(folder: folder, staging: staging, tolerance: tolerance)
      let result = try check(report)
      try staging.add(Array(report.cases.junit(titled: title).utf8), named: "junit.xml")
      try staging.add(Array(report.cases.page(titled: title).utf8), named: "index.html")
      finished = report
      return result
    }
    // The pictures of an earlier failure would mislead.
    let compared = Set(finished?.inputs.compactMap(\.identity) ?? [])
    for file in earlier.subtracting(pictures(in: folder)).map(folder.appending)
    where file.identity.map(compared.contains) == false { unlink(file.string) }
    return result
  }

  /// A web site has an `index.html` too, and any test runner a `junit.xml`.
  private static func checkIsFreeForReport(_ folder: FilePath) throws {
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
    var item = Case(name: entry.name, duration: endOfLastCase.duration(to: .now))
    defer { endOfLastCase = .now }
    inputs += [entry.golden, entry.source].compactMap { $0 }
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
      !entry.canBeAccepted || entry.actual == nil && item.problem?.kind == "error"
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
    var stem = short
    var number = stems.count
    while !stems.insert(stem.lowercased()).inserted {
      stem = "\(short)-\(number)"
      number += 1
    }
    return stem
  }
}
