import Foundation
import RetroExport
import Testing

@testable import TestSupport

struct VideoTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func description(of name: String) throws -> String { try scratch.shell("ffmpeg -i \(name) || true").errors }

  @Test(.needs("ffmpeg"), arguments: ["mp4", "mov", "webm"]) func aVideoSaysThatItIsSRGB(type: String) throws {
    let scene = try Scene(width: 16, height: 16, layers: "{ kind: 'color', color: '#c86432' }")
    try Exporter(scene).writeAnimation(.values(2), to: scratch["bar.\(type)"])
    #expect(try description(of: "bar.\(type)").contains("bt709/bt709/iec61966-2-1"))
    let pixel = try scratch.shell("ffmpeg -v error -i bar.\(type) -f rawvideo -pix_fmt rgb24 -").bytes.prefix(3)
    #expect(pixel.count == 3 && zip(pixel, [200, 100, 50]).allSatisfy { abs(Int($0) - $1) <= 3 })
  }

  @Test(
    .needs("ffmpeg"),
    arguments: [(30000.0 / 1001, "30k tbn"), (29.97, "30k tbn"), (23.976, "24k tbn"), (59.94, "60k tbn")])
  func broadcastRatesAreExact(rate: Double, clock: String) throws {
    try Exporter(.small()).writeAnimation(.values(3).played(atFramesPerSecond: rate), to: scratch["bar.mp4"])
    #expect(try description(of: "bar.mp4").contains(clock))
  }

  @Test func anAPNGKeepsAFractionalRate() throws {
    try Exporter(.small()).writeAnimation(.values(3).played(atFramesPerSecond: 30000 / 1001), to: scratch["bar.png"])
    let file = try scratch.bytes("bar.png")
    let delays = file.ranges(of: Array("fcTL".utf8)).map { Array(file[($0.upperBound + 20)...].prefix(4)) }
    #expect(delays == Array(repeating: 1001.bigEndianBytes(count: 2) + 30000.bigEndianBytes(count: 2), count: 3))
  }
}
