import Foundation
import RetroProgressBar

extension Installation {
  func compareHostLoops(earlier: Installation?) throws {
    printHeading(
      ["Instructions in a C host's frame", "Whole frame", "Only the changes"]
        + (earlier == nil ? [] : ["Earlier build"]))
    for (title, extra) in [("`xp`", ""), ("`xp` with a percentage", #"{ "kind": "label" }"#)] {
      let scene = #"{ "version": 1, "theme": "xp", "extraLayers": [\#(extra)] }"#
      let counts = try [
        instructions(of: scene), instructions(of: scene, flags: ["-DONLY_CHANGES"]), earlier?.instructions(of: scene),
      ]
      printRow([title] + counts.compactMap { $0.map(String.init) })
    }
  }

  /// For each frame of the second and third pass.
  private func instructions(of scene: String, flags: [String] = []) throws -> Int {
    try run(
      [
        "cc", "-O2", peer("host.c"), "-I\(prefix)/include", "-L\(prefix)/lib", "-Wl,-rpath,\(prefix)/lib",
        "-lRetroBarC", "-o", temporary("host"),
      ] + flags)
    let totals = try [270, 810].map { frames in
      try run(["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", temporary("host"), scene, "\(frames)"])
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
