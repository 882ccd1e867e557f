import RetroProgressBar
import Testing

@testable import TestSupport

/// A live bar, driven as a game drives it.
struct GameLoopTests {
  private let frame = 1.0 / 60

  private func fighter(at value: Double) throws -> RetroProgressBar {
    let bar = RetroProgressBar(scene: try .small("fighter", width: 120, height: 24))
    try bar.setValue(value)
    return bar
  }

  @Test(arguments: [TimingCurve.linear, .easeOut, .easeInEaseOut])
  func aValueThatIsSetInEveryFrameLeavesOneTrail(curve: TimingCurve) throws {
    let bar = try fighter(at: 1)
    bar.scene.values["trail"] = .follower(delay: 0.5, duration: 0.4, curve: curve)
    try bar.advance(by: 1)
    repeat {
      try bar.setValue(0.4)
      try bar.advance(by: frame)
    } while bar.isAnimating && bar.time < 30
    #expect(abs(bar.time - 1.9) < frame)
    #expect(try bar.value(named: "trail") == 0.4)
    try bar.setValue(0.4)
    #expect(bar.timeUntilNextChange == nil)
  }

  @Test func anAnimationThatIsAskedForInEveryFrameArrivesOnTime() throws {
    let bar = try fighter(at: 0)
    for _ in 0..<30 {
      try bar.setValueWithAnimation(0.8, duration: 0.5)
      try bar.advance(by: frame)
    }
    #expect(bar.value == 0.8)
  }

  @Test func aHealCarriesTheTrailAlong() throws {
    let bar = try fighter(at: 0.3)
    try bar.advance(by: 0.1)
    try bar.setValue(0.9)
    #expect(try bar.value(named: "trail") == 0.9)
    try bar.advance(by: 0.2)
    try bar.setValue(0.6)
    for (seconds, trail) in [(0.0, 0.9), (0.5, 0.9), (0.2, 0.75), (0.2, 0.6)] {
      try bar.advance(by: seconds)
      #expect(try abs(bar.value(named: "trail") - trail) < 1e-9)
    }
  }

  @Test(arguments: 0..<8) func amongHitsAndHealsATrailNeverGrowsByItself(seed: Int) throws {
    var random = SeededRandom(seed: seed + 1)
    let bar = try fighter(at: 1)
    var health = 1.0
    var lastTrail = 1.0
    for _ in 0..<600 {
      if random.chance(0.05) { health = random.number() }
      try bar.setValueWithAnimation(health, duration: seed % 2 == 0 ? 0 : 0.2)
      try bar.advance(by: frame)
      let trail = try bar.value(named: "trail")
      #expect(trail >= bar.value)
      #expect(trail <= max(lastTrail, bar.value) + 1e-9)
      lastTrail = trail
    }
  }

  @Test(arguments: Scene.themeNames) func aHostThatSleepsAsItIsToldMissesNothing(theme: String) throws {
    let bar = RetroProgressBar(scene: try .small(theme, width: 120, height: 48))
    for value in [0.9, 0.15, 0.5, 0] {
      try bar.setValue(value)
      let end = bar.time + 5
      for _ in 0..<40 where bar.time < end {
        _ = try bar.bitmap()
        let sleep = bar.timeUntilNextChange ?? 100
        try bar.advance(by: max(sleep - 1e-4, 0))
        #expect(try bar.changedRect().isEmpty, "at \(value) and \(bar.time)")
        try bar.advance(by: 0.11)
      }
    }
  }

  @Test(arguments: ["aqua", "aero", "classic", "ring", "fighter"]) func anEmptyBarNeverWakes(theme: String) throws {
    let bar = RetroProgressBar(scene: try Scene(theme: theme))
    try bar.advance(by: 0.3)
    #expect(bar.timeUntilNextChange == nil)
  }

