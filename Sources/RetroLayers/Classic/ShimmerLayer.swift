/// A band of light that sweeps along the fill over its own glow, and then pauses.
public struct ShimmerLayer: LayerKind, ModifiableLayer {
  /// The seconds that one pass takes.
  public var sweep: Double
  /// The seconds between passes.
  public var pause: Double
  /// The colour at the band's peak.
  public var color: LayerColor
  /// The σ of the glow in points, or 0 for none.
  public var glow: Double
  /// The band's width, as a fraction of the length that it crosses.
  public var bandWidth: Double
  /// Whether the band crosses the layer's frame instead of the upper half of the fill.
  public var coversFrame: Bool

  public static let kind: String = "shimmer"
  public static let summary: String = "A band of light that sweeps along the fill and then pauses."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property("sweep", \.sweep, in: Limits.periods, "The seconds that one pass takes.").fixed,
    Property("pause", \.pause, in: Limits.durations, "The seconds between passes.").fixed,
    Property("color", \.color, "The colour at the band's peak."),
    Property("glow", \.glow, in: Limits.lengths, "The σ of the glow in points, or 0 for none."),
    Property("bandWidth", \.bandWidth, in: 0.001...10, "The band's width, as a fraction of the length it crosses."),
    Property("coversFrame", \.coversFrame, "Cross the layer's frame instead of the upper half of the fill."),
  ]

  public init() {
    self.init(sweep: 1.5)
  }

  /// Creates a shimmer with these keys.
  public init(
    sweep: Double = 1.5, pause: Double = 3, color: LayerColor = .fixed(Color.white.withOpacity(0.7)), glow: Double = 5,
    bandWidth: Double = 1, coversFrame: Bool = false
  ) {
    self.sweep = sweep
    self.pause = pause
    self.color = color
    self.glow = glow
    self.bandWidth = bandWidth
    self.coversFrame = coversFrame
  }

  public var period: Double? { sweep + pause }

  public func nextChange(after time: Double) -> Double? {
    let phase = time.phase(in: sweep + pause)
    return phase < sweep ? time : time + sweep + pause - phase
  }

  public func drawing(in context: LayerContext) -> Drawing {
    let strip = strip(in: context)
    guard !strip.isEmpty else { return .empty }
    let phase = context.time.phase(in: sweep + pause)
    guard phase > 0, phase < sweep else { return .empty }
    let width = strip.width * bandWidth
    let tail = strip.x - width + (strip.width + width) * phase / sweep
    let peak = color.resolved(in: context)
    let band = Drawing.fill(shape(in: context), with: Self.band(of: peak, from: tail, width: width))
    guard glow != 0 else { return band }
    return .group([
      .shadow(of: band, color: Color(red: peak.red, green: peak.green, blue: peak.blue), blur: glow), band,
    ])
  }

  /// The area that the band crosses.
  func shape(in context: LayerContext) -> Shape {
    .rectangle(strip(in: context), cornerRadius: coversFrame ? 0 : context.cornerRadius / 2)
  }

  static func band(of peak: Color, from tail: Double, width: Double) -> Paint {
    .gradient([.clear, peak, .clear], from: Point(x: tail, y: 0), to: Point(x: tail + width, y: 0))
  }

  private func strip(in context: LayerContext) -> Rect { coversFrame ? context.frame : context.upperFill }
}
