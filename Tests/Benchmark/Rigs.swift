import Foundation
import RetroProgressBar

extension Installation {
  /// Each theme's rig at 2×, beside the plain sheet of the same states.
  func measureRigs() throws {
    printHeading(["A rig at 2×", "Pixels", "JSON", "Quads", "Worst mean", "Export", "States", "Pixels as a sheet"])
    for theme in Scene.themeNames {
      let words = [tool, "rig", theme, "--scale", "2", "-o", temporary("rig.png")]
      let summary = String(decoding: try run(words, capturing: true), as: UTF8.self)
      guard let figures = summary.firstMatch(of: #/(\d+) pixels, at most (\d+) quads.*a mean of ([\d.]+)/#) else {
        throw BenchmarkError(description: "cannot read the summary of \(theme): \(summary)")
      }
      let time = try medians(of: [{ try seconds { try run(words) } }])[0]
      let bytes = try Data(contentsOf: URL(filePath: temporary("rig.json"))).count
      let sheet = try plainSheet(of: theme)
      printRow([
        "`\(theme)`", millions(Double(figures.1) ?? 0), "\(bytes / 1000) KB", String(figures.2), String(figures.3),
        duration(time), String(sheet.states), millions(sheet.pixels),
      ])
    }
  }

  /// Worked out, because most are too large to write: a cell for each of 101 values of every input, in each phase at 30
  /// a second, and one for each phase of the marquee. A real sheet would add padding, and merge equal cells.
  private func plainSheet(of theme: String) throws -> (states: Int, pixels: Double) {
    var scene = try Scene(theme: theme)
    scene.scale = 2
    let phases = [false, true].map { isIndeterminate in
      scene.isIndeterminate = isIndeterminate
      return scene.period.map { Int(($0 * 30).rounded()) } ?? 1
    }
    let states = scene.values.reduce(101 * phases[0]) { count, _ in count * 101 } + phases[1]
    let size = try scene.pixelSize()
    return (states, Double(states * size.width * size.height))
  }
}

private func millions(_ count: Double) -> String { String(format: "%.2f M", count / 1e6) }
