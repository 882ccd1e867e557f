import Synchronization

/// The things that can differ between two frames of one scene.
package struct Inputs: OptionSet, Hashable, Sendable {
  package let rawValue: UInt64

  package static var value: Inputs { Inputs(rawValue: 1 << 0) }
  package static var time: Inputs { Inputs(rawValue: 1 << 1) }
  /// These three follow from the others, but often stay the same while those change.
  static var fill: Inputs { Inputs(rawValue: 1 << 2) }
  static var progressColor: Inputs { Inputs(rawValue: 1 << 3) }
  static var trackColor: Inputs { Inputs(rawValue: 1 << 4) }
  /// The layer itself asked for the time. Its period then says what that means.
  static var clock: Inputs { Inputs(rawValue: 1 << 5) }
  static var all: Inputs { Inputs(rawValue: .max) }

  /// One of the scene's values, by its place in ``SceneEvaluator/valueNames``.
  package static func named(_ index: Int) -> Inputs { Inputs(rawValue: 1 << (6 + index)) }

  package init(rawValue: UInt64) {
    self.rawValue = rawValue
  }
}

/// What a result was worked out from. It holds until one of those inputs changes.
struct Dependence {
  var inputs: Inputs = []
  /// The time before which the clock alone makes no difference to it.
  var stillUntil: Double = .infinity
  /// The seconds after which all that it read of the clock repeats, or 0.
  var period: Double = 0

  mutating func formUnion(_ other: Dependence) {
    inputs.formUnion(other.inputs)
    stillUntil = min(stillUntil, other.stillUntil)
    guard other.period != 0, other.period != period else { return }
    period = period == 0 ? other.period : [period, other.period].commonPeriod ?? 0
  }
}

/// A result, and what it was worked out from.
struct Recorded<Value: Sendable> {
  var value: Value
  var dependence: Dependence = Dependence()
}

/// Takes note of what is read. It is atomic only because a layer may hand its context to other threads.
final class DependenceRecorder: Sendable {
  private let inputs: Atomic<UInt64> = Atomic(0)
  private let stillUntil: Atomic<Double> = Atomic(.infinity)
  private let period: Atomic<Double> = Atomic(0)

  @inline(__always)
  func note(_ dependence: Dependence) {
    // Looking is far quicker than an atomic change.
    if dependence.inputs.rawValue & ~inputs.load(ordering: .relaxed) != 0 {
      inputs.bitwiseOr(dependence.inputs.rawValue, ordering: .relaxed)
    }
    if dependence.inputs.contains(.time) { noteClock(of: dependence) }
  }

  private func noteClock(of dependence: Dependence) {
    var union: Dependence = noted
    union.formUnion(dependence)
    stillUntil.store(union.stillUntil, ordering: .relaxed)
    period.store(union.period, ordering: .relaxed)
  }

  /// Returns the value, and notes that whatever is being worked out depends on all that it does.
  func read<Value>(_ recorded: Recorded<Value>) -> Value {
    note(recorded.dependence)
    return recorded.value
  }

  /// Runs `work`, and returns its result with what it read.
  @inline(__always)
  func record<Value>(_ work: () throws -> Value) rethrows -> Recorded<Value> {
    let outer: Dependence = noted
    noted = Dependence()
    defer { noted = outer }
    return Recorded(value: try work(), dependence: noted)
  }

  private var noted: Dependence {
    get {
      Dependence(
        inputs: Inputs(rawValue: inputs.load(ordering: .relaxed)), stillUntil: stillUntil.load(ordering: .relaxed),
        period: period.load(ordering: .relaxed))
    }
    set {
      inputs.store(newValue.inputs.rawValue, ordering: .relaxed)
      stillUntil.store(newValue.stillUntil, ordering: .relaxed)
      period.store(newValue.period, ordering: .relaxed)
    }
  }
}
