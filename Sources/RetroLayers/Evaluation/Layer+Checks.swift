extension Layer {
  static let frameWithInset: String = "a 'frame' takes the place of an 'inset'; remove one of them"

  /// Checks properties that were set in Swift against the same ranges that apply to documents.
  func checkProperties() throws {
    try keyedProperties.check()
    try Self.commonProperties.check(self)
    guard frame == nil && keyedProperties["frame"] == nil || inset == Insets() && keyedProperties["inset"] == nil else {
      throw RetroBarError(Self.frameWithInset)
    }
    try (content as? any LayerKind)?.checkProperties()
    if let period = content.period, !period.isFinite || period < Limits.periods.lowerBound {
      throw RetroBarError(
        "its period must be \(Limits.periods.lowerBound) seconds or more, or nil, not \(period.plain)")
    }
    if !keyedContent.isEmpty { try validateContent() }
  }

  /// Validates the content, at every stop of each keyed property if it has any.
  func validateContent() throws {
    try keyedContent.check()
    if keyedContent.isEmpty { try (content as? any LayerKind)?.validate() }
    for sample in keyedContent.samples(of: content) {
      try reportingErrors(in: sample.title) { try (sample.owner as? any LayerKind)?.validate() }
    }
  }

  func checkClipping(depth: Int) throws {
    guard isClipped || depth == 1 else {
      throw RetroBarError("'clipped' is only for a top-level layer; move this one out, and pin it to its place")
    }
  }

  /// The shadow at each stop, whether it is keyed as a whole or property by property.
  var shadowSamples: [Shadow] {
    let whole: [Shadow] = keyedProperties["shadow"]?.stops.compactMap { $0 as? Shadow } ?? []
    return whole + (shadow.map { $0.keyedProperties.samples(of: $0).map(\.owner) } ?? [])
  }
}

extension LayerKind {
  fileprivate func checkProperties() throws { try Self.properties.check(self) }
}
