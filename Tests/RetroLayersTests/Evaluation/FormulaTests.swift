import RetroProgressBar
import Testing

@testable import TestSupport

struct FormulaTests {
  private func values(of formulas: [Formula], with inputs: RigInputs) -> [Double] {
    var list = FormulaList()
    let indices = formulas.map { list.add($0) }
    var evaluator = FormulaEvaluator(list.formulas)
    evaluator.start(with: inputs)
    return indices.map { evaluator.value(of: $0) }
  }

  @Test func whatCancelsOrCannotMatterIsLeftOut() {
    let length = Formula(.length, in: 100...200, isWhole: true)
    let tip = (Formula(.value(0), in: 0...1) * length).plus(3)
    #expect(tip.plus(2) - tip == 2)
    #expect(length.atLeast(50).atMost(length.plus(1)) == length)
    #expect((length + tip).floor - tip.floor == length)
    #expect(length.reaches(100) == 1)
  }

  @Test func aTableBlendsAndJumps() {
    let table = Formula(.value(0), in: 0...1).table([(0.2, 10), (0.4, 20), (0.6, 30), (0.6, 0)])
    let results = [0, 0.3, 0.599, 0.6].map { value in
      var inputs = RigInputs()
      inputs.values = [value]
      return (values(of: [table], with: inputs)[0] * 100).rounded() / 100
    }
    #expect(results == [10, 15, 29.95, 0])
  }

  /// The formulas repeat the layout's arithmetic, so this keeps the two in step.
  @Test func generatedScenesHaveTheFramesThatLayoutGives() throws {
    var count = 0
    for (seed, original) in try RandomScene.drawable(0..<200) {
      var random = SeededRandom(seed: seed)
      let scene = original.asRigged
      // A bar that is thicker than it is long takes its insets from its length.
      guard case let bounds = try ResolvedBar(scene).bounds, bounds.width >= bounds.height else { continue }
      let design = try scene.pixelExtents().length
      var inputs = RigInputs()
      inputs.length = design + random.integer(0...60)
      inputs.time = random.number(0, 3)
      inputs.values = try scene.valueRules.get().map { _ in random.number() }
      let named = Dictionary(
        uniqueKeysWithValues: zip(try scene.valueRules.get().map(\.name), inputs.values).dropFirst())
      let moment = Moment(value: inputs.values[0], time: inputs.time, named: named)
      guard let layers = try? scene.resized(toLength: inputs.length).resolvedLayers(at: moment) else { continue }
      for (name, frame) in try SceneFormulas(scene, lengths: design...design + 60).frames.dropFirst(2) {
        let rect = try #require(layers.first { $0.name == name }).frame
        let expected = [rect.x, rect.y, rect.width, rect.height].map { $0 * scene.scale }
        let found = values(of: frame, with: inputs)
        // An edge that lies halfway between two pixels can snap either way.
        let tolerance = scene.snapsToPixels ? 1.1 : 0.1
        #expect(
          zip(found, expected).allSatisfy { abs($0 - $1) < tolerance }, "seed \(seed), \(name): \(found), \(expected)")
        count += 1
      }
    }
    #expect(count > 200)
  }
}
