import RetroSnapshot

extension Option {
  fileprivate static let tolerance: Option = Option(
    "tolerance", "N", "The largest channel difference that passes, 0 to 255 (default 0)")
  fileprivate static let maxPixels: Option = Option("max-pixels", "N", "How many pixels may differ by more (default 0)")
  static let report: Option = Option("report", "DIR", "Write junit.xml, the pictures and index.html there")
}

extension OptionGroup {
  static let tolerance: OptionGroup = OptionGroup("Tolerance", [.tolerance, .maxPixels])
}

extension Arguments {
  func tolerance() throws -> Tolerance {
    try Tolerance(channelDifference: integer(.tolerance) ?? 0, pixelCount: integer(.maxPixels) ?? 0).checked()
  }

  /// Runs a comparison with the report that `--report` asks for. Signals are deferred so that unfinished goldens,
  /// pictures and reports are cleaned up.
  func reporting<Result>(_ check: (SnapshotReport?) throws -> Result) throws -> Result {
    Interruption.postpone()
    return try SnapshotReport.writing(to: text(.report), title: operands[0], tolerance: tolerance()) { report in
      let result = try check(report)
      try Interruption.check()
      return result
    }
  }

  /// Prints each failure and the count.
  func summarize(_ outcomes: [SceneFolder.Outcome]) throws -> ExitStatus {
    var failures = 0
    var errors = 0
    for outcome in outcomes {
      switch outcome.result {
      case .success(let failure?):
        failures += 1
        try Terminal.print("\(outcome.path): \(failure)\n")
      case .success(nil):
        break
      case .failure(let error):
        errors += 1
        Terminal.tell("\(error)")
      }
    }
    if !has(.quiet) { try Terminal.print("\(outcomes.count - failures - errors) of \(outcomes.count) match\n") }
    return errors > 0 ? .error : failures > 0 ? .picturesDiffer : .done
  }
}
