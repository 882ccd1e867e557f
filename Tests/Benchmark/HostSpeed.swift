import Foundation
import RetroProgressBar

extension Installation {
  func compareHostLoops(earlier: Installation?) throws {
    let labelled: String = #"{ "version": 1, "theme": "xp", "extraLayers": [{ "kind": "label" }] }"#
    let rows: [(title: String, scene: String, mode: String)] =
      ["fighter", "player"].map { ("An idle `\($0)`", $0, "idle") }
      + ["xp", "rpg", "player", "fighter", "ring"].map { ("A moving `\($0)`", $0, "moving") }
      + [("A moving `xp` with a percentage", labelled, "moving"), ("A moving `xp`, copied whole", "xp", "whole")]
    let hosts: [String] = try ([self] + (earlier.map { [$0] } ?? [])).map { try $0.compile("host.c") }
    printHeading(["A frame in a C host", "Instructions"] + (earlier == nil ? [] : ["Earlier build"]))
    for row in rows {
      printRow([row.title] + (try hosts.map { String(try instructions(of: [$0, row.scene], mode: row.mode)) }))
    }
  }

  func compareCrowds(earlier: Installation?) throws {
    let crowd: String = try compile("crowd.c")
    let rows: [(title: String, words: [String])] =
      [("`fighter`", [crowd, "bars"]), ("Three plain Cairo rectangles each", [crowd, "rectangles"])]
      + (try earlier.map { [("Earlier build", [try $0.compile("crowd.c"), "bars"])] } ?? [])
    let times: [Double] = try medians(of: rows.map { row in { try figures(row.words)[0] } })
    printHeading(["500 bars of 64 × 12, a tenth of them moving", "A frame", "Memory for each"])
    for (row, time) in zip(rows, times) {
      printRow([row.title, duration(time), String(format: "%.1f KB", try figures(row.words)[1] / 1000)])
    }
  }

  func compareClones() throws {
    let program: String = try compile("clones.c")
    let document: String = """
      { "version": 1, "size": [320, 24], "scale": 2, "trackInset": 5, "layers": [
        { "kind": "image", "path": "\(peer("../../../Fixtures/art/frame.png"))", "slice": 6 }, { "kind": "innerShadow" },
        { "kind": "color", "within": "fill" }, { "kind": "label", "name": "counter" }] }
      """
    let modes: [String] = ["create", "clone", "value", "text"]
    let times: [Double] = try medians(of: modes.map { mode in { try figures([program, document, mode])[0] } })
    printHeading(["500 bars of 320 × 24 at 2×, with an image and a shadow", "Making one", "Memory for each"])
    for (mode, time) in zip(modes.prefix(2), times) {
      let bytes: Double = try figures([program, document, mode])[1]
      printRow(["`retrobar_\(mode)`", duration(time), String(format: "%.1f KB", bytes / 1000)])
    }
    printHeading(["One such bar", "A frame", "With `retrobar_set_text`", "Ratio"])
    printRow(["A new value and a new text", duration(times[2]), duration(times[3]), ratio(times[3] / times[2])])
  }

  /// What a clone holds once its caches have seen many values.
  func measureGrowth(earlier: Installation?) throws {
    let counter: String = #"{ "kind": "label", "text": "{value}/{max}", "font": "5x7" }"#
    let programs: [String] = try ([self] + (earlier.map { [$0] } ?? [])).map { try $0.compile("growth.c") }
    printHeading(
      ["A clone of `xp` at 2×", "After one value", "After 1,000"]
        + (earlier == nil ? [] : ["Earlier build, after 1,000"]))
    for (title, layers) in [("Without a label", ""), ("With a `5x7` counter to 5,000", counter)] {
      let document: String = #"{ "version": 1, "theme": "xp", "range": [0, 5000], "extraLayers": [\#(layers)] }"#
      let bytes: [Double] =
        try figures([programs[0], document]) + programs.dropFirst().map { try figures([$0, document])[1] }
      printRow([title] + bytes.map { String(format: "%.1f KB", $0 / 1000) })
    }
  }

  /// The numbers that a program prints.
  func figures(_ words: [String]) throws -> [Double] {
    String(decoding: try run(words, capturing: true), as: UTF8.self).split(whereSeparator: \.isWhitespace)
      .compactMap { Double($0) }
  }

  /// Builds one of the peers against this library, and returns the program.
  func compile(_ source: String) throws -> String {
    let program: String = temporary("\(source)-\(prefix.hashValue)")
    let cairo: Data = try run(["pkg-config", "--cflags", "--libs", "cairo"], capturing: true)
    try run(
      [
        "cc", "-O2", peer(source), "-I\(prefix)/include", "-L\(prefix)/lib", "-Wl,-rpath,\(prefix)/lib", "-lRetroBarC",
        "-o", program,
      ] + String(decoding: cairo, as: UTF8.self).split(whereSeparator: \.isWhitespace).map(String.init))
    return program
  }

  /// For each frame of the second and third pass.
  private func instructions(of host: [String], mode: String) throws -> Int {
    let totals: [Int] = try [270, 810].map { frames in
      try run(["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"] + host + ["\(frames)", mode])
      return lastErrors.firstMatch(of: #/Collected : (\d+)/#).flatMap { Int($0.1) } ?? 0
    }
    return (totals[1] - totals[0]) / 540
  }
}

/// An update of one colour and the frame after it, beside creating a bar from a document and drawing it.
func compareUpdates() throws {
  let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 4 * 640 * 48, alignment: 64)
  defer { buffer.deallocate() }
  func create() throws -> RetroProgressBar {
    let bar = RetroProgressBar(
      scene: try Scene(json: #"{ "version": 1, "theme": "classic", "size": [320, 24], "scale": 2 }"#))
    try bar.setValue(0.6)
    return bar
  }
  func time(_ next: @escaping (Int) throws -> RetroProgressBar) -> () throws -> Double {
    {
      try seconds {
        for index in 0..<1000 { try next(index).render(into: buffer, stride: 4 * 640, format: .bgraPremultiplied) }
      } / 1000
    }
  }
  let live = try create()
  let update = time { index in
    try live.update(json: #"{ "color": "\#(index % 2 == 0 ? "#e03030" : "#30a040")" }"#)
    return live
  }
  let times = try medians(of: [update, time { _ in try create() }])
  printHeading(["In a host", "Update and draw", "Create and draw", "Ratio"])
  printRow(["One colour of `classic`", duration(times[0]), duration(times[1]), ratio(times[0] / times[1])])
}
