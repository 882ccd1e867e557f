import RetroProgressBar

/// Finds the values at which a plane needs a picture: one for each pixel of travel, and one on each side of every jump.
final class StepFinder<Content> {
  /// The plane at one value. It is painted only when its drawing does not settle a question.
  private final class Sample {
    let tick: Int
    let shots: [Camera.Shot]
    var pictures: [Picture]?
    /// Whether it is far from those above it that it has been compared with, by their ticks.
    var verdicts: [Int: Bool] = [:]

    init(tick: Int, shots: [Camera.Shot]) {
      self.tick = tick
      self.shots = shots
    }

    var texts: [String] { shots.flatMap(\.texts) }
  }

  private struct TooManySteps: Error {}

  /// Values are counted in ten-millionths, which is how nearly a jump is placed.
  private static var ticks: Int { 10_000_000 }

  /// Whether the plane changes so often that only evenly spaced values were taken.
  private(set) var isApproximate: Bool = false
  private let camera: Camera
  private let stepLevels: Double
  private let input: Input
  private let moments: [Moment]
  private let make: (_ value: Double, [Picture]) throws -> Content
  /// From the top down.
  private var found: [(tick: Int, content: Content)] = []
  private var lastShots: [Camera.Shot] = []
  private var madeCount: Int = 0

  /// The plane is looked at in each of `moments`, with `input` changed, and `make` gets a picture for each.
  init(
    camera: Camera, input: Input, moments: [Moment], make: @escaping (_ value: Double, [Picture]) throws -> Content
  ) {
    self.camera = camera
    stepLevels = camera.plan.stepLevels
    self.input = input
    self.moments = moments
    self.make = make
  }

  func steps() throws -> [Step<Content>] {
    do {
      try walkGrid()
    } catch is TooManySteps {
      isApproximate = true
      found = []
      try walkGrid()
    }
    found.reverse()
    return found.indices.map { index in
      Step(at: index == 0 ? 0 : Self.border(found[index - 1].tick, found[index].tick), content: found[index].content)
    }
  }

  private static func border(_ lower: Int, _ upper: Int) -> Double {
    // 0 and 1 have steps to themselves. A 32-bit float can still tell this from 0.
    guard lower > 0 else { return 1e-30 }
    guard upper < ticks else { return 1 }
    // Just past the lower side, so that a third, which is no tick, counts as having reached a jump at a third.
    guard upper - lower > 1 else { return Double(100 * lower + 1) / Double(100 * ticks) }
    let unit = [1000, 100, 10].first { 100 * $0 <= upper - lower } ?? 1
    return Double((lower + upper + unit) / (2 * unit) * unit) / Double(ticks)
  }

  private func walkGrid() throws {
    let inner = camera.plan.grid.map { Int(($0 * Double(Self.ticks)).rounded()).clamped(to: 1...Self.ticks - 1) }
    var upper = try sample(Self.ticks)
    try keep(upper)
    for tick in Set(inner + [0, 1, Self.ticks - 1]).sorted(by: >) {
      let lower = try sample(tick)
      try isApproximate ? keep(lower) : walk(from: upper, downTo: lower)
      upper = lower
    }
  }

  /// Keeps `lower`, after whatever is needed between the two.
  private func walk(from start: Sample, downTo lower: Sample) throws {
    var upper = start
    while upper.tick - lower.tick > 1, upper.shots != lower.shots {
      if let (below, above) = try jump(between: lower, and: upper) {
        if above !== upper { try walk(from: upper, downTo: above) }
        upper = below
        try keep(below)
      } else if try areFarApart(lower, upper) {
        let middle = try sample((lower.tick + upper.tick) / 2)
        try walk(from: upper, downTo: middle)
        upper = middle
      } else {
        break
      }
    }
    if upper !== lower { try keep(lower) }
  }

  /// Finds the two sides of a jump by halving. Returns nil if the plane glides.
  private func jump(between lower: Sample, and upper: Sample) throws -> (below: Sample, above: Sample)? {
    let standsStill = try sample(upper.tick - 1).shots == upper.shots
    let changesText = lower.texts != upper.texts
    guard try standsStill || changesText || areFarApart(lower, upper) else { return nil }
    var below = lower
    var above = upper
    while above.tick - below.tick > 1 {
      let middle = try sample((below.tick + above.tick) / 2)
      let isAbove: Bool
      if standsStill || changesText {
        isAbove = standsStill ? middle.shots == upper.shots : middle.texts == upper.texts
      } else {
        // A jump stays whole in one half, and a glide is shared out.
        isAbove = try areFarApart(below, middle)
        guard try isAbove != areFarApart(middle, above) else { return nil }
      }
      if isAbove { above = middle } else { below = middle }
    }
    return (below, above)
  }

  private func areFarApart(_ lower: Sample, _ upper: Sample) throws -> Bool {
    if let verdict = lower.verdicts[upper.tick] { return verdict }
    let verdict = try zip(pictures(of: lower), pictures(of: upper)).contains {
      Difference($0, $1, overGrey: false).mean > stepLevels || !$0.isWithinAPixel(of: $1)
    }
    lower.verdicts[upper.tick] = verdict
    return verdict
  }

  private func keep(_ sample: Sample) throws {
    if let last = found.last, sample.shots == lastShots { return found.append((sample.tick, last.content)) }
    madeCount += 1
    guard isApproximate || madeCount <= Limits.rigSteps else { throw TooManySteps() }
    found.append((sample.tick, try make(Double(sample.tick) / Double(Self.ticks), pictures(of: sample))))
    lastShots = sample.shots
  }

  private func sample(_ tick: Int) throws -> Sample {
    let value = Double(tick) / Double(Self.ticks)
    return Sample(tick: tick, shots: try moments.map { try camera.shot(at: $0.setting(input, to: value)) })
  }

  private func pictures(of sample: Sample) throws -> [Picture] {
    let pictures = try sample.pictures ?? camera.pictures(of: sample.shots)
    sample.pictures = pictures
    return pictures
  }
}
