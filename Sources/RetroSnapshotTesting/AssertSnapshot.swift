import RetroPlatform
@_exported import RetroSnapshot

// A static toolchain has no test frameworks.
#if canImport(Testing) && canImport(XCTest)
  import Testing
  import XCTest

  /// Fails the running test, under Swift Testing or XCTest, unless the snapshot matches its golden.
  ///
  /// The golden is `__Snapshots__/<test file>/<name>.png`, or `.txt`, beside the test's source file. It belongs to one
  /// test: a second that asks for it fails. Call this from any thread, before the test ends.
  ///
  /// - Parameters:
  ///   - snapshot: What to compare.
  ///   - name: The golden's name, by default the test function's. Give one to each of several snapshots in a test.
  ///   - tolerance: How far pictures may differ.
  ///   - record: When to write the golden. By default this is `RETROBAR_RECORD`, or else `never` when `CI` is set and
  ///     `missing` otherwise.
  ///   - function: The caller's; leave it out.
  ///   - fileID: The caller's; leave it out.
  ///   - filePath: The caller's; leave it out.
  ///   - line: The caller's; leave it out.
  ///   - column: The caller's; leave it out.
  public func assertSnapshot(
    of snapshot: Snapshot, named name: String? = nil, tolerance: Tolerance = .exact, record: RecordMode? = nil,
    function: String = #function, fileID: String = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
    column: UInt = #column
  ) {
    let source = FilePath("\(filePath)")
    // Only what a file system might refuse is encoded, so that different names never share a golden.
    let stem = (name ?? String(function.prefix { $0 != "(" })).unicodeScalars
      .map { $0.isASCII && $0 != " " ? String($0).percentEncoded : String($0) }.joined()
    let golden = source.folder.appending("__Snapshots__/\(source.stem)/\(stem).\(snapshot.pathExtension)")
    let caller = Caller(function: function, place: "\(source.name):\(line)")
    var message: String
    var picture: String?
    do {
      let (advice, mayRecord) = try caller.claim(golden)
      let failure = try snapshot.verify(
        against: golden.string, tolerance: tolerance, record: mayRecord ? record : .never)
      guard let failure else { return }
      message = failure.description + (advice.map { "; \($0)" } ?? "")
      picture = failure.picturePath
    } catch {
      message = "\(error)"
    }
    if !caller.isInKnownTest {
      message = "\(caller) failed off its test's task, so that test may be listed as passed: \(message)"
    }
    // Off a test's task nothing tells which framework is running, so both are told. The idle one ignores it.
    if Test.current == nil { XCTFail(message, file: filePath, line: line) }
    let location = SourceLocation(fileID: fileID, filePath: source.string, line: Int(line), column: Int(column))
    if Test.current != nil, let picture, let png = try? FilePath(picture).read(limit: Limits.imageFileBytes) {
      Attachment.record(png, named: golden.name, sourceLocation: location)
    }
    Issue.record(Comment(rawValue: message), sourceLocation: location)
  }
#endif
