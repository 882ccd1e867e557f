import Synchronization

/// A set of the inputs that can differ between two frames of one scene, with one bit for each.
package struct Inputs: OptionSet, Hashable, Sendable {
  package let rawValue: UInt64

  package static var value: Inputs { Inputs(rawValue: 1 << 0) }
  package static var time: Inputs { Inputs(rawValue: 1 << 1) }
  /// The fill and the two colours are derived from the other inputs. They are tracked separately because they often
  /// stay the same while those inputs change.
  static var fill: Inputs { Inputs(rawValue: 1 << 2) }
  static var progressColor: Inputs { Inputs(rawValue: 1 << 3) }
  static var trackColor: Inputs { Inputs(rawValue: 1 << 4) }
  /// Set when a layer's own code reads the time. The evaluator replaces it with the layer's period and next change.
  static var timeReadByLayer: Inputs { Inputs(rawValue: 1 << 5) }
  static var all: Inputs { Inputs(rawValue: .max) }

  /// One of the scene's named values, by its index in ``SceneEvaluator/valueNames``.
  package static func named(_ index: Int) -> Inputs { Inputs(rawValue: 1 << (6 + index)) }

  package init(rawValue: UInt64) {
    self.rawValue = rawValue
  }
}

/// The inputs that a result was computed from. The result stays valid until one of them changes.
struct Dependence {
  var inputs: Inputs = []
  /// The time until which the result stays the same if only the time changes.
  var constantUntil: Double = .infinity
  /// The period in seconds with which the result repeats over time, or 0 if it has none.
  var period: Double = 0

  mutating func formUnion(_ other: Dependence) {
    inputs.formUnion(other.inputs)
    constantUntil = min(constantUntil, other.constantUntil)
    guard other.period != 0, other.period != period else { return }
    period = period == 0 ? other.period : [period, other.period].commonPeriod ?? 0
  }
}

/// A result together with the inputs that it was computed from.
struct Recorded<Value: Sendable> {
  var value: Value
  var dependence: Dependence = Dependence()
}

/// Records which inputs a computation reads. It is atomic only because a layer may hand its context to other threads.
final class DependenceRecorder: Sendable {
  private let inputs: Atomic<UInt64> = Atomic(0)
  private let constantUntil: Atomic<Double> = Atomic(.infinity)
  private let period: Atomic<Double> = Atomic(0)

  @inline(__always)
  func add(_ dependence: Dependence) {
    // An atomic load is much cheaper than an atomic read-modify-write, so skip the write if no bit is new.
    if dependence.inputs.rawValue & ~inputs.load(ordering: .relaxed) != 0 {
      inputs.bitwiseOr(dependence.inputs.rawValue, ordering: .relaxed)
    }
    if dependence.inputs.contains(.time) { addTimeDependence(of: dependence) }
  }

  private func addTimeDependence(of dependence: Dependence) {
    var union: Dependence = current
    union.formUnion(dependence)
    constantUntil.store(union.constantUntil, ordering: .relaxed)
    period.store(union.period, ordering: .relaxed)
  }

  /// Returns the value, and adds its dependence to that of the computation being recorded.
  func read<Value>(_ recorded: Recorded<Value>) -> Value {
    add(recorded.dependence)
    return recorded.value
  }

  /// Runs `work`, and returns its result with the inputs that it read. They are not added to an enclosing recording.
  @inline(__always)
  func record<Value>(_ work: () throws -> Value) rethrows -> Recorded<Value> {
    let outer: Dependence = current
    current = Dependence()
    defer { current = outer }
    return Recorded(value: try work(), dependence: current)
  }

  private var current: Dependence {
    get {
      Dependence(
        inputs: Inputs(rawValue: inputs.load(ordering: .relaxed)),
        constantUntil: constantUntil.load(ordering: .relaxed),
        period: period.load(ordering: .relaxed))
    }
    set {
      inputs.store(newValue.inputs.rawValue, ordering: .relaxed)
      constantUntil.store(newValue.constantUntil, ordering: .relaxed)
      period.store(newValue.period, ordering: .relaxed)
    }
  }
}
