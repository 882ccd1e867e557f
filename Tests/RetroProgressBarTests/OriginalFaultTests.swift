import RetroProgressBar
import Testing

@testable import TestSupport

/// One test for each fault of the iOS component that this bar is modelled on.
struct OriginalFaultTests {
  private let bar: RetroProgressBar

  init() throws { bar = RetroProgressBar(scene: try .small(width: 100, height: 20)) }

  private func animate(to value: Double) throws {
    try bar.setValueWithAnimation(value)
    try bar.advance(by: 2)
  }

  @Test func itReturnsToZeroAndLeavesNoGlareBehind() throws {
    var track = bar.scene
    track.layers.removeLast()
    try animate(to: 0.9)
    _ = try bar.bitmap()
    try bar.setValue(0.04)
    let bare = try track.bitmap(value: 0)
    #expect(try bar.bitmap().changedRect(from: bare).maxX == 3)
    try bar.setValue(0)
    try expectAlike(bar.bitmap(), bare)
  }

  @Test func instantAndAnimatedChangesGiveTheGlareTheSameInset() throws {
    bar.scene.layers = [Layer(GlareLayer())]
    try animate(to: 0.5)
    let animated = try bar.bitmap()
    try bar.setValue(0.1)
    try bar.setValue(0.5)
    try expectAlike(bar.bitmap(), animated)
    #expect((0..<100).last { animated[$0, 5].alpha > 0 } == 47)
  }

  @Test func aResizeKeepsTheValue() throws {
    bar.scene.layers = [Layer(ProgressMaskLayer())]
    try bar.setValue(0.5)
    _ = try bar.bitmap()
    bar.scene.size.width = 200
    let bitmap = try bar.bitmap()
    #expect((0..<200).last { bitmap[$0, 10].alpha > 0 } == 98)
  }

  @Test func anInterruptedAnimationNeitherJumpsNorOverwritesTheNewerValue() throws {
    try bar.setValueWithAnimation(1, duration: 3, animationType: .linear)
    try bar.advance(by: 1.5)
    try bar.setValueWithAnimation(0.2)
    #expect(bar.value == 0.5)
    try bar.advance(by: 5)
    #expect(bar.value == 0.2)
  }

  @Test func anInstantChangeLeavesTheShimmerRunning() throws {
    try bar.advance(by: 0.5)
    try bar.setValue(0.8)
    try bar.advance(by: 0.25)
    #expect(try Int(bar.bitmap()[40, 5].red) > Int(bar.scene.bitmap(value: 0.8, time: 3)[40, 5].red) + 60)
  }

  @Test func colorsChangeAfterTheFirstFrame() throws {
    try bar.setValue(0.5)
    for _ in 0..<3 { _ = try bar.bitmap() }
    bar.borderColors = [Color(hex: 0x00FF00)]
    bar.progressColor = Color(hex: 0xFF0000)
    let bitmap = try bar.bitmap()
    #expect(bitmap[70, 0].channels == [0, 255, 0, 255])
    #expect(bitmap[20, 14].red > 150 && bitmap[20, 14].blue == 0)
  }

  @Test func greysAreShadedAndATranslucentFillIsPaintedOnce() throws {
    bar.scene.layers = [Layer(ProgressBackgroundLayer(), mask: Layer(ProgressMaskLayer()))]
    bar.progressColor = Color(red: 0.5, green: 0.5, blue: 0.5, alpha: 0.6)
    try bar.setValue(1)
    let bitmap = try bar.bitmap()
    #expect(abs(Double(bitmap[50, 2].red) - 255 * 0.725) < 2 && abs(Double(bitmap[50, 17].red) - 255 * 0.3125) < 2)
    #expect(bitmap[50, 10].alpha == 153)
  }

  @Test func aSmallRadiusGivesASquareMaskAndNaNIsRefused() throws {
    bar.scene.layers = [Layer(ProgressMaskLayer())]
    bar.cornerRadius = 1
    bar.borderWidth = 6
    try bar.setValue(7)
    #expect(try bar.bitmap()[3, 3].alpha == 255 && bar.bitmap()[2, 3].alpha == 0)
    expectError("nan") { try bar.setValue(.nan) }
    #expect(bar.value == 1)
  }

  @Test(arguments: [1.5, 1.52, 1.58, 4.49]) func thePauseHasNoGhostOfTheBand(time: Double) throws {
    var plain = bar.scene
    try plain.updateLayer(named: "shimmer") { $0.visibility = .never }
    try expectAlike(bar.scene.bitmap(value: 0.8, time: time), plain.bitmap(value: 0.8))
  }
}
