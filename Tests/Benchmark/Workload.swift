import Foundation
import RetroProgressBar

/// Passes in which the value goes from 0 to 1, so that no frame repeats the last.
struct Workload {
  var scene: String = "classic"
  var width: Int = 320, height: Int = 24, scale: Int = 2
  var frames: Int = 270
  /// The length of a pass. With 1.5 the shimmer has no pause.
  var seconds: Double = 4.5
  /// Enough that starting the tool, which the peers' times leave out, is a few hundredths of the run at most.
  var passes: Int = 300

  var title: String { "\(width) × \(height) at \(scale)×" }
  var pixels: Int { width * height * scale * scale }

  private var style: [String] {
    [
      scene, "--size", "\(width)x\(height)", "--scale", "\(scale)", "--pixel-format", "bgra-premultiplied", "-j", "1",
      "-o", "-",
    ]
      + (seconds == 1.5 ? ["--shimmer-pause", "0"] : [])
  }

  private var command: [String] {
    let steps = (0..<passes).map { Double($0) * seconds }.flatMap {
      ["--step", "\($0):0:0", "--step", "\($0):1:\(seconds):linear"]
    }
    return ["frames"] + style + steps + [
      "--fps", "\(Double(frames) / seconds)", "--duration", "\(Double(passes) * seconds)",
    ]
  }

  /// The seconds a frame of a whole run of the tool, its start included, with the frames going to the null device.
  func time(tool: String) throws -> Double {
    try RetroBenchmark.seconds { try run([tool] + command) } / Double(frames * passes)
  }

  /// Returns what times a peer, once its picture has been found to be ours.
  func prepare(_ peer: Peer, picture: String, asset: String, tool: String) throws -> Peer.Trial {
    var backdrop: Workload = self
    // These show something at the value 0 that moves later, in a layer of this name.
    if ["ring", "needle"].contains(picture) {
      backdrop.scene = temporary("backdrop.json")
      let document: String =
        #"{ "version": 1, "theme": "\#(scene)", "overrides": { "moving": { "visible": "never" } } }"#
      try Data(document.utf8).write(to: URL(filePath: backdrop.scene))
    }
    let still: Data = try run(
      [tool, "frames"] + backdrop.style + ["--values", "2", "--range", "0..0"], capturing: true)
    try still.write(to: URL(filePath: temporary("still")))
    let words = [peer.program, picture] + [width * scale, height * scale, frames].map(String.init)
    func time() throws -> Double {
      let files: [String] = [temporary("still"), temporary("sample"), asset]
      let output = try run(
        words + ["\(seconds)", "\(passes / peer.slowness)"] + files + peer.options, capturing: true)
      return Double(String(decoding: output, as: UTF8.self)) ?? .nan
    }
    _ = try time()
    let ours = try run([tool] + command + ["--range", "\(frames / 4)..\(frames / 4)"], capturing: true)
    let theirs: Data = try Data(contentsOf: URL(filePath: temporary("sample")))
    return Peer.Trial(time: time, difference: try difference(ours, theirs), sample: theirs)
  }

  /// Chromium's seconds a frame on its CPU canvas.
  func timeChromium() throws -> Double {
    struct Report: Decodable {
      let seconds: Double
    }
    let query = "width=\(width)&height=\(height)&scale=\(scale)&frames=\(frames)&duration=\(seconds)&passes=5"
    let page = try run(
      [
        "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir=\(temporary("profile"))",
        "--dump-dom", "\(URL(filePath: peer("canvas.html")).absoluteString)?\(query)",
      ],
      capturing: true)
    let json = page.drop { $0 != UInt8(ascii: "{") }.prefix { $0 != UInt8(ascii: "<") }
    return try JSONDecoder().decode(Report.self, from: json).seconds / Double(frames)
  }

  /// The mean, in levels of 255.
  private func difference(_ ours: Data, _ theirs: Data) throws -> Double {
    let mean = Double(zip(ours, theirs).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) }) / Double(ours.count)
    guard mean <= 3, ours.count == theirs.count else {
      throw BenchmarkError(description: "\(title): the peer's picture is \(mean) levels off ours")
    }
    return mean
  }
}
