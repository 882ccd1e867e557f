import RetroProgressBar

/// The distinct situations that a plane can be in, each with inputs that bring it about.
///
/// Marks that move together share an anchor, which is a whole number of pixels. A state consists of the keys, and of the
/// distance between each two anchors while their marks are within `reach` of each other. Farther apart, only their
/// order matters.
struct StateSpace {
  struct State {
    /// The value of each of the space's `features`.
    let features: [Int]
    let inputs: RigInputs
    let anchors: [Int]
    /// The pixels by which its marks are nearer to one another than their reach, in all.
    fileprivate let crowding: Int
    /// Lower is better: how far the marks are off the pixel grid, then how unusual the length and how crowded the marks.
    fileprivate var rank: (error: Int, length: Int, crowding: Int)

    /// Sorts states by their keys, and then the roomiest first.
    func order(keyCount: Int) -> [Int] { features.prefix(keyCount) + [crowding] + features }
  }

  /// The distance between two anchors.
  private struct Pair {
    let first: Int
    let second: Int
    /// The distances at which two of their marks are within reach, in order.
    let windows: [ClosedRange<Int>]

    /// The least distance that looks like this one.
    func representative(of distance: Int) -> Int {
      guard let window = windows.last(where: { $0.lowerBound <= distance }) else { return windows[0].lowerBound - 1 }
      return min(distance, window.upperBound + 1)
    }
  }

  private static let mostStates: Int = 5000

  let anchors: [Formula]
  /// For each anchor, where its marks lie relative to it.
  let offsets: [[Int]]
  /// The keys, the anchors' places within a pixel, and the pairs' distances.
  let features: [Formula]
  let keyCount: Int
  private(set) var states: [State] = []

  private let space: InputSpace
  private let inputs: [RigInput]
  private let subpixels: Double
  private let preferredLength: Int
  private let pairs: [Pair]
  private var evaluator: FormulaEvaluator
  private let indices: (positions: [Int], anchors: [Int], features: [Int])
  /// For each input, the anchors that it moves, those with the fewest other inputs first.
  private let movedAnchors: [RigInput: [Int]]
  private var indexOfState: [[Int]: Int] = [:]

  /// Positions are told apart to 1 / `subpixels` of a pixel. `sweepsLengths` finds rare states too, which take room.
  init(
    marks: [Formula], keys: [Formula], in space: InputSpace, subpixels: Int = 1, reach: Int = 0,
    preferredLength: Int? = nil, sweepsLengths: Bool = false
  ) throws {
    let groups: [[Formula]] = marks.map(\.terms).distinct.map { terms in marks.filter { $0.terms == terms } }
    // Positions count from where they are in an empty bar of the design length, so that this is drawn exactly.
    let origins: [[Double]] = groups.map { $0.values(with: space.inputs(allAt: 0)) }
    let positions: [Formula] = zip(groups, origins).map { $0[0].plus(-$1[0]) }
    let steps: [Formula] = positions.map { $0.times(Double(subpixels)).rounded }
    let anchors: [Formula] = steps.map { $0.times(1 / Double(subpixels)).floor }
    let offsets: [[Int]] = origins.map { $0.map { Int($0.clamped(to: -1e6...1e6).rounded()) }.distinct.sorted() }
    let phases: [Formula] = zip(steps, anchors).map { $0 - $1.times(Double(subpixels)) }.filter { !$0.isConstant }
    let pairs: [Pair] = anchors.indices.flatMap { first in
      anchors.indices.dropFirst(first + 1).map { second in
        let meetings: [Int] = offsets[first].flatMap { mine in offsets[second].map { mine - $0 } }
        return Pair(first: first, second: second, windows: Self.windows(around: meetings, reach: reach))
      }
    }
    self.anchors = anchors
    self.offsets = offsets
    self.pairs = pairs
    self.space = space
    self.subpixels = Double(subpixels)
    self.preferredLength = preferredLength ?? space.designLength
    keyCount = keys.distinct.count
    features = keys.distinct + phases + pairs.map { anchors[$0.second] - anchors[$0.first] }
    inputs = space.freeInputs(of: positions + keys)
    let inputsOfAnchors: [[RigInput]] = positions.map { space.freeInputs(of: [$0]) }
    movedAnchors = Dictionary(
      uniqueKeysWithValues: inputs.map { input in
        (
          input,
          positions.indices.filter { inputsOfAnchors[$0].contains(input) }.sorted {
            inputsOfAnchors[$0].count < inputsOfAnchors[$1].count
          }
        )
      })
    var list: FormulaList = FormulaList()
    indices = (
      positions.map { list.add($0) }, anchors.map { list.add($0) }, features.dropLast(pairs.count).map { list.add($0) }
    )
    evaluator = FormulaEvaluator(list.formulas)
    try explore(sweepsLengths: sweepsLengths)
  }

