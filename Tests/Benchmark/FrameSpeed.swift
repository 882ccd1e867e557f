import Foundation
import RetroProgressBar

extension Installation {
  private static let classicWork: [(Workload, String)] = [
    (Workload(width: 353, height: 10, seconds: 1.5), "shimmering"), (Workload(), "a whole period"),
    (Workload(width: 1280, height: 64, scale: 3, frames: 90, seconds: 1.5, passes: 40), "shimmering"),
  ]

  func compareWithPeers(thorVG library: String, earlier: Installation?) throws {
    try FileManager.default.createSymbolicLink(atPath: temporary("libthorvg-1.so.1"), withDestinationPath: library)
    try run([
      "cc", "-O2", peer("thorvg.c"), library, "-lm", "-Wl,-rpath,\(scratch.path):\(library.dropLast(15))", "-o",
      temporary("thorvg"),
    ])
    let fill = try Bitmap(contentsOfPNG: peer("../../../Fixtures/art/fill.png")).bytes
    try Data(fill.indices.map { fill[$0 % 2 == 0 ? $0 ^ 2 : $0] }).write(to: URL(filePath: temporary("fill")))
    let font = String(decoding: try run(["fc-match", "-f", "%{file}", "DejaVu Sans"], capturing: true), as: UTF8.self)
    let rows =
      Self.classicWork.map { ($0, $1, "classic", "\($0.scale)") } + [
        (Workload(scene: peer("ring.json"), width: 96, height: 96), "a ring with a percentage", "ring", font),
        (Workload(scene: peer("skin.json")), "nine slices with a shadow", "skin", temporary("fill")),
        (Workload(scene: peer("needle.json"), width: 96, height: 96), "a turning needle", "needle", ""),
        (Workload(scene: peer("trace.json"), width: 96, height: 96), "a traced path", "trace", ""),
      ]
    printHeading(
      ["A frame", "Ours", "ThorVG", "Faster by", "Mean difference", "Chromium"]
        + (earlier == nil ? [] : ["Earlier build"]))
    for (work, detail, picture, asset) in rows {
      let (peer, difference) = try work.thorVG(picture: picture, asset: asset, tool: tool)
      let others =
        picture == "classic"
        ? [work.timeChromium] + [earlier].compactMap { $0 }.map { old in { try work.time(tool: old.tool) } } : []
      let times = try medians(of: [{ try work.time(tool: tool) }, peer] + others)
      printRow(
        [
          "\(work.title), \(detail)", duration(times[0]), duration(times[1]), ratio(times[1] / times[0]),
          String(format: "%.2f", difference),
        ] + times.dropFirst(2).map(duration))
    }
  }

  /// Each at its own size.
  func compareThemes() throws {
    try Data(#"{ "version": 1, "color": { "byValue": [[0, "red"], [0.5, "gold"], [1, "green"]] } }"#.utf8).write(
      to: URL(filePath: temporary("keyed.json")))
    let names = Scene.themeNames + [temporary("keyed.json")]
    let works = try names.map { name in
      let size = try Scene(themeOrPath: name).size
      return Workload(scene: name, width: Int(size.width), height: Int(size.height), passes: 100)
    }
    let times = try medians(of: works.map { work in { try work.time(tool: tool) } })
    printHeading(["Scene", "A frame", "For each pixel, beside `classic`"])
    for (work, time) in zip(works, times) {
      let name = Scene.themeNames.contains(work.scene) ? "`\(work.scene)`" : "`classic`, its colour keyed by value"
      printRow([
        "\(name), \(work.title)", duration(time),
        ratio(time / Double(work.pixels) / (times[0] / Double(works[0].pixels))),
      ])
    }
  }
}
