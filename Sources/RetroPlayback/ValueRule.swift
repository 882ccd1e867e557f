/// How one of a bar's values moves. Values refer to each other by index, and the main value has index 0.
package struct ValueRule: Hashable, Sendable {
  package enum Kind: Hashable, Sendable {
    /// The host sets it.
    case input
    case follower(Follower)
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

  /// What the value shows when its own steps have brought it to `own`, or when it has taken none.
  package func shown(_ own: Double?, valueAt: (_ index: Int) -> Double) -> Double {
    switch kind {
    case .input:
      return own ?? start ?? 0
    case .follower(let follower):
      let leader: Double = valueAt(follower.leader)
      guard let own = own ?? start, follower.canLag(at: own, behind: leader) else { return leader }
      return own
    }
  }
}
