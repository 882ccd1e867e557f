/// Something that can move with time.
struct Motion {
  let period: Double?
  let nextChange: (Double) -> Double?
}

extension Timing {
  var motion: Motion { Motion(period: period, nextChange: nextChange(after:)) }
}

// What can move at any value, which sets the length of a loop. What moves at one moment is for a `Stage` to say.
extension Layer {
  /// The common period of everything in the layer.
  public var period: Double? { motions { $0 != .never }.compactMap(\.period).commonPeriod }

  /// Returns the earliest next change of anything in the layer.
  public func nextChange(after time: Double) -> Double? {
    motions { $0 != .never }.compactMap { $0.nextChange(time) }.min()
  }

  /// All that can move in this layer and in those within it.
  func motions(where isShown: (Visibility) -> Bool, parentIsShown: Bool = true) -> [Motion] {
    let shows: Bool = parentIsShown && isShown(visibility)
    let own: [Motion] =
      shows
      ? [Motion(period: content.period, nextChange: content.nextChange(after:))] + timings.map(\.motion) : frameMotions
    return own + children.flatMap { $0.motions(where: isShown, parentIsShown: shows) }
  }

  /// What moves a frame that others can be pinned to, which matters even when it does not show.
  private var frameMotions: [Motion] {
    let moving: [Timing] =
      [tracks["inset"], tracks["frame"], tracks["value"]].compactMap { $0?.timing } + pins.flatMap(\.tracks.timings)
    return moving.isEmpty || [self].names.isEmpty ? [] : moving.map(\.motion)
  }
}
