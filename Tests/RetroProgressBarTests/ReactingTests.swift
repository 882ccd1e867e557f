import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

/// Trails, streams and updates on a live bar.
struct ReactingTests {
  private func bar(_ theme: String) throws -> RetroProgressBar {
    RetroProgressBar(scene: try .small(theme, width: 120, height: 24))
  }

  @Test func aTrailWaitsFollowsAndKeepsTheAnimationGoing() throws {
    let bar = try bar("fighter")
    var finishes: [Double] = []
    try bar.setValue(1)
    try bar.advance(by: 1)
    try bar.setValueWithAnimation(0.4, duration: 0) { [unowned bar] _ in finishes.append(bar.time) }
    #expect(bar.isAnimating && bar.timeUntilNextChange == 0.5)
    for (seconds, trail) in [(0.5, 1), (0.1, 0.85), (0.2, 0.55), (1, 0.4)] {
      try bar.advance(by: seconds)
      #expect(try abs(bar.value(named: "Trail") - trail) < 1e-9)
    }
    #expect(!bar.isAnimating && finishes == [1.9])
  }

  @Test func liveFramesDoNotDependOnTheSizeOfAStep() throws {
    let frames = try [1, 4, 64].map { steps in
      let bar = try bar("fighter")
      for value in [1, 0.6, 0.15] {
        try bar.setValueWithAnimation(value, duration: 0.25)
        for _ in 0..<steps { try bar.advance(by: 0.625 / Double(steps)) }
      }
      return try bar.bitmap()
    }
    #expect(Set(frames).count == 1)
  }

  @Test(arguments: [5, 10, 60, 1000]) func aFollowedStreamNeverJumpsStallsOrOvershoots(rate: Int) throws {
    let bar = try bar("classic")
    var last = 0.0
    for tick in 1...15_000 {
      try bar.advance(by: 1.0 / 3000)
      let sent = Double(tick / (3000 / rate)) / Double(5 * rate)
      if tick % (3000 / rate) == 0 { try bar.follow(sent) }
      guard tick % 50 == 0 else { continue }
      #expect(bar.value <= sent && bar.value - last < 2.0 / 300 && (bar.value > last || bar.time < 0.25))
      #expect(bar.value >= (bar.time - 0.25 - 1 / Double(rate)) / 5, "at \(bar.time)")
      last = bar.value
    }
    try bar.advance(by: 0.5)
    #expect(bar.value == 1 && !bar.isAnimating)
  }

  @Test func aLongStreamIsForgotten() throws {
    let bar = try bar("fighter")
    for index in 0..<20_000 {
      try bar.follow(Double(index % 100) / 100)
      try bar.advance(by: 0.05)
    }
    func size(_ value: Any) -> Int { Mirror(reflecting: value).children.reduce(1) { $0 + size($1.value) } }
    let playback = try #require(Mirror(reflecting: bar).descendant("playback"))
    #expect(bar.timeline.steps.count <= 1024 && size(playback) < 5000)
  }

  @Test func anUpdateKeepsTheClockTheAnimationAndWhatItDidNotTouch() throws {
    let bar = try bar("classic")
    try bar.setValueWithAnimation(1, duration: 8, animationType: .linear)
    try bar.advance(by: 2)
    _ = try bar.bitmap()
    try bar.update(json: "{ color: 'red', overrides: { glare: { color: '#fff8' } } }")
    #expect(try bar.changedRect().maxX <= 30 && bar.value == 0.25 && bar.isAnimating)
    let expected = try Scene(
      json: "{ version: 1, size: [120, 24], color: 'red', overrides: { glare: { color: '#fff8' } } }")
    try expectAlike(bar.bitmap(), expected.bitmap(value: 0.25, time: 2))
  }

  @Test(arguments: [
    "{ color: 'red', margin: 50 }", "{ color: 'red', overrides: { glair: {} } }", "{ theme: 'xp' }",
    "{ extraLayers: [{ kind: 'label', font: 'No Such' }] }", "[", "",
  ])
  func aRefusedUpdateChangesNothing(json: String) throws {
    let bar = try bar("classic")
    try bar.setValue(0.5)
    let (document, before) = try (bar.scene.json(), bar.bitmap())
    expectError { try bar.update(json: json) }
    #expect(try bar.scene.json() == document)
    try expectAlike(bar.bitmap(), before)
  }