  /// Returns items that choose the leaf of the current state. There is one leaf for each of the `states`.
  func choosing(among leaves: [[Item]], in store: FormulaStore) -> [Item] {
    var numbers: [[Item]: Int] = [:]
    let leafNumbers: [Int] = leaves.map { leaf in
      if numbers[leaf] == nil { numbers[leaf] = numbers.count }
      return numbers[leaf] ?? 0
    }
    func decides(_ tested: [Int], among members: [Int]) -> Bool {
      var seen: [[Int]: Int] = [:]
      return members.allSatisfy { member in
        (seen.updateValue(leafNumbers[member], forKey: tested.map { states[member].features[$0] })
          ?? leafNumbers[member]) == leafNumbers[member]
      }
    }
    func tree(of members: [Int], testing candidates: [Int]) -> [Item] {
      guard members.contains(where: { leafNumbers[$0] != leafNumbers[members[0]] }) else { return leaves[members[0]] }
      let needed: [Int] = candidates.reduce(candidates) { kept, feature in
        let others: [Int] = kept.filter { $0 != feature }
        return decides(others, among: members) ? others : kept
      }
      let branches: [Int: [Int]] = Dictionary(grouping: members) { states[$0].features[needed[0]] }
      let steps: [Step<[Item]>] = branches.sorted { $0.key < $1.key }.map { value, members in
        Step(at: Double(value), content: tree(of: members, testing: Array(needed.dropFirst())))
      }
      return store.choosing(by: features[needed[0]], among: steps)
    }
    return tree(of: Array(states.indices), testing: Array(features.indices))
  }

  private static func windows(around meetings: [Int], reach: Int) -> [ClosedRange<Int>] {
    meetings.sorted().reduce(into: []) { windows, meeting in
      let joinsLast: Bool = windows.last.map { $0.upperBound + 1 >= meeting - reach } ?? false
      windows.append((joinsLast ? windows.removeLast().lowerBound : meeting - reach)...meeting + reach)
    }
  }
}

// The search. It sweeps each input, and then visits the neighbours of every state that it has found.
extension StateSpace {
  private mutating func explore(sweepsLengths: Bool) throws {
    for value in [1, 0, 0.6] {
      let base: RigInputs = space.setting(.length, to: Double(preferredLength), in: space.inputs(allAt: value))
      visit(base)
      for input in inputs { sweep(input, from: base) }
      for length in space.lengths.prefix(anchors.count > 1 ? 3 * preferredLength : 0) {
        visit(space.setting(.length, to: Double(length), in: base))
      }
    }
    // Two anchors that one input moves, such as a marquee's ends, meet other marks in an order that depends on the length.
    for input in inputs where sweepsLengths && movedAnchors[input, default: []].count > 1 {
      var length: Int = space.lengths.lowerBound
      while length < 3 * preferredLength {
        sweep(input, from: space.setting(.length, to: Double(length), in: space.inputs(allAt: 0.6)))
        length += length / 24 + 1
      }
    }
    for number in 1...100 where inputs.count > 1 {
      let base: RigInputs = space.setting(.length, to: Double(preferredLength), in: space.inputs(allAt: 0))
      visit(
        inputs.enumerated().reduce(base) { mixed, entry in
          space.setting(
            entry.element, to: scatteredFraction(number, dimension: entry.offset) * space.limit(of: entry.element),
            in: mixed)
        })
    }
    for miss in space.misses { visit(miss) }
    let landmarks: [[Double]] = inputs.map(space.landmarks)
    var next: Int = 0
    while next < states.count {
      guard states.count <= Self.mostStates else { throw Inexpressible("has too many looks") }
      let current: RigInputs = states[next].inputs
      next += 1
      for (input, numbers) in zip(inputs, landmarks) {
        for direction in [-1.0, 1] { visit(stepping(input, by: direction, from: current)) }
        let others: [Double] = inputs.filter { $0 != .time && input != .time }.map { current[$0] }
        for number in numbers + others { visit(space.setting(input, to: number, in: current)) }
      }
      guard space.lengths.count > 1 else { continue }
      for length in [
        current.length - 1, current.length + 1, space.lengths.lowerBound, preferredLength, space.lengths.upperBound,
      ] {
        visit(space.setting(.length, to: Double(length), in: current))
      }
    }
  }

