import Foundation
import RetroProgressBar

extension Installation {
  func measureExports(earlier: Installation?) throws {
    printHeading(["A whole run", "Time", "File", "Peak memory"] + (earlier == nil ? [] : ["Earlier build"]))
    let sheet = [
      "sheet", "--size", "320x24", "--scale", "2", "--step", "0:1:4.5:linear", "--fps", "\(120 / 4.5)", "--duration",
      "4.5",
    ]
    let stream = ["frames", "--size", "320x24", "--scale", "2", "--values", "100000"]
    for (title, words) in [
      ("A sheet of 120 frames of 320 × 24 at 2×", sheet), ("One small PNG", ["render"]), ("100,000 raw frames", stream),
    ] {
      let builds = [self] + [earlier].compactMap { $0 }
      let times = try medians(of: builds.map { build in { try seconds { try run(build.command(words)) } } })
      let cells = try zip(builds, times).map { try [duration($1)] + $0.sizes(words) }
      printRow([title] + cells[0] + cells.dropFirst().map { $0.filter { !$0.isEmpty }.joined(separator: ", ") })
    }
    try measureSheetOfScenes()
  }

  private func measureSheetOfScenes() throws {
    let files = try (0..<20).map { index in
      let text =
        #"{ "version": 1, "theme": "\#(Scene.themeNames[index % Scene.themeNames.count])", "color": "hsl(\#(18 * index) 80% 50%)" }"#
      try Data(text.utf8).write(to: URL(filePath: temporary("scene\(index).json")))
      return temporary("scene\(index).json")
    }
    let times = try medians(of: [
      { try seconds { try run(command(["sheet"] + files)) } },
      { try seconds { for file in files { try run(command(["sheet", file])) } } },
    ])
    printRow(["Twenty scenes in one sheet", duration(times[0])] + (try sizes(["sheet"] + files)))
    printRow(["The same in twenty runs", duration(times[1]), "", ""])
    let more = ["sheet", "--values", "1001"] + files
    printRow([
      "One sheet with 1,001 values of each", duration(try seconds { try run(command(more)) }), "", try sizes(more)[1],
    ])
  }

  private func command(_ words: [String]) -> [String] {
    [tool] + words + ["-o", words[0] == "frames" ? "-" : temporary("out.png")]
  }

  private func sizes(_ words: [String]) throws -> [String] {
    try run(["time", "-f", "peak %M"] + command(words))
    let peak = lastErrors.firstMatch(of: #/peak (\d+)/#).flatMap { Int($0.1) } ?? 0
    return [
      words[0] == "frames" ? "" : "\(try Data(contentsOf: URL(filePath: temporary("out.png"))).count / 1000) KB",
      "\(peak / 1000) MB",
    ]
  }
}
