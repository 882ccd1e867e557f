import RetroProgressBar

/// Finds the values at which a plane needs a picture: one for each pixel of travel, and one on each side of every jump.
final class StepFinder<Content> {
  /// The plane at one value, with a view for each of the finder's moments.
  private typealias Sample = (tick: Int, views: [PlaneSample])

  private struct TooManySteps: Error {}

  /// Values are counted in ten-millionths, which is how nearly a jump is placed.
  private static var ticks: Int { 10_000_000 }

  /// Whether the plane changes so often that only evenly spaced values were taken.
  private(set) var isApproximate: Bool = false
  private let planeRenderer: PlaneRenderer
  private let input: Input
  private let moments: [Moment]
  private let make: (_ value: Double, [Picture]) throws -> Content
  /// The values of the plan's grid, by their ticks. A layer can have a look of its own exactly at a stop.
  private let gridValues: [Int: Double]
  /// From the top down.
  private var found: [(tick: Int, content: Content)] = []
  private var lastMade: Sample?
  private var madeCount: Int = 0

  /// The plane is looked at in each of `moments`, with `input` changed, and `make` gets a picture for each.
  init(
    planeRenderer: PlaneRenderer, input: Input, moments: [Moment],
    make: @escaping (_ value: Double, [Picture]) throws -> Content
  ) {
    self.planeRenderer = planeRenderer
    self.input = input
    self.moments = moments
    self.make = make
    let ticks: [(Int, Double)] = planeRenderer.plan.grid.map {
      (Int(($0 * Double(Self.ticks) - 0.01).rounded(.up)), $0)
    }
    gridValues = Dictionary(ticks.filter { (1..<Self.ticks).contains($0.0) }) { _, later in later }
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
    var upper = sample(Self.ticks)
    try keep(upper)
    for tick in Set(gridValues.keys).union([0, 1, Self.ticks - 1]).sorted(by: >) {
      let lower = sample(tick)
      try isApproximate ? keep(lower) : walk(from: upper, downTo: lower)
      upper = lower
    }
  }

  /// Keeps `lower`, after whatever is needed between the two.
  private func walk(from start: Sample, downTo lower: Sample) throws {
    var upper = start
    while upper.tick - lower.tick > 1, try !areAlike(lower, upper) {
      if let (below, above) = try jump(between: lower, and: upper) {
        if above.tick != upper.tick { try walk(from: upper, downTo: above) }
        upper = below
        try keep(below)
      } else if try zip(lower.views, upper.views).contains(where: { try $0.isFar(from: $1) }) {
        let middle = sample((lower.tick + upper.tick) / 2)
        try walk(from: upper, downTo: middle)
        upper = middle
      } else {
        break
      }
    }
    if upper.tick != lower.tick { try keep(lower) }
  }

  /// Finds the two sides of a jump, in the first view that shows a change. Returns nil if that glides.
  private func jump(between lower: Sample, and upper: Sample) throws -> (below: Sample, above: Sample)? {
    func firstView(that differs: (PlaneSample, PlaneSample) throws -> Bool) rethrows -> Int? {
      try moments.indices.first { try differs(lower.views[$0], upper.views[$0]) }
    }
    if try areAlike(sample(upper.tick - 1), upper),
      let view = try firstView(that: { try $0.planeDrawing != $1.planeDrawing })
    {
      return try halve(lower, upper, in: view) { _, middle, above in try middle.planeDrawing == above.planeDrawing }
    }
    if let view = try firstView(that: { try $0.planeDrawing.texts != $1.planeDrawing.texts }) {
      return try halve(lower, upper, in: view) { _, middle, above in
        try middle.planeDrawing.texts == above.planeDrawing.texts
      }
    }
    guard let view = try firstView(that: { try $0.isFar(from: $1) }) else { return nil }
    return try halve(lower, upper, in: view) { below, middle, above in
      // A jump stays whole in one half, and a glide is shared out.
      let isPastJump = try below.isFar(from: middle)
      return try isPastJump == middle.isFar(from: above) ? nil : isPastJump
    }
  }

  /// Closes in on neighbouring ticks, unless `isPastJump` cannot say of some middle.
  private func halve(
    _ lower: Sample, _ upper: Sample, in view: Int,
    isPastJump: (_ below: PlaneSample, _ middle: PlaneSample, _ above: PlaneSample) throws -> Bool?
  ) rethrows -> (below: Sample, above: Sample)? {
    var below = lower
    var above = upper
    while above.tick - below.tick > 1 {
      let middle = sample((below.tick + above.tick) / 2)
      guard let isPast = try isPastJump(below.views[view], middle.views[view], above.views[view]) else { return nil }
      if isPast { above = middle } else { below = middle }
    }
    return (below, above)
  }

  private func areAlike(_ first: Sample, _ second: Sample) throws -> Bool {
    try zip(first.views, second.views).allSatisfy { try $0.planeDrawing == $1.planeDrawing }
  }

  private func keep(_ sample: Sample) throws {
    if let last = found.last, let lastMade, try areAlike(sample, lastMade) {
      return found.append((sample.tick, last.content))
    }
    madeCount += 1
    guard isApproximate || madeCount <= Limits.rigSteps else { throw TooManySteps() }
    found.append((sample.tick, try make(value(at: sample.tick), sample.views.map { try $0.picture })))
    lastMade = sample
  }

  private func value(at tick: Int) -> Double { gridValues[tick] ?? Double(tick) / Double(Self.ticks) }

  private func sample(_ tick: Int) -> Sample {
    let value: Double = value(at: tick)
    return (
      tick,
      moments.indices.map { PlaneSample(of: planeRenderer, at: moments[$0].setting(input, to: value), series: $0) }
    )
  }
}