  private mutating func sweep(_ input: RigInput, from base: RigInputs) {
    let count: Int = max(preferredLength * Int(subpixels), 300)
    for limit in input == .time ? space.periods : [1] {
      for step in 0...count { visit(space.setting(input, to: limit * Double(step) / Double(count), in: base)) }
    }
  }

  /// Records the state of these inputs. If they are off the pixel grid, it may try the nearest that are on it too.
  private mutating func visit(_ candidate: RigInputs) {
    let index: Int = record(candidate)
    guard
      states[index].rank.error > 0
        || states[index].inputs.length != preferredLength && candidate.length == preferredLength
        || pairs.allSatisfy({ $0.windows[0].count == 1 })
    else { return }
    record(inputs.reduce(candidate) { stepping($1, by: 0, from: $0) })
  }

  @discardableResult
  private mutating func record(_ candidate: RigInputs) -> Int {
    evaluator.start(with: candidate)
    let anchors: [Int] = indices.anchors.map { Int(evaluator.value(of: $0).clamped(to: -1e6...1e6)) }
    var features: [Int] = indices.features.map { Int(evaluator.value(of: $0).clamped(to: -1e9...1e9)) }
    var error: Double = 0
    for position in indices.positions {
      error += abs((evaluator.value(of: position) * subpixels).remainder(dividingBy: 1))
    }
    var room: Double = 0
    var crowding: Int = 0
    for pair in pairs {
      let distance: Int = anchors[pair.second] - anchors[pair.first]
      features.append(pair.representative(of: distance))
      crowding += pair.windows.reduce(0) { $0 + max(min(distance - $1.lowerBound, $1.upperBound - distance) + 1, 0) }
      room += Double(pair.windows.reduce(Int.max) { min($0, abs(distance - ($1.lowerBound + $1.upperBound) / 2)) })
        .squareRoot()
    }
    var state: State = State(
      features: features, inputs: candidate, anchors: anchors, crowding: crowding,
      rank: (Int(error * 50), abs(candidate.length - preferredLength), -Int(room * 10)))
    let known: Int? = indexOfState[features]
    if let known, state.rank >= states[known].rank { return known }
    // Where a position lies on a half, the compositor may round it the other way, so that is a poor example.
    if !isStable(anchors, around: candidate) { state.rank.error += 1000 }
    guard let known else {
      indexOfState[features] = states.count
      states.append(state)
      return states.count - 1
    }
    if state.rank < states[known].rank { states[known] = state }
    return known
  }

  private mutating func isStable(_ anchors: [Int], around current: RigInputs) -> Bool {
    [-1e-9, 1e-9].allSatisfy { nudge in
      evaluator.start(
        with: inputs.reduce(current) { space.setting($1, to: space.number(of: $1, in: $0) + nudge, in: $0) })
      return zip(indices.anchors, anchors).allSatisfy { evaluator.value(of: $0) == Double($1) }
    }
  }

  /// Changes one input so that an anchor which it moves lies on the grid, `steps` places from the nearest.
  private mutating func stepping(_ input: RigInput, by steps: Double, from current: RigInputs) -> RigInputs {
    let number: Double = space.number(of: input, in: current)
    let change: Double = number > 0.5 ? -1e-5 : 1e-5
    for anchor in movedAnchors[input, default: []] {
      evaluator.start(with: current)
      let position: Double = evaluator.value(of: indices.positions[anchor]) * subpixels
      evaluator.start(with: space.setting(input, to: number + change, in: current))
      let slope: Double = (evaluator.value(of: indices.positions[anchor]) * subpixels - position) / change
      // A steeper slope is a jump.
      guard abs(slope) > 1e-3, abs(slope * change) < 0.9 else { continue }
      return space.setting(input, to: number + (position.rounded() + steps - position) / slope, in: current)
    }
    return space.setting(
      input, to: number + steps * space.limit(of: input) / Double(current.length) / subpixels, in: current)
  }
}

extension [Formula] {
  func values(with inputs: RigInputs) -> [Double] {
    var list: FormulaList = FormulaList()
    let indices: [Int] = map { list.add($0) }
    var evaluator: FormulaEvaluator = FormulaEvaluator(list.formulas)
    evaluator.start(with: inputs)
    return indices.map { evaluator.value(of: $0) }
  }
}
