import RetroExport

extension Option {
  static let jobs: Option = Option("jobs", "N", letter: "j", "The most threads to use (default: one for each core)")
  static let compression: Option = Option(
    "compression", "NAME", choices: Compression.allCases.map(\.rawValue), "How hard PNG data is compressed")
  static let renderer: Option = Option(
    "renderer", "NAME", choices: Renderer.allCases.map(\.rawValue), "What fills and blends the shapes (default: fast)")
  static let name: Option = Option("name", "NAME", "What frames and animations are named after")
}

extension OptionGroup {
  static let effort: OptionGroup = OptionGroup("Effort", [.jobs, .compression, .renderer])
}

extension Arguments {
  func jobs() throws -> Int? {
    try value(.jobs) { text in
      let count = try Int(parsing: text)
      guard count >= 1 else { throw RetroBarError("there must be at least 1, not \(count)") }
      return count
    }
  }

  /// Returns an exporter that reports to the terminal. If it writes files, signals are deferred so that
  /// it can clean up.
  func exporter(for scene: Scene, writingFiles: Bool = true) throws -> Exporter {
    var exporter = Exporter(scene)
    exporter.jobs = try jobs() ?? exporter.jobs
    exporter.compression = try choice(.compression) ?? exporter.compression
    exporter.renderer = try choice(.renderer) ?? exporter.renderer
    exporter.onNotice = Terminal.tell
    let meter = has(.quiet) ? nil : Terminal.progressMeter()
    exporter.onProgress = { done, total in
      try Interruption.check()
      meter?(done, total)
    }
    exporter.checkCancellation = Interruption.check
    if writingFiles { Interruption.postpone() }
    return exporter
  }
}
