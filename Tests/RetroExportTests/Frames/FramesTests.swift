import Foundation
import RetroExport
import Testing

@testable import TestSupport

struct FramesTests {
  private let scratch: Scratch
  private var exporter: Exporter

  init() throws {
    scratch = try Scratch()
    exporter = try Exporter(.small())
  }

  @Test(arguments: [
    ("out", ["bar_009.png", "bar_010.png"]), ("out/wait%d@2x.png", ["wait10@2x.png", "wait9@2x.png"]),
    ("out/-100%% %s_%02d.png", ["-100% %s_09.png", "-100% %s_10.png"]),
  ])
  func framesAreNamedByThePattern(destination: String, names: [String]) throws {
    try exporter.writeFrames(.values(11).limited(to: 9...10), to: scratch[destination])
    #expect(try scratch.names(in: "out") == names)
    let last = try #require(names.first { !$0.contains("9") })
    try expectAlike(scratch.bitmap("out/" + last), exporter.scene.bitmap(value: 1))
  }

  @Test mutating func aShorterExportReportsStaleFramesAndDeletesNothing() throws {
    var notices: [String] = []
    exporter.onNotice = { notices.append($0) }
    try scratch.write("mine", to: "progress-box.png")
    for count in [12, 9] { try exporter.writeFrames(.values(count), to: scratch["progress-%d.png"]) }
    #expect(
      notices.count == 1
        && notices[0].contains("3 stale files of the same pattern ('progress-9.png' to 'progress-11.png')"))
    #expect(try scratch.names().count == 13)
  }

  @Test mutating func aCancelledExportLeavesOldFilesAsTheyWere() throws {
    try scratch.write("old", to: "bar_000.png")
    exporter.onProgress = { _, _ in throw RetroBarError("cancelled") }
    expectError("cancelled") { try exporter.writeFrames(.values(3), to: scratch.path) }
    expectError("cancelled") { try exporter.writeFrames(.values(3), to: scratch["new/folder"]) }
    expectError("cancelled") { try exporter.writeStill(value: 0, to: scratch["bar_000.png"]) }
    expectError("cancelled") { try exporter.writeSheet(.values(3), to: scratch["bar_000.png"]) }
    expectError("cancelled") { try exporter.writeAnimation(.values(3), to: scratch["bar_000.png"]) }
    #expect(try scratch.names() == ["bar_000.png"] && scratch.text("bar_000.png") == "old")
  }

  @Test(arguments: Scene.themeNames) mutating func theBytesDoNotDependOnTheJobs(theme: String) throws {
    exporter.scene = try Scene(theme: theme)
    let frames = try FrameSequence.playing(Timeline(steps: [Timeline.Step(at: 0, to: 1, duration: 2)]))
    let outputs = try [1, 2, 5].map { jobs in
      exporter.jobs = jobs
      var raw: [UInt8] = []
      try exporter.streamFrames(frames) { raw += $0 }
      try exporter.writeSheet(frames, to: scratch["sheet.png"])
      try exporter.writeAnimation(frames, to: scratch["bar.apng"])
      return try [raw] + ["sheet.png", "sheet.json", "bar.apng"].map(scratch.bytes)
    }
    let isSame = outputs[0] == outputs[1] && outputs[0] == outputs[2]
    let area = try Scene(theme: theme).raster().bounds.area
    #expect(isSame && outputs[0][0].count == 61 * 4 * area)
  }

}