  @Test(arguments: PixelFormat.allCases) func aBufferThatGetsOnlyTheChangesHoldsTheWholeFrame(format: PixelFormat)
    throws
  {
    let bar = try bar("player")
    let stride = 120 * format.bytesPerPixel
    var kept = [UInt8](repeating: 7, count: stride * 24)
    var whole = [UInt8](repeating: 0, count: stride * 24)
    for (index, value) in [0.2, 0.21, 0.21, 0.9, 0.5].enumerated() {
      try bar.setValue(value)
      try bar.setValue(1 - value, named: "buffer")
      // A frame that goes elsewhere must not be missed.
      if index == 3 { _ = try bar.bitmap() }
      let written = try kept.withUnsafeMutableBytes { try bar.renderChanges(into: $0, stride: stride, format: format) }
      var scene = bar.scene
      scene.values["buffer"] = .input(1 - value)
      try whole.withUnsafeMutableBytes {
        try Compositor().render(scene, value: value, into: $0, stride: stride, format: format)
      }
      let isSame = kept == whole
      #expect(isSame && written.isEmpty == (index == 2) && (written.area < 120 * 24) == (index > 0))
    }
    expectError("unknown value 'bufer'", "'buffer'") { try bar.setValue(1, named: "bufer") }
  }

  @Test(arguments: [0.0, 1]) func aHostThatMaySleepShowsTheVeryEnd(target: Double) throws {
    let bar = RetroProgressBar(scene: try Scene(theme: "rpg"))
    try bar.setValue(0.5)
    try bar.advance(by: 1)
    try bar.follow(target)
    while bar.timeUntilNextChange == 0 { try bar.advance(by: 1 / 60) }
    #expect(bar.value == target)
  }

  @Test func anUpdatesExtraLayersReplaceTheLastOnesAndItsInputsStartAgain() throws {
    let bar = RetroProgressBar(scene: try Scene(theme: "player"))
    let count = bar.scene.layers.count
    for text in ["a", "b"] {
      try bar.update(json: "{ extraLayers: [{ kind: 'label', name: 'note', text: '\(text)' }] }")
      try bar.update(json: "{ overrides: { note: { opacity: 0.5 } } }")
      #expect(bar.scene.layers.count == count + 1)
    }
    try bar.setValue(0.2, named: "buffer")
    try bar.update(json: "{ extraLayers: [], values: { buffer: 0.8 } }")
    #expect(try bar.scene.layers.count == count && bar.value(named: "buffer") == 0.8)
  }

  @Test func aLiveSpinnerTakesAValueAndABufferAnotherFormat() throws {
    let bar = RetroProgressBar(scene: try Scene(theme: "spinner"))
    try bar.follow(0.5)
    #expect(!bar.scene.isIndeterminate)
    var pixels = [UInt8](repeating: 0, count: 4 * 64 * 64)
    let written = try [PixelFormat.rgba, .rgba, .bgra].map { format in
      try pixels.withUnsafeMutableBytes { try bar.renderChanges(into: $0, stride: 256, format: format).area }
    }
    #expect(written == [4096, 0, 4096])
  }

  @Test(
    arguments: [
      ("{ kind: 'color', within: 'fill', color: { byTime: [[0, 'red'], [1, 'blue']] } }", nil),
      ("{ kind: 'color', within: 'fill', value: { byTime: [[0, 'a'], [1, 'b'], [2, 'a']] } }", 1),
      (
        "{ kind: 'group', visible: 'never', inset: { byTime: [[0, 0], [1, 5]] }, layers: [{ kind: 'group', name: 'guide' }] }, { kind: 'color', within: 'guide' }",
        0
      ),
    ] as [(String, Double?)])
  func anEmptyBarSleepsUnlessSomethingShowsThatMoves(layers: String, sleep: Double?) throws {
    #expect(
      try RetroProgressBar(scene: Scene(keys: "values: { a: 0.2, b: 0.4 }", layers: layers)).timeUntilNextChange
        == sleep)
  }
}
