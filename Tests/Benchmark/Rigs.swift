import Foundation
import RetroProgressBar

extension Installation {
  /// Each theme's rig at 2×.
  func measureRigs() throws {
    printHeading(["A rig at 2×", "Pixels", "JSON", "Quads", "Export"])
    var total: (pixels: Double, bytes: Int) = (0, 0)
    for theme in Scene.themeNames {
      let words: [String] = [tool, "rig", theme, "--scale", "2", "-o", temporary("rig.png")]
      let summary: String = String(decoding: try run(words, capturing: true), as: UTF8.self)
      guard let figures = summary.firstMatch(of: #/(\d+) pixels, up to (\d+) quads/#), let pixels = Double(figures.1)
      else {
        throw BenchmarkError(description: "cannot read the summary of \(theme): \(summary)")
      }
      let time: Double = try medians(of: [{ try seconds { try run(words) } }])[0]
      let bytes: Int = try Data(contentsOf: URL(filePath: temporary("rig.json"))).count
      printRow(["`\(theme)`", millions(pixels), "\(bytes / 1000) KB", String(figures.2), duration(time)])
      total = (total.pixels + pixels, total.bytes + bytes)
    }
    printRow(["All themes", millions(total.pixels), "\(total.bytes / 1000) KB", "", ""])
  }
}

private func millions(_ count: Double) -> String { String(format: "%.3f M", count / 1e6) }
