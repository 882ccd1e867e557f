import RetroProgressBar
import Testing

@testable import TestSupport

/// Effects, driven as a game drives them.
struct EffectTests {
  /// A bar at `start` whose clock is running.
  private func bar(on event: String, at start: Double = 1, more: String = "") throws -> RetroProgressBar {
    let flash = "{ kind: 'color', opacity: { byValue: [[0, 0], [1, 1]], of: 'hit' } }"
    let bar = RetroProgressBar(
      scene: try Scene(keys: "values: { mana: 1, hit: { lasts: 0.2, on: \(event), \(more) } }", layers: flash))
    try bar.setValue(start)
    #expect(try bar.value(named: "hit") == 0, "the start fires nothing")
    try bar.advance(by: 1)
    return bar
  }

  private func expect(_ bar: RetroProgressBar, _ hit: Double, sourceLocation: SourceLocation = #_sourceLocation) throws
  {
    #expect(try abs(bar.value(named: "hit") - hit) < 1e-6, sourceLocation: sourceLocation)
  }

  @Test func theSameValueInEveryFrameFiresOnceAndTheBarSleepsAgain() throws {
    let bar = try bar(on: "'falls'")
    for frame in 0..<30 {
      try bar.setValueWithAnimation(0.5, duration: 0.1)
      try expect(bar, max(1 - Double(frame) / 12, 0))
      #expect(bar.timeUntilNextChange == (frame < 12 ? 0 : nil))
      try bar.advance(by: 1 / 60)
    }
  }

  @Test func steadyDamagePulses() throws {
    let bar = try bar(on: "'falls'")
    for frame in 0..<60 {
      try bar.setValue(0.99 - Double(frame) / 100)
      try expect(bar, 1 - Double(frame % 12) / 12)
      try bar.advance(by: 1 / 60)
    }
  }

  @Test func aHealChangesNoFlashAndIsNoHit() throws {
    let bar = try bar(on: "'falls'")
    try bar.setValueWithAnimation(0.2, duration: 2)
    try bar.advance(by: 0.1)
    try bar.setValueWithAnimation(0.3, duration: 2)
    try expect(bar, 0.5)
    try bar.advance(by: 0.2)
    try bar.setValueWithAnimation(0.4, duration: 2)
    try expect(bar, 0)
  }

  @Test func aPausedClockHoldsItAndALongStepEndsIt() throws {
    let bar = try bar(on: "'falls'")
    for hit in 1...100 { try bar.setValue(1 - Double(hit) / 200) }
    try bar.advance(by: 0)
    #expect(try bar.bitmap()[5, 5].alpha == 255)
    try bar.advance(by: 1e6)
    #expect(try bar.bitmap().coverage == 0 && !bar.isAnimating)
  }

  @Test func theHostRestartsIt() throws {
    let bar = try bar(on: "null")
    try bar.setValue(0)
    try expect(bar, 0)
    try bar.trigger("hit")
    try bar.advance(by: 0.15)
    try bar.trigger("HIT")
    try bar.advance(by: 0.05)
    try expect(bar, 0.75)
    expectError("'mana' is not an effect") { try bar.trigger("mana") }
  }

  @Test(arguments: [("fills", 1.0), ("empties", 0)]) func anArrivalFiresUnlessItIsInterrupted(
    event: String, end: Double
  ) throws {
    let bar = try bar(on: "'\(event)'", at: 0.5)
    try bar.setValueWithAnimation(end, duration: 1)
    try bar.advance(by: 0.5)
    try bar.setValue(0.5)
    try bar.advance(by: 0.6)
    try expect(bar, 0)
    try bar.setValueWithAnimation(end, duration: 1)
    try bar.advance(by: 0.9)
    try expect(bar, 0)
    try bar.advance(by: 0.15)
    try expect(bar, 0.75)
    try bar.advance(by: 1)
    try bar.setValue(end)
    try expect(bar, 0)
  }

  @Test func itWatchesTheInputThatItNames() throws {
    let bar = try bar(on: "'falls'", more: "of: 'mana'")
    try bar.setValue(0.5)
    try expect(bar, 0)
    try bar.setValue(0.5, named: "mana")
    try expect(bar, 1)
  }

  @Test(arguments: 0..<20) func aLiveBarsTimelineGivesItsFramesInAnyOrder(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let event = random.pick(["falls", "rises", "fills", "empties"])
    let bar = try bar(on: "'\(event)'")
    var seen: [(time: Double, hit: Double)] = []
    for _ in 0..<60 {
      if random.chance(0.1) { try bar.trigger("hit") }
      try bar.setValueWithAnimation(random.pick([0, 1, random.number()]), duration: random.pick([0, 0.05, 0.3]))
      try bar.advance(by: 0.01)
      seen.append((bar.time, try bar.value(named: "hit")))
      try bar.advance(by: random.number(0.01, 0.2))
    }
    let replay = try Playback(bar.timeline, in: bar.scene)
    #expect(seen.contains { $0.hit > 0 })
    for (time, hit) in seen.reversed() { #expect(replay.moment(at: time)["hit"] ?? 0 == hit) }
  }

  @Test func aCopyKeepsTheStateAndGoesItsOwnWay() throws {
    let bar = RetroProgressBar(scene: try Scene(theme: "hero"))
    try bar.setValue(0.5)
    try bar.setState("Frozen", of: "status")
    let copy = bar.copy()
    #expect(try copy.bitmap() == bar.bitmap())
    try copy.setState("poisoned", of: "status")
    try copy.setText("1", ofLayer: "counter")
    #expect(try [bar, copy].map { try $0.state(of: "status") } == ["frozen", "poisoned"])
    #expect(try bar.bitmap() == bar.scene.bitmap(at: bar.moment) && copy.bitmap() == copy.scene.bitmap(at: copy.moment))
    #expect(try bar.frame(ofLayer: "health") == Rect(x: 7, y: 19, width: 153, height: 15))
  }
}
