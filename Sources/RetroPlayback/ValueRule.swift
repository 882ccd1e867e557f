/// How one of a bar's values moves. Values refer to each other by index, and the main value has index 0.
package struct ValueRule: Hashable, Sendable {
  package enum Kind: Hashable, Sendable {
    /// The host sets it.
    case input
    case follower(Follower)
    /// One of these states, spread evenly from 0 to 1.
    case state([String])
    case effect(Effect)
    /// The sum of other values, at most 1. For each value, this holds how many times it counts.
    case sum(weights: [Double])
  }

  /// A value that rests at 0. When it is fired, it jumps to 1 and falls back linearly.
  package struct Effect: Hashable, Sendable {
    /// What the watched value must do to fire the effect.
    package enum Event: String, CaseIterable, Sendable {
      case falls, rises, fills, empties
    }

    package let duration: Double
    /// Nil if only the host fires it.
    package let event: Event?
    /// The value that it watches.
    package let source: Int

    package init(duration: Double, event: Event?, source: Int) {
      self.duration = duration
      self.event = event
      self.source = source
    }
  }

  /// A value that repeats each step of another, late.
  package struct Follower: Hashable, Sendable {
    package let leader: Int
    package let delay: Double
    package let duration: Double
    package let curve: TimingCurve
    /// The side of its leader on which it can lie: 1 for above, −1 for below, and 0 for either.
    package let side: Double

    package init(leader: Int, delay: Double, duration: Double, curve: TimingCurve, side: Double) {
      self.leader = leader
      self.delay = delay
      self.duration = duration
      self.curve = curve
      self.side = side
    }

    /// Whether it may show `own` while its leader shows `leader`. Otherwise it shows the leader's value.
    func canLag(at own: Double, behind leader: Double) -> Bool { side == 0 || side * (own - leader) > 0 }
  }

  /// The rule of the main value.
  package static var main: ValueRule { ValueRule(name: "", start: 0, kind: .input) }

  package let name: String
  /// Where it starts. A follower without a start begins at its leader's value.
  package let start: Double?
  package let kind: Kind

  package init(name: String, start: Double?, kind: Kind) {
    self.name = name
    self.start = start
    self.kind = kind
  }

  package var follower: Follower? { if case .follower(let follower) = kind { follower } else { nil } }
  package var effect: Effect? { if case .effect(let effect) = kind { effect } else { nil } }
  package var states: [String]? { if case .state(let states) = kind { states } else { nil } }
  package var weights: [Double]? { if case .sum(let weights) = kind { weights } else { nil } }

  /// The number that stands for one of `count` states.
  package static func value(ofState index: Int, among count: Int) -> Double {
    Double(index) / Double(max(count - 1, 1))
  }

  /// The state that a number from 0 to 1 stands for.
  package func state(at value: Double) -> String? { states.map { $0[Int((value * Double($0.count - 1)).rounded())] } }

  /// What the value shows when its own steps have brought it to `own`, or when it has taken none.
  package func shown(_ own: Double?, valueAt: (_ index: Int) -> Double) -> Double {
    switch kind {
    case .input, .state, .effect:
      return own ?? start ?? 0
    case .sum(let weights):
      return min(weights.indices.reduce(0) { weights[$1] > 0 ? $0 + weights[$1] * valueAt($1) : $0 }, 1)
    case .follower(let follower):
      let leader: Double = valueAt(follower.leader)
      guard let own = own ?? start, follower.canLag(at: own, behind: leader) else { return leader }
      return own
    }
  }
}
