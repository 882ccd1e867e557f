import RetroExport
import Testing

@testable import TestSupport

struct PeriodTests {
  private struct Blinker: ModifiableLayer {
    var period: Double?

    func drawing(in context: LayerContext) -> Drawing {
      .fill(context.bleedingFrame, with: context.time.truncatingRemainder(dividingBy: 1) < 0.5 ? Color.black : .white)
    }
  }

  @Test func readingTheTimeWithoutAPeriodKeepsTheHostAwakeAndCannotBeLooped() throws {
    let scene = Scene.classic.layers { Blinker().named("lamp") }
    let folder = try Scratch()
    #expect(RetroProgressBar(scene: scene).timeUntilNextChange == 0)
    expectError("'lamp'", "no period") { try FrameSequence.phases(4, of: scene, value: 0.5) }
    expectError("'lamp'", "no period") { try FrameSequence.values(2, phases: 4, of: scene) }
    expectError("'lamp'", "no period") { try Exporter(scene).writeRig(to: folder["hud.png"]) }
    try Exporter(scene).writeSheet(.values(2), to: folder["sheet.png"])
  }

  @Test func aFrameThatIsKeyedByTimeIsNotTheLayersOwnMotion() throws {
    let scene = Scene { ColorLayer().inset(.byTime([0: 1, 2: 3, 4: 1], curve: .hold)) }
    #expect(RetroProgressBar(scene: scene).timeUntilNextChange == 2)
    #expect(try FrameSequence.phases(4, of: scene, value: 0).last?.time == 3)
  }

  @Test(arguments: [0, -1, Double.nan, .infinity]) func aPeriodMustBePositive(period: Double) throws {
    let scene = Scene { Blinker(period: period).named("lamp") }
    let folder = try Scratch()
    expectError("'lamp'", "period must be") { try scene.bitmap(value: 0) }
    expectError("'lamp'", "period must be") { try FrameSequence.phases(4, of: scene, value: 0) }
    expectError("'lamp'", "period must be") { try Exporter(scene).writeRig(to: folder["hud.png"]) }
    expectError("'lamp'", "period must be") {
      try FrameSequence.demonstration(of: scene.setting(\.isIndeterminate, to: true))
    }
  }
}
