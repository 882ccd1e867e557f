import Foundation
import RetroProgressBar

extension Installation {
  private static let classicWork: [(Workload, String)] = [
    (Workload(width: 353, height: 10, seconds: 1.5), "shimmering"), (Workload(), "a whole period"),
    (Workload(width: 1280, height: 64, scale: 3, frames: 90, seconds: 1.5, passes: 40), "shimmering"),
  ]

  /// Each row's work, the end of its title, and the picture and asset that a peer is given.
  private func peerRows() throws -> [(Workload, String, String, String)] {
    let fill = try Bitmap(contentsOfPNG: peer("../../../Fixtures/art/fill.png")).bytes
    try Data(fill.indices.map { fill[$0 % 2 == 0 ? $0 ^ 2 : $0] }).write(to: URL(filePath: temporary("fill")))
    let font = String(decoding: try run(["fc-match", "-f", "%{file}", "DejaVu Sans"], capturing: true), as: UTF8.self)
    return
      Self.classicWork.map { ($0, $1, "classic", "\($0.scale)") } + [
        (Workload(scene: peer("ring.json"), width: 96, height: 96), "a ring with a percentage", "ring", font),
        (Workload(scene: peer("skin.json")), "nine slices with a shadow", "skin", temporary("fill")),
        (Workload(scene: peer("needle.json"), width: 96, height: 96), "a turning needle", "needle", ""),
        (Workload(scene: peer("trace.json"), width: 96, height: 96), "a traced path", "trace", ""),
      ]
  }

  func compareWithPeers(thorVG library: String, earlier: Installation?) throws {
    let thorVG: Peer = try .thorVG(library: library)
    printHeading(
      ["A frame", "Ours", "ThorVG", "Faster by", "Mean difference", "Chromium"]
        + (earlier == nil ? [] : ["Earlier build"]))
    for (work, detail, picture, asset) in try peerRows() {
      let trial: Peer.Trial = try work.prepare(thorVG, picture: picture, asset: asset, tool: tool)
      let others =
        picture == "classic"
        ? [work.timeChromium] + [earlier].compactMap { $0 }.map { old in { try work.time(tool: old.tool) } } : []
      let times = try medians(of: [{ try work.time(tool: tool) }, trial.time] + others)
      printRow(
        [
          "\(work.title), \(detail)", duration(times[0]), duration(times[1]), ratio(times[1] / times[0]),
          String(format: "%.2f", trial.difference),
        ] + times.dropFirst(2).map(duration))
    }
  }

  func compareWithBlend2D() throws {
    guard let hosts = try Peer.blend2D() else {
      FileHandle.standardOutput.write(Data("\nBlend2D was not found, so it is not measured.\n".utf8))
      return
    }
    printHeading(["A frame", "Ours", "Blend2D", "Faster by", "Blend2D, hand-tuned", "Faster by", "Mean difference"])
    for (work, detail, picture, asset) in try peerRows() {
      let whole: Peer.Trial = try work.prepare(hosts.whole, picture: picture, asset: asset, tool: tool)
      let tuned: Peer.Trial = try work.prepare(hosts.tuned, picture: picture, asset: asset, tool: tool)
      // A box that is too small leaves stale pixels, which a mean would hide. Cutting a curve moves its edge a little.
      guard zip(whole.sample, tuned.sample).allSatisfy({ abs(Int($0) - Int($1)) <= 32 }) else {
        throw BenchmarkError(description: "\(work.title), \(detail): the tuned host of Blend2D leaves stale pixels")
      }
      let times: [Double] = try medians(of: [{ try work.time(tool: tool) }, whole.time, tuned.time])
      printRow(
        ["\(work.title), \(detail)", duration(times[0])]
          + times.dropFirst().flatMap { [duration($0), ratio($0 / times[0])] }
          + [String(format: "%.2f", max(whole.difference, tuned.difference))])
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
