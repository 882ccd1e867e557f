// Collects the periods of everything that can move, whatever the value. They determine the length of a loop.
extension Layer {
  /// The common period of everything in the layer.
  public var period: Double? { periods { $0 != .never }.commonPeriod }

  /// The periods of this layer and its descendants.
  func periods(where isShown: (Visibility) -> Bool, parentIsShown: Bool = true) -> [Double] {
    let shows: Bool = parentIsShown && isShown(visibility)
    let own: [Double?] = shows ? [content.period] + timings.map(\.period) : framePeriods
    return own.compactMap(\.self) + children.flatMap { $0.periods(where: isShown, parentIsShown: shows) }
  }

  /// The periods of the keyed properties that move the frame. They count even if the layer is hidden, because other
  /// layers can be pinned to it or to a descendant by name.
  private var framePeriods: [Double?] {
    let moving: [Timing] =
      ["inset", "frame", "value", "from"].compactMap { keyedProperties[$0]?.timing }
      + pins.flatMap(\.keyedProperties.timings)
    return moving.isEmpty || [self].names.isEmpty ? [] : moving.map(\.period)
  }
}
