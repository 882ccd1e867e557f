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

  /// The C player in the loop of the full library's host.
  func timeCPlayer() throws {
    let host: String = try compile("host.c")
    printHeading(["A moving bar of 320 × 24 at 2×", "Full library", "C player, to RGB565", "C player, to vertices"])
    for theme in ["xp", "rpg", "fighter", "classic"] {
      try exportForC(theme, "--size", "320x24", "--scale", "2")
      try compilePlayer(with: ["cc", "-O2"])
      let players: [String] = [
        try linkPlayer(with: ["cc", "-O2"], as: "rows"),
        try linkPlayer(with: ["cc", "-O2", "-DON_GPU"], as: "vertices"),
      ]
      let loops: [(Int) -> [String]] =
        [{ [host, theme, "\($0)", "moving"] }] + players.map { player in { [player, "\($0)"] } }
      // The first pass fills the full library's caches, and is left out.
      let times: [Double] = try medians(
        of: loops.map { loop in { try (seconds { try run(loop(5670)) } - seconds { try run(loop(270)) }) / 5400 } })
      printRow(["`\(theme)`"] + times.map(duration))
    }
  }

  /// What the C player and its rigs take of a Cortex-M4.
  func measureCPlayer() throws {
    let compiler: [String] = ["arm-none-eabi-gcc", "-Os", "-mfloat-abi=hard", "-ffunction-sections"]
    let device: [String] = compiler + ["-mcpu=cortex-m4", "-mfpu=fpv4-sp-d16"]
    // QEMU runs a Cortex-M4's instructions, but not the system calls of its C library.
    let emulator: [String] = compiler + ["-mthumb", "-march=armv7+fp", "--specs=rdimon.specs"]
    printHeading(["On a Cortex-M4, at its own size", "Tables", "Pixels", "RAM for a bar", "Stack"])
    for theme in ["xp", "rpg", "fighter", "classic", "hero"] {
      try exportForC(theme)
      try compilePlayer(with: device)
      let program: String = try linkPlayer(with: emulator, as: "emulated")
      let memory: [Double] = try figures(["qemu-arm", "-cpu", "max", program, "270"])
      let data: [Double] = try ["words|numbers|texts|pages", "pixels_0"].map { try bytes(of: $0, in: program) }
      printRow(["`\(theme)`"] + (data + memory).map(kilobytes))
    }
    // Without start-up files, the linker keeps only what `play` reaches. That includes the arithmetic of doubles.
    let bare: [String] = device + ["--specs=nano.specs", "-nostartfiles", "-Wl,--gc-sections,-e,play"]
    printHeading(["Code for a Cortex-M4", "Size"])
    printRow(["The whole player", kilobytes(try codeBytes(in: temporary("player.o")))])
    for (title, words) in [("draws rows", bare), ("makes vertices", bare + ["-DON_GPU"])] {
      let size: Double = try codeBytes(in: linkPlayer(with: words, as: "bare"))
      printRow(["A program that \(title), with the compiler's and the C library's routines", kilobytes(size)])
    }
  }

  private func exportForC(_ words: String...) throws {
    try run([tool, "rig"] + words + ["--name", "bar", "--for", "c", "--embed", "-o", temporary("bar.png")])
  }

  private func compilePlayer(with compiler: [String]) throws {
    let source: [String] = ["-DRETROBAR_RIG_IMPLEMENTATION", "-xc", temporary("retrobar_rig.h")]
    try run(compiler + source + ["-c", "-o", temporary("player.o")])
  }

  private func linkPlayer(with compiler: [String], as name: String) throws -> String {
    try run(compiler + ["-I", scratch.path, peer("rig.c"), temporary("player.o"), "-lm", "-o", temporary(name)])
    return temporary(name)
  }

  /// The size of the rig's arrays whose names end in one of these alternatives.
  private func bytes(of endings: String, in program: String) throws -> Double {
    let symbols: String = String(
      decoding: try run(["arm-none-eabi-nm", "-Std", program], capturing: true), as: UTF8.self)
    let pattern: Regex<(Substring, Substring)> = try Regex("(\\d+) . bar_rig_(?:\(endings))\\n")
    return symbols.matches(of: pattern).reduce(0) { $0 + (Double($1.1) ?? 0) }
  }

  private func codeBytes(in file: String) throws -> Double {
    let sections: String = String(
      decoding: try run(["arm-none-eabi-size", "-A", file], capturing: true), as: UTF8.self)
    return sections.matches(of: #/\.text\S* +(\d+)/#).reduce(0) { $0 + (Double($1.1) ?? 0) }
  }
}

private func kilobytes(_ bytes: Double) -> String { String(format: "%.1f KB", bytes / 1000) }

private func millions(_ count: Double) -> String { String(format: "%.3f M", count / 1e6) }
