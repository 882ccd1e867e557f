import RetroProgressBar

// The inputs at which a rig is compared with its scene.
extension InputSpace {
  /// Moments from the document: each input at its ends and on both sides of its stops, and then mixtures.
  func moments(scattered count: Int) -> [RigInputs] {
    let bases: [RigInputs] = [startInputs, inputs(allAt: 1), inputs(allAt: 0.6)].distinct
    let single: [RigInputs] = allInputs.flatMap { input in
      landmarks(of: input).flatMap { number in bases.map { setting(input, to: number, in: $0) } }
    }
    return (bases + single.distinct.thinned(to: 12 * count) + mixtures(numbered: 1..<count + 1)).distinct
  }

  /// Those moments at a few lengths and colours, and the earlier misses.
  func firstTrials(scattered count: Int, recolors: Bool) -> [RigInputs] {
    let design: Int = designLength
    let tried: [Int] = [design, lengths.lowerBound, design, design + 37, design * 3 / 4, design, 2 * design + 1]
    let colors: [SIMD3<Double>?] =
      recolors ? [nil, [0.88, 0.06, 0.19], [0.35, 0.95, 0.62], nil, [0.5, 0.72, 1]] : [nil]
    let trials: [RigInputs] = moments(scattered: count).enumerated().map { index, moment in
      var inputs: RigInputs = setting(.length, to: Double(tried[index % tried.count]), in: moment)
      inputs.color = colors[index % colors.count]
      return inputs
    }
    return trials + trials.suffix(2).map { setting(.length, to: Double(lengths.upperBound), in: $0) } + misses
  }

  /// More mixtures, at many lengths and colours. They are new after each mending, which has adapted to the last ones.
  func furtherTrials(count: Int, recolors: Bool) -> [RigInputs] {
    let first: Int = 1000 + 10_000 * misses.count
    return mixtures(numbered: first..<first + count).enumerated().map { index, moment in
      // A change of length or colour empties the compositor's cache, so neighbours share theirs.
      let variant: Int = first + index / 12
      func fraction(_ dimension: Int) -> Double { scatteredFraction(variant, dimension: dimension) }
      let other: Double = Double(lengths.lowerBound) + fraction(0) * Double(2 * designLength - lengths.lowerBound)
      var inputs: RigInputs = variant % 2 == 0 ? moment : setting(.length, to: other, in: moment)
      if recolors, variant % 5 > 0 { inputs.color = SIMD3(fraction(1), fraction(2), fraction(3)) }
      return inputs
    }
  }

  private func mixtures(numbered numbers: Range<Int>) -> [RigInputs] {
    let free: [RigInput] = allInputs
    let landmarks: [[Double]] = free.map(landmarks)
    let start: RigInputs = startInputs
    return numbers.map { number in
      free.enumerated().reduce(start) { inputs, entry in
        let (index, input) = entry
        let fraction: Double = scatteredFraction(number, dimension: 2 * index)
        let kind: Double = scatteredFraction(number, dimension: 2 * index + 1)
        let chosen: Double =
          switch kind {
          case ..<0.15: landmarks[index][Int(fraction * Double(landmarks[index].count))]
          case _ where input == .time: fraction * (kind < 0.8 ? limit(of: input) : min(periods.commonPeriod ?? 0, 1e4))
          // Caps meet near the ends, and a trail at rest is level with the value.
          case ..<0.35: fraction * fraction * 0.15
          case ..<0.45: 1 - fraction * 0.08
          case ..<0.6 where index > 0: inputs.values[0] + (kind < 0.52 ? 0 : fraction * 0.03)
          default: fraction
          }
        return setting(input, to: chosen, in: inputs)
      }
    }
  }
}

/// A series of fractions that covers each dimension evenly, and never lands on a round number.
func scatteredFraction(_ number: Int, dimension: Int) -> Double {
  (Double(number) * (Double(2 + 3 * dimension) + 0.1).squareRoot()).wrapped(by: 1)
}
