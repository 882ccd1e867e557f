/// The content of a layer: a pure function from a frame, a value and a time to a drawing.
///
/// ```swift
/// struct Midpoint: ProgressAnimatable {
///   func drawing(in context: LayerContext) -> Drawing {
///     let mark = Rect(x: context.frame.center.x - 1, y: context.frame.y, width: 2, height: context.frame.height)
///     return .fill(.rectangle(mark), with: context.value < 0.5 ? .black : .white)
///   }
/// }
/// ```
public protocol ProgressAnimatable: Sendable {
  /// Returns what the layer shows. The same context must always give the same drawing.
  func drawing(in context: LayerContext) throws -> Drawing

  /// The seconds after which the layer's motion repeats, or nil, the default, when time does not matter.
  ///
  /// A layer that reads the time but has no period counts as always moving, and cannot be exported as a loop or a rig.
  var period: Double? { get }

  /// Returns the time until which the layer stays as it is at `time`, or nil if it never moves.
  ///
  /// By default a layer with a ``period`` is always moving, and returns `time`.
  func nextChange(after time: Double) -> Double?
}

extension ProgressAnimatable {
  /// Nil: the layer does not move with time.
  public var period: Double? { nil }

  /// Returns `time` if the layer has a period, and otherwise nil.
  public func nextChange(after time: Double) -> Double? { period == nil ? nil : time }
}
