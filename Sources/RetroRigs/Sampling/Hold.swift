import RetroProgressBar

/// Spares a choice within a choice, where what one of a plane's values does is hidden by the planes around it.
///
/// A trail that starts at the fill's tip looks the same if it starts at 0, under the fill.
struct Hold {
  let input: Input
  /// The input is held at one end of each of this many stretches.
  private let stretches: Int
  private let isAtTop: Bool

  /// Where each stretch starts, and what the input is held at in it.
  var steps: [Step<Double>] {
    (0..<stretches).map {
      Step(at: Double($0) / Double(stretches), content: Double($0 + (isAtTop ? 1 : 0)) / Double(stretches))
    }
  }

  /// Holds as many of the plane's values as can be without showing, but for one.
  static func all(for planeRenderer: PlaneRenderer) throws -> [Hold] {
    let plan = planeRenderer.plan
    let values = plan.values(in: planeRenderer.plane.reads)
    guard values.count > 1 else { return [] }
    let below = try PlaneRenderer(slices: 0..<planeRenderer.plane.slices.lowerBound, of: plan)
    let above = try PlaneRenderer(slices: planeRenderer.plane.slices.upperBound..<plan.survey.entries.count, of: plan)
    func isUnseen(_ holds: [Hold]) throws -> Bool {
      try ((1...48).map(plan.scene.scatteredMoment) + plan.moments).allSatisfy { moment in
        let held = holds.reduce(moment) { $0.setting($1.input, to: $1.steps.content(at: moment[$1.input])) }
        let pictures = try [moment, held].map {
          try Picture(stacking: [below.picture(at: moment), planeRenderer.picture(at: $0), above.picture(at: moment)])
        }
        let difference = Difference(pictures[0], pictures[1], overGrey: true)
        // A soft edge that is drawn twice is off by up to a quarter. More is something that shows.
        return difference.severity() <= 0.5 * plan.coarseness && difference.largest <= 80
      }
    }
    var holds: [Hold] = []
    while holds.count < values.count - 1 {
      let free = values.filter { input in !holds.contains { $0.input == input } }
      let candidates = [1, 8, 32].prefix(holds.allSatisfy { $0.stretches == 1 } ? 3 : 1).flatMap { count in
        free.flatMap { input in [false, true].map { Hold(input: input, stretches: count, isAtTop: $0) } }
      }
      guard let hold = try candidates.first(where: { try isUnseen(holds + [$0]) }) else { break }
      holds.append(hold)
    }
    return holds
  }
}
