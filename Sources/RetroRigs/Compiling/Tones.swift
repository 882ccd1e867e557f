import RetroProgressBar

/// Splits a picture that follows the bar's colour into a base and masks that a player tints.
///
/// Each channel of such a picture is piecewise linear in the same channel of the colour. So the picture is rendered in
/// grey at the ends of the pieces, and each difference between two neighbours becomes a mask.
struct Tones: Sendable {
  /// The greys to render in, between 0 and 1, from those of the top mask down. It is empty if nothing is tinted.
  private var greys: [Double] = []

  /// The number of renders, which is also the number of components.
  var count: Int { max(greys.count, 1) }

  init() {}

  /// Finds the greys at which any colour in the drawing of some slices bends. The darkest mask is on top.
  init(of slices: [Slice], in scene: Scene, at moments: [Moment]) throws {
    let evaluator: SceneEvaluator = try SceneEvaluator(scene).showing(slices)
    func channels(inGrey percent: Int) throws -> [Double] {
      let adopted: SceneEvaluator = try evaluator.adopting(evaluator.scene.inGrey(Double(percent) / 100))
      return try moments.flatMap {
        try adopted.composition(at: $0).drawing.colors.flatMap { [$0.red, $0.green, $0.blue] }
      }
    }
    var rows: [Int: [Double]] = [:]
    func row(_ percent: Int) throws -> [Double] {
      if rows[percent] == nil { rows[percent] = try channels(inGrey: percent) }
      return rows[percent] ?? []
    }
    func isStraight(_ low: Int, _ middle: Int, _ high: Int) throws -> Bool {
      try zip(zip(row(low), row(high)), row(middle)).allSatisfy { ends, between in
        abs(ends.0 + (ends.1 - ends.0) * Double(middle - low) / Double(high - low) - between) < 1e-6
      }
    }
    // Lightening only ever bends a channel downwards, so a range that is straight at its middle is straight throughout.
    func bends(between low: Int, and high: Int) throws -> [Int] {
      let middle: Int = (low + high) / 2
      guard middle > low, try !isStraight(low, middle, high) else { return [] }
      return try bends(between: low, and: middle) + (isStraight(middle - 1, middle, middle + 1) ? [] : [middle])
        + bends(between: middle, and: high)
    }
    guard try row(0) != row(100) else { return }
    let found: [Int] = try bends(between: 0, and: 100)
    // A custom layer can bend everywhere.
    greys = ([0] + (found.count > 16 ? Array(stride(from: 10, to: 100, by: 10)) : found) + [100]).map {
      Double($0) / 100
    }
  }

  /// The same tones, with the masks stacked in the opposite order.
  func reversed() -> Tones {
    var other: Tones = self
    other.greys.reverse()
    return other
  }

  /// The scene once for each render.
  func scenes(from scene: Scene) -> [Scene] { greys.isEmpty ? [scene] : greys.map(scene.inGrey) }

  /// The renders that one component can be worked out from, and its index among their components.
  func subset(forComponent index: Int) -> (tones: Tones, component: Int) {
    var subset: Tones = self
    if !greys.isEmpty {
      subset.greys = (index == 0 ? [0, greys.count - 1] : [0, index - 1, index]).distinct.map { greys[$0] }
    }
    return (subset, min(index, 2))
  }

  /// Stacks the items of the components, each mask tinted by how far `color` lies between its two greys.
  func stacking(_ components: [[Item]], tintedBy color: [Formula], in store: FormulaStore) -> [Item] {
    components[0]
      + components.indices.dropFirst().reversed().filter { !components[$0].isEmpty }.map { index in
        let ends: [Double] = greys[index - 1...index].sorted()
        let tint: [Int] = color.map { store.index(of: $0.table([(ends[0], 0), (ends[1], 1)])) }
        return .group(RigGroup(tint: SIMD3(tint)), of: components[index])
      }
  }

  /// Turns the renders into the base and the masks, such that drawing them source-over adds them up.
  static func components(of renders: [Picture]) -> [Picture] {
    guard renders.count > 1, let lastRender = renders.last else { return renders }
    var components: [Picture] = renders.map { Picture(width: $0.width, height: $0.height) }
    for place in lastRender.pixels.indices where renders[0].pixels[place] | lastRender.pixels[place] != 0 {
      let first: SIMD4<Float> = SIMD4(channelsOf: renders[0].pixels[place])
      let last: SIMD4<Float> = SIMD4(channelsOf: lastRender.pixels[place])
      let (lightest, sign): (SIMD4<Float>, Float) = last.sum() >= first.sum() ? (last, 1) : (first, -1)
      // From the top down. The components above let through `visible` of what lies below, and add `sum` to it.
      var visible: Float = 1
      var sum: SIMD4<Float> = .zero
      for step in 1...renders.count where visible > 0.002 {
        let index: Int = step % renders.count
        let wanted: SIMD4<Float> =
          index > 0 ? sign * (SIMD4(channelsOf: renders[index].pixels[place]) - first) : lightest
        var part: SIMD4<Float> = ((wanted - sum) / visible).rounded(.toNearestOrEven).clamped(
          lowerBound: .zero, upperBound: SIMD4(repeating: 255))
        part.w = max(part.x, part.y, part.z, index > 0 ? 0 : part.w)
        components[index].pixels[place] = UInt32(channels: part)
        sum += part * visible
        visible *= 1 - part.w / 255
      }
    }
    return components
  }
}

extension Scene {
  fileprivate func inGrey(_ level: Double) -> Scene {
    var grey: Scene = self
    grey.progressColor = Color(red: level, green: level, blue: level)
    return grey
  }
}