  @Test func aBufferAtAnotherAddressIsWrittenWhole() throws {
    let bar = try fighter(at: 1)
    let screen = UnsafeMutableRawBufferPointer.allocate(byteCount: 4 * 120 * 24, alignment: 1)
    let screenshot = UnsafeMutableRawBufferPointer.allocate(byteCount: screen.count, alignment: 1)
    defer { for buffer in [screen, screenshot] { buffer.deallocate() } }
    try bar.renderChanges(into: screen, stride: 480, format: .rgba)
    try bar.setValue(0.4)
    try bar.render(into: screenshot, stride: 480, format: .rgba)
    #expect(try bar.renderChanges(into: screen, stride: 480, format: .rgba).area == 120 * 24)
    #expect(screen.elementsEqual(screenshot))
  }

  @Test func aFollowerCanFollowAnInputAndLagOnlyItsRises() throws {
    let scene = try Scene(
      keys: "values: { mana: 0.5, late: { of: 'Mana', lags: 'rises', delay: 1, duration: 1 } }", layers: "")
    let bar = RetroProgressBar(scene: scene)
    try bar.advance(by: 1)
    try bar.setValue(1)
    try bar.setValue(0.2, named: "mana")
    #expect(try bar.value(named: "late") == 0.2)
    try bar.setValue(0.8, named: "mana")
    try bar.advance(by: 1.5)
    #expect(try abs(bar.value(named: "late") - 0.5) < 1e-9)
    expectError("not an input") { try Scene(keys: "values: { a: {}, b: { of: 'a' } }", layers: "") }
  }

  @Test(arguments: [1.0, -1]) func slowHealingDoesNotProlongATrail(side: Double) throws {
    let bar = try fighter(at: 0.5 + side / 2)
    bar.scene.values["trail"] = .follower(lags: side > 0 ? .falls : .rises, delay: 0.5, duration: 0.4)
    try bar.advance(by: 1)
    var health = 0.5 - side / 10
    repeat {
      try bar.setValue(health)
      try bar.advance(by: frame)
      health += side * 0.0002
    } while try bar.value(named: "trail") != bar.value && bar.time < 9
    #expect(abs(bar.time - 1.9) < 1.5 * frame)
  }

  @Test(arguments: PixelFormat.allCases, [0, 0x55, 0xFF] as [UInt8])
  func aBufferThatWasClearedIsWrittenWhole(format: PixelFormat, byte: UInt8) throws {
    let bar = try fighter(at: 1)
    let stride = 120 * format.bytesPerPixel
    var screen = [UInt8](repeating: 0, count: stride * 24)
    var expected = screen
    for value in [1, 1, 0.9, 0.9] {
      try bar.setValue(value)
      try screen.withUnsafeMutableBytes {
        $0.initializeMemory(as: UInt8.self, repeating: byte)
        try bar.renderChanges(into: $0, stride: stride, format: format)
      }
      try expected.withUnsafeMutableBytes {
        try Compositor().render(bar.scene, at: bar.moment, into: $0, stride: stride, format: format)
      }
      #expect(screen.elementsEqual(expected))
    }
  }

  @Test func aTextThatTheFontLacksIsRefusedOrNamesItsLayer() throws {
    let bar = RetroProgressBar(scene: try Scene(theme: "rpg"))
    let before = try bar.bitmap()
    expectError("'counter'", "U+00EB") { try bar.setText("Zoë", ofLayer: "counter") }
    try expectAlike(bar.bitmap(), before)
    try bar.scene.set(\LabelLayer.text, to: "Zoë", ofLayer: "counter")
    expectError("'counter'", "U+00EB") { try bar.bitmap() }
    try bar.scene.set(\LabelLayer.font, to: Font("No Such Family", size: 9), ofLayer: "counter")
    expectError("'counter'", "not installed") { try bar.bitmap() }
  }

  @Test func aTimelineOfManyStepsStillReproducesTheLiveValues() throws {
    let bar = RetroProgressBar(scene: try Scene(theme: "player"))
    try bar.setValueWithAnimation(0.8, duration: 100, animationType: .linear)
    for index in 0..<3000 {
      try bar.advance(by: 0.01)
      try bar.setValue(Double(index % 2), named: "buffer")
    }
    #expect(bar.timeline.value(at: bar.time) == bar.value && abs(bar.value - 0.24) < 1e-9)
  }
}
