extension Timing {
  /// Returns a formula that follows the stops. `number` gives its value at a stop, or a fraction of the way to the next.
  ///
  /// `own` is the layer's value.
  func formula(in bar: BarFormulas, own: Formula, number: (_ stop: Int, _ fraction: Double) -> Double) -> Formula {
    if domain == .byState { return formulaOfState(in: bar) { number($0, 0) } }
    guard positions.count > 1, domain == .byValue || period != nil else {
      return Formula(number(positions.count - 1, 0))
    }
    var points: [(x: Double, y: Double)] = [(positions[0], number(0, 0))]
    for stop in isConstant.indices {
      let (start, end) = (positions[stop], positions[stop + 1])
      if isConstant[stop] || start == end {
        // A jump comes a little early, as in `locate`.
        let jump: Double = domain == .byValue ? end / (1 + 1e-7) : end - 9e-7
        points = points.map { (min($0.x, jump), $0.y) } + [(jump, number(stop, 0)), (jump, number(stop + 1, 0))]
        continue
      }
      let pieces: Int = 32
      points += (0...pieces).map { piece in
        let fraction: Double = Double(piece) / Double(pieces)
        return (start.mixed(with: end, by: fraction), number(stop, curve.progress(at: fraction)))
      }
    }
    return input(in: bar, own: own).table(points)
  }

  /// A formula for the last stop that has been reached, or −1 before the first.
  func stopFormula(in bar: BarFormulas, own: Formula) -> Formula {
    if domain == .byState { return formulaOfState(in: bar) { Double($0) } }
    return input(in: bar, own: own).table(
      positions.enumerated().flatMap { stop, position in [(position, Double(stop - 1)), (position, Double(stop))] })
  }

  private func input(in bar: BarFormulas, own: Formula) -> Formula {
    domain == .byTime ? period.map(bar.phase) ?? 0 : source.map(bar.value(named:)) ?? own
  }

  private func formulaOfState(in bar: BarFormulas, number: (_ stop: Int) -> Double) -> Formula {
    guard let source, let names = bar.bar.valueRules.first(where: { $0.name == source })?.states else { return 0 }
    let numbers: [Double] = names.map { number(states.firstIndex(of: $0) ?? states.firstIndex(of: names[0]) ?? 0) }
    let jumps: [(x: Double, y: Double)] = names.indices.dropFirst().flatMap { state in
      let border: Double = (Double(state) - 0.5) / Double(names.count - 1)
      return [(border, numbers[state - 1]), (border, numbers[state])]
    }
    return bar.value(named: source).table([(0, numbers[0])] + jumps)
  }
}

extension KeyedProperties {
  /// Returns a formula for one number of a property, which need not be keyed.
  func formula<Value>(
    of key: String, else plain: Value, in bar: BarFormulas, own: Formula, number: (Value) -> Double
  ) -> Formula {
    guard let keyed = self[key], let blend = keyed.blend as? Blend<Value> else { return Formula(number(plain)) }
    let colors: BarColors = BarColors()
    return keyed.timing.formula(in: bar, own: own) { number(blend.value(at: $0, fraction: $1, among: colors)) }
  }

  /// The stops of a property, or just `plain` if it is not keyed.
  func stops<Value>(of key: String, else plain: Value) -> [Value] { self[key]?.stops as? [Value] ?? [plain] }
}

extension KeyedProperty {
  /// Whether the property is a colour or a list of colours.
  var isColor: Bool { colors(at: 0, among: BarColors()) != nil }

  /// Returns a formula whose whole value tells apart the looks that the property can have.
  ///
  /// A blend of colours is cut into steps of two levels. A transform's scale or rotation is cut into eighths of a pixel,
  /// if the `radius` in pixels of what it moves is known. Any other blend has too many looks.
  func lookFormula(in bar: BarFormulas, own: Formula, colors barColors: BarColors, radius: Double? = nil) throws
    -> Formula
  {
    var firstSteps: [Double] = [0]
    for stop in timing.isConstant.indices {
      var count: Double = 1
      if !timing.isConstant[stop], let radius, let travel = travel(from: stop), travel * radius <= 32 {
        count = max((8 * travel * radius).rounded(.up), 1)
      } else if !timing.isConstant[stop] {
        guard let from = colors(at: stop, among: barColors), let to = colors(at: stop + 1, among: barColors) else {
          throw Inexpressible("blends its \(key)")
        }
        count = max((128 * (zip(from, to).map { $0.distance(to: $1) }.max() ?? 0)).rounded(.up), 1)
      }
      firstSteps.append(firstSteps[stop] + count)
    }
    let steps: Formula = timing.formula(in: bar, own: own) { stop, fraction in
      fraction == 0 ? firstSteps[stop] : firstSteps[stop].mixed(with: firstSteps[stop + 1], by: fraction)
    }
    // Rounding up gives a transform's first stop, where it mostly rests, a look to itself.
    return radius == nil ? steps.rounded : 0 - (0 - steps).floor
  }

  /// How far a transform's property moves a point at a distance of 1 from its pivot, between a stop and the next.
  private func travel(from stop: Int) -> Double? {
    switch (key, stops[stop], stops[stop + 1]) {
    case ("scale", let first as Point, let second as Point): max(abs(second.x - first.x), abs(second.y - first.y))
    case ("rotate", let first as Double, let second as Double): abs(second - first) * .pi / 180
    default: nil
    }
  }

  private func colors(at stop: Int, among colors: BarColors) -> [Color]? {
    switch stops[stop] {
    case let color as Color: [color]
    case let color as LayerColor: [color.resolved(among: colors)]
    case let list as [LayerColor]: list.map { $0.resolved(among: colors) }
    default: nil
    }
  }
}

extension Color {
  /// The largest difference in any channel.
  fileprivate func distance(to other: Color) -> Double {
    max(abs(red - other.red), abs(green - other.green), abs(blue - other.blue), abs(alpha - other.alpha))
  }
}
