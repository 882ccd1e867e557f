import RetroExport
import RetroSnapshot

extension Command {
  static let diff: Command = Command(
    name: "diff", summary: "Compare two PNG files, or two folders of them", usage: "EXPECTED ACTUAL [OPTIONS]",
    operandCount: 2...2,
    groups: [
      OptionGroup(
        "Output", [.output("FILE", "Write the expected, difference and actual pictures as one PNG"), .report]),
      .tolerance,
    ],
    examples: ["old.png new.png -o difference.png", "old.png new.png --tolerance 1", "goldens frames --report report"]
  ) { arguments in
    let expected = FilePath(arguments.operands[0])
    let actual = FilePath(arguments.operands[1])
    let tolerance = try arguments.tolerance()
    guard expected.isFolder || actual.isFolder else { return try compareFiles(expected, actual, arguments) }
    guard arguments.optionalOutput == nil else {
      throw RetroBarError("-o writes one picture; for two folders use --report DIR")
    }
    return try arguments.summarize(
      arguments.reporting {
        try PictureFolders.compare(
          expected: expected, actual: actual, tolerance: tolerance, report: $0, beforeEach: Interruption.check)
      })
  }

  private static func compareFiles(_ expected: FilePath, _ actual: FilePath, _ arguments: Arguments) throws
    -> ExitStatus
  {
    let old = try Bitmap(contentsOfPNG: expected.string)
    let new = try Bitmap(contentsOfPNG: actual.string)
    let comparison = try Comparison(expected: old, actual: new, tolerance: arguments.tolerance())
    try arguments.reporting { report in
      if let path = arguments.optionalOutput {
        _ = try FilePath(path).type(among: ["png"])
        try Staging.write(comparison.picture().png(), to: FilePath(path), sparing: [expected, actual])
      }
      try report?.add(
        SnapshotReport.Entry(name: actual.name, golden: expected, source: actual, expected: old, actual: new),
        comparison: comparison)
    }
    if !comparison.matches || !arguments.has(.quiet) { try Terminal.print("\(comparison)\n") }
    return comparison.matches ? .done : .picturesDiffer
  }
}
