// The periods of all that can move, at any value. They set the length of a loop.
extension Layer {
  /// The common period of everything in the layer.
  public var period: Double? { periods { $0 != .never }.commonPeriod }

  /// The periods of this layer and of those within it.
  func periods(where isShown: (Visibility) -> Bool, parentIsShown: Bool = true) -> [Double] {
    let shows: Bool = parentIsShown && isShown(visibility)
    let own: [Double?] = shows ? [content.period] + timings.map(\.period) : framePeriods
    return own.compactMap(\.self) + children.flatMap { $0.periods(where: isShown, parentIsShown: shows) }
  }

  /// The periods of the frame alone. They count even in a hidden layer, because other layers can be pinned to its name.
  private var framePeriods: [Double?] {
    let moving: [Timing] =
      [keyedProperties["inset"], keyedProperties["frame"], keyedProperties["value"]].compactMap { $0?.timing }
      + pins.flatMap(\.keyedProperties.timings)
    return moving.isEmpty || [self].names.isEmpty ? [] : moving.map(\.period)
  }
}
