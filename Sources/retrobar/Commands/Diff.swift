import RetroExport
import RetroSnapshot

extension Option {
  fileprivate static let tolerance: Option = Option(
    "tolerance", "N", "The largest channel difference that passes, 0 to 255 (default 0)")
  fileprivate static let maxPixels: Option = Option("max-pixels", "N", "How many pixels may differ by more (default 0)")
}

extension OptionGroup {
  static let tolerance: OptionGroup = OptionGroup("Tolerance", [.tolerance, .maxPixels])
}

extension Arguments {
  func tolerance() throws -> Tolerance {
    try Tolerance(channelDifference: integer(.tolerance) ?? 0, pixelCount: integer(.maxPixels) ?? 0)
  }
}

extension Command {
  static let diff: Command = Command(
    name: "diff", summary: "Compare two PNG files", usage: "EXPECTED.png ACTUAL.png [OPTIONS]", operandCount: 2...2,
    groups: [
      OptionGroup("Output", [.output("FILE", "Write the expected, difference and actual pictures as one PNG")]),
      .tolerance,
    ],
    examples: ["old.png new.png -o difference.png", "old.png new.png --tolerance 1"]
  ) { arguments in
    let comparison = try Comparison(
      expected: Bitmap(contentsOfPNG: arguments.operands[0]), actual: Bitmap(contentsOfPNG: arguments.operands[1]),
      tolerance: arguments.tolerance())
    if let path = arguments.optionalOutput {
      _ = try FilePath(path).type(among: ["png"])
      try Staging.write(comparison.picture().png(), to: FilePath(path), sparing: arguments.operands.map(FilePath.init))
    }
    if !comparison.matches || !arguments.has(.quiet) { try Terminal.print("\(comparison)\n") }
    return comparison.matches ? .done : .picturesDiffer
  }
}
