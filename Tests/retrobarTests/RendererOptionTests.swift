import RetroProgressBar
import Testing

@testable import TestSupport

struct RendererOptionTests {
  @Test(
    arguments: [
      ("render --value 1 -o a.png", "a.png"), ("frames --values 2 -o a%d.png", "a0.png"),
      ("sheet --values 2 -o a.png", "a.png"), ("animate --values 2 -o a.apng", "a.apng"),
      ("parts -o p", "p/fill.png"),
    ])
  func everyExportCanBePaintedByCairo(command: String, file: String) throws {
    let pictures = try ["fast", "cairo"].map { renderer in
      let scratch = try Scratch()
      let result = try scratch.retrobar(command, "--size", "60x16", "--renderer", renderer)
      try #require(result.status == 0, "\(result.errors)")
      return try scratch.bitmap(file)
    }
    let worst = pictures[0].worstRegion(against: pictures[1])
    #expect(worst.levels > 0)
    #expect(worst.levels < 16)
  }
}
