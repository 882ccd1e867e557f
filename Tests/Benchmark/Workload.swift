import Foundation
import RetroProgressBar

/// A run of frames in which the value goes from 0 to 1, so that none repeats.
struct Workload {
  var theme: String = "classic"
  let width: Int, height: Int, scale: Int
  let frames: Int
  let seconds: Double

  var title: String { "\(width) × \(height) at \(scale)×" }

  private var sample: Int { frames / 4 }

  private func scene() throws -> Scene {
    var scene = try Scene(theme: theme)
    (scene.size, scene.scale) = (Size(width: Double(width), height: Double(height)), Double(scale))
    return scene
  }

  private func moment(_ index: Int) -> (value: Double, time: Double) {
    (Double(index) / Double(frames - 1), seconds * Double(index) / Double(frames))
  }

  /// Our seconds a frame, including the copy into the host's buffer, and the seconds for that copy alone.
  func measure(standingStill: Bool = false) throws -> (ours: Double, floor: Double) {
    let (scene, compositor, stride) = (try scene(), Compositor(), 4 * width * scale)
    let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: stride * height * scale, alignment: 64)
    defer { buffer.deallocate() }
    let ours = try bestTime(of: 15) {
      for index in 0..<frames {
        let (value, time) = moment(standingStill ? sample : index)
        try compositor.render(scene, value: value, time: time, into: buffer, stride: stride, format: .bgraPremultiplied)
      }
    }
    let source = [UInt8](buffer)
    let floor = bestTime(of: 15) { for _ in 0..<frames { copy(source, to: buffer) } }
    return (ours / Double(frames), floor / Double(frames))
  }

  /// Chromium's seconds a frame, and the mean difference between its picture and ours in levels of 255.
  func measurePeer() throws -> (seconds: Double, difference: Double) {
    struct Report: Decodable {
      let seconds: Double
      let png: Data
    }
    let query =
      "width=\(width)&height=\(height)&scale=\(scale)&frames=\(frames)&duration=\(seconds)&passes=7&sample=\(sample)"
    func launch() throws -> Report {
      let page = try run(
        "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir=\(scratch.path)/profile",
        "--dump-dom",
        "\(peers.appending(path: "canvas.html").absoluteString)?\(query)", capturing: true)
      let json = page.drop { $0 != UInt8(ascii: "{") }.prefix { $0 != UInt8(ascii: "<") }
      return try JSONDecoder().decode(Report.self, from: json)
    }
    // Chromium's speed differs from launch to launch, so it gets three.
    let reports = try [launch(), launch(), launch()]
    let report = reports.reduce(reports[0]) { $1.seconds < $0.seconds ? $1 : $0 }
    let theirs = try Bitmap(png: Array(report.png)).bytes
    let ours = try scene().bitmap(value: moment(sample).value, time: moment(sample).time).bytes
    func premultiplied(_ bytes: [UInt8], _ index: Int) -> Double {
      Double(bytes[index]) * (index % 4 == 3 ? 1 : Double(bytes[index | 3]) / 255)
    }
    let difference =
      ours.indices.reduce(0) { $0 + abs(premultiplied(ours, $1) - premultiplied(theirs, $1)) } / Double(ours.count)
    guard difference <= 2 else {
      throw BenchmarkError(description: "\(title): the peer's picture is \(difference) levels off ours")
    }
    return (report.seconds / Double(frames), difference)
  }
}

@inline(never)
private func copy(_ source: [UInt8], to buffer: UnsafeMutableRawBufferPointer) {
  source.withUnsafeBytes(buffer.copyMemory)
}
