import RetroProgressBar
import Testing

@testable import TestSupport

struct LiveBarTests {
  private let bar: RetroProgressBar

  init() throws { bar = RetroProgressBar(scene: try .small()) }

  @Test func aCompletionFiresOnceAndSaysHowItsAnimationEnded() throws {
    var calls: [String] = []
    try bar.setValueWithAnimation(1) { calls.append("first \($0)") }
    try bar.advance(by: 0.5)
    try bar.setValueWithAnimation(0.2) { calls.append("second \($0)") }
    for _ in 0..<59 { try bar.advance(by: 1 / 60) }
    #expect(calls == ["first false"])
    for _ in 0..<3 { try bar.advance(by: 1 / 60) }
    try bar.setValue(1)
    try RetroProgressBar().setValueWithAnimation(1) { calls.append("released \($0)") }
    #expect(calls == ["first false", "second true", "released false"])
  }

  @Test(arguments: [1, 7, 100]) func whatACompletionStartsDoesNotDependOnTheStepSize(steps: Int) throws {
    try bar.setValueWithAnimation(1) { [bar] _ in try? bar.setValueWithAnimation(0, animationType: .linear) }
    for _ in 0..<steps { try bar.advance(by: 1.25 / Double(steps)) }
    #expect(abs(bar.value - 0.75) < 1e-9)
  }

  @Test func itsTimelineReproducesItsFrames() throws {
    var random = SeededRandom(seed: 1)
    var frames: [(time: Double, bitmap: Bitmap)] = []
    for _ in 0..<40 {
      if random.chance(0.3) { try bar.setValueWithAnimation(random.number(), duration: random.pick([0, 0.3, 1])) }
      frames.append((bar.time, try bar.bitmap()))
      try bar.advance(by: random.number(0.01, 0.3))
    }
    for (time, bitmap) in frames {
      try expectAlike(bar.scene.bitmap(value: bar.timeline.value(at: time), time: time), bitmap)
    }
  }

  @Test func aBarThatRunsForDaysDoesNotGrow() throws {
    for minute in 0..<10_000 {
      try bar.setValueWithAnimation(Double(minute % 2), duration: 90)
      try bar.advance(by: 60)
    }
    #expect((1000...2000).contains(bar.timeline.steps.count))
  }

  @Test func theHostCanSleepThroughThePause() throws {
    try bar.setValue(0.5)
    try bar.advance(by: 1)
    #expect(bar.timeUntilNextChange == 0)
    try bar.advance(by: 1)
    #expect(bar.timeUntilNextChange == 2.5)
    _ = try bar.bitmap()
    try bar.advance(by: 2.5)
    #expect(try bar.changedRect().isEmpty)
    #expect(try RetroProgressBar(scene: Scene(theme: "xp")).timeUntilNextChange == nil)
  }

  @Test(arguments: Scene.themeNames, [Direction.right, .up])
  func theChangedRectHoldsEveryPixelThatChanged(theme: String, direction: Direction) throws {
    var random = SeededRandom(seed: 5)
    bar.scene = try random.bar(theme: theme, direction: direction)
    let whole = try bar.changedRect()
    var earlier = try bar.bitmap()
    #expect(whole == earlier.bounds)
    try bar.setValueWithAnimation(1, duration: 4)
    var smallest = Int.max
    for _ in 0..<12 {
      try bar.advance(by: 0.3)
      let rect = try bar.changedRect()
      let later = try bar.bitmap()
      #expect(rect.union(later.changedRect(from: earlier)) == rect)
      earlier = later
      smallest = min(smallest, rect.width * rect.height)
    }
    // The clocks of `player` lie at both ends.
    #expect(smallest < whole.width * whole.height / 2 || theme == "player")
  }
}
