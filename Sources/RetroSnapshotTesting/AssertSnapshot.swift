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
  ///   - name: The golden's name, by default the test function's. Further unnamed snapshots in a test are numbered in
  ///     the order of the calls, as in `<name>.2.png`. Give a name to each case of a parameterised test.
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
    let caller = Caller(function: function, file: source.name, line: line)
    let request = GoldenRequest(caller: caller, source: source, name: name)
    let (check, use) = request.check(snapshot, tolerance: tolerance, record: record)
    var problems: [String] = []
    do { if let failure = try check.result.get() { problems.append(failure.description) } } catch {
      problems.append("\(error)")
    }
    do { try check.addToReport(caller: use) } catch { problems.append("\(error)") }
    guard !problems.isEmpty else { return }
    var message: String = problems.joined(separator: "\n")
    if caller.test == nil {
      message = "\(caller) failed off its test's task, so that test may be listed as passed: \(message)"
    }
    // Outside a Swift Testing task the running framework is unknown, so the failure is reported to both. The framework
    // that is not running ignores it.
    if Test.current == nil { XCTFail(message, file: filePath, line: line) }
    let location = SourceLocation(fileID: fileID, filePath: source.string, line: Int(line), column: Int(column))
    if Test.current != nil, !check.passed, let png = try? check.png() {
      Attachment.record(png, named: check.goldenName, sourceLocation: location)
    }
    Issue.record(Comment(rawValue: message), sourceLocation: location)
  }
#endif
