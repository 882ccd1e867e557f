import RetroExport
import Testing

@testable import TestSupport

struct FrameSequenceTests {
  @Test func valuesAndPhases() throws {
    #expect(
      try FrameSequence.values(5, time: 2).map { [$0.value, $0.time] } == [0, 0.25, 0.5, 0.75, 1].map { [$0, 2] })
    #expect(try FrameSequence.phases(3, of: .classic, value: 0.4).map(\.time) == [0, 1.5, 3])
    #expect(
      try FrameSequence.values(2, phases: 2, of: .classic).map { [$0.value, $0.time] } == [
        [0, 0], [0, 2.25], [1, 0], [1, 2.25],
      ])
  }

  @Test(arguments: Scene.themeNames) func aLoopRepeatsNoFrameAtItsSeam(theme: String) throws {
    var scene = try Scene.small(theme)
    scene.isIndeterminate = true
    let frames = try FrameSequence.phases(5, of: scene, value: 0).map { try scene.bitmap(value: 0, time: $0.time) }
    #expect(frames[0].meanDifference(from: frames[4]) > 0)
  }

  @Test func aTimelinePlaysForItsDurationOrUntilItIsFinished() throws {
    let timeline = try Timeline(steps: [Timeline.Step(at: 0.1, to: 1, duration: 0.2)])
    #expect(try FrameSequence.playing(timeline, framesPerSecond: 29.97, duration: 2).count == 60)
    let whole = try FrameSequence.playing(timeline, framesPerSecond: 10)
    #expect(whole.map(\.time) == [0, 0.1, 0.2, 0.3] && whole.last?.value == 1)
  }

  @Test func aRangeKeepsItsNumbers() throws {
    let part = try FrameSequence.values(11).limited(to: 4...5)
    #expect(part.indices == 4..<6 && part.map(\.value) == [0.4, 0.5])
    expectError("0..10") { try FrameSequence.values(11).limited(to: 4...11) }
  }

  @Test func jobsHaveLimits() throws {
    #expect(try FrameSequence.playing(Timeline(), framesPerSecond: 1000, duration: 1000).count == 1_000_000)
    expectError("limit of 1000000") { try FrameSequence.values(1_000_001) }
    expectError("limit of 1000000") { try FrameSequence.values(.max, phases: .max, of: .classic) }
    expectError("limit", "1000") { try FrameSequence.playing(Timeline(), framesPerSecond: 1001) }
    expectError("no frames") { try FrameSequence.phases(0, of: .classic, value: 0) }
  }
}
