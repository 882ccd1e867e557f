import Foundation
import RetroSnapshotTesting
import Testing

@testable import RetroSnapshot
@testable import TestSupport

struct VerifyTests {
  private let scratch: Scratch
  private let old = Snapshot.scene(.classic, value: 0.5)
  private let new = Snapshot.scene(.classic, value: 0.6)

  init() throws { scratch = try Scratch() }

  @Test(arguments: [
    (RecordMode.missing, true, false), (.failed, true, true), (.all, true, true), (.never, false, false),
  ])
  func eachModeRecordsWhatItShouldAndRecordingFails(mode: RecordMode, whenMissing: Bool, whenFailed: Bool) throws {
    let golden = scratch["new folder/bar.png"]
    #expect(try old.verify(against: golden, record: mode) != nil)
    #expect(FileManager.default.fileExists(atPath: golden) == whenMissing)
    _ = try old.verify(against: golden, record: .all)
    #expect(try (old.verify(against: golden, record: mode) == nil) == (mode != .all))
    #expect(try new.verify(against: golden, record: mode) != nil)
    #expect(try (new.verify(against: golden, record: .never) == nil) == whenFailed)
  }

  @Test func theEnvironmentChoosesTheMode() throws {
    let environments = [[:], ["CI": "true"], ["CI": "false"], ["CI": "1", "RETROBAR_RECORD": " Failed"]]
    #expect(try environments.map(RecordMode.init(environment:)) == [.missing, .never, .missing, .failed])
    expectError("RETROBAR_RECORD", "'all'") { try RecordMode(environment: ["RETROBAR_RECORD": "al"]) }
  }

  @Test func aFailureLeavesAPictureUntilItPasses() throws {
    _ = try old.verify(against: scratch["bar.png"], record: .all)
    let failure = try #require(try new.verify(against: scratch["bar.png"], record: .never))
    #expect(try Bitmap(contentsOfPNG: #require(failure.picturePath)).height == 68)
    #expect(try old.verify(against: scratch["bar.png"], record: .never) == nil)
    #expect(try scratch.names(in: "__Failures__") == [])
  }

  @Test(arguments: [Snapshot.scene(.classic, value: 0.6), .layerTree(of: .classic, value: 0.6)], [false, true])
  func theCommandInAFailureAcceptsIt(snapshot: Snapshot, hasGolden: Bool) throws {
    let golden = scratch["it's here/bar.\(snapshot.pathExtension)"]
    let other = snapshot.pathExtension == "png" ? old : .layerTree(of: Scene(), value: 0)
    if hasGolden { _ = try other.verify(against: golden, record: .all) }
    let failure = try #require(try snapshot.verify(against: golden, record: .never))
    try scratch.shell(#require(failure.description.firstMatch(of: /to accept it: (.*)/)).1 + "")
    #expect(try snapshot.verify(against: golden, record: .never) == nil)
    #expect(try scratch.names(in: "it's here/__Failures__") == [])
  }

  @Test func parallelRecordingsNeverShowAHalfWrittenGolden() throws {
    let golden = scratch["shared/bar.png"]
    let failures = try concurrentMap(count: 32, jobs: 8) {
      try old.verify(against: golden, record: $0 % 2 == 0 ? .all : .missing)
    }
    #expect(failures.allSatisfy { $0?.description.hasPrefix("recorded") ?? true })
    #expect(try scratch.names(in: "shared") == ["bar.png"])
  }

  @Test func aLayerTreeShowsWhichFrameMoved() throws {
    let scene = try Scene(layers: "{ kind: 'background', layers: [{ kind: 'color', name: 'tip', within: 'fill' }] }")
    let golden = try scratch.write(
      "\u{FEFF}background (0, 0, 100 × 20)\r\n  color 'tip' (0, 0, 50 × 20)\r\n", to: "tree.txt")
    #expect(try Snapshot.layerTree(of: scene, value: 0.5).verify(against: golden, record: .never) == nil)
    let failure = try Snapshot.layerTree(of: scene, value: 0.6).verify(against: golden, record: .never)
    #expect(failure?.description.hasSuffix("+ 2:   color 'tip' (0, 0, 60 × 20)") == true)
  }

  @Test func aFilmstripStacksTheFramesOfATimeline() throws {
    let timeline = try Timeline(steps: [Timeline.Step(at: 0, to: 1, duration: 2, curve: .linear)])
    _ = try Snapshot.filmstrip(of: .classic, playing: timeline, frameCount: 5).verify(
      against: scratch["strip.png"], record: .all)
    let second = try scratch.bitmap("strip.png").cropped(to: PixelRect(x: 0, y: 20, width: 320, height: 20))
    try expectAlike(second, Scene.classic.bitmap(value: 0.25, time: 0.5))
  }

  @Test func aLayerTreeShowsWhatKeyedPropertiesHaveBecome() throws {
    let scratch = try Scratch()
    let scene = try Scene(
      layers:
        "{ kind: 'color', value: 0.25, opacity: { byValue: [[0, 0], [1, 1]] }, color: { byTime: [[0, 'black'], [2, 'red']] } }"
    )
    _ = try Snapshot.layerTree(of: scene, value: 1, time: 1).verify(against: scratch["tree.txt"], record: .missing)
    #expect(
      try scratch.text("tree.txt")
        == "scene color='#007aff' trackColor='#ffffff'\ncolor (0, 0, 100 × 20) value=0.25 opacity=0.25 color='#800000'\n"
    )
  }
}
