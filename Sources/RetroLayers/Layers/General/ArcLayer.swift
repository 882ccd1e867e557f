/// The value's share of a ring or a disc, centred in the frame and as wide as its shorter side.
///
/// Its track is another arc whose layer has the value 1. As a mask, it reveals any layer like a cooldown.
public struct ArcLayer: LayerKind {
  /// Where it begins, in degrees clockwise from the top.
  public var start: Double = 0
  /// The degrees that it covers at value 1. A negative span runs anticlockwise.
  public var span: Double = 360
  /// Its thickness in points, inwards, or nil for a pie.
  public var thickness: Double? = 8
  /// Whether its ends are round. They lie inside the value's angle.
  public var hasRoundCaps: Bool = false
  /// One colour, or several along the whole span.
  public var colors: [LayerColor] = [.progress]
  /// Where each colour lies, rising from 0 to 1. When empty, they are evenly spaced.
  public var locations: [Double] = []
  /// The equal pieces that it is made of.
  public var segments: Int = 1
  /// The degrees between them.
  public var gap: Double = 0

  public static let kind: String = "arc"
  public static let summary: String = "The value's share of a ring or a pie."
  public static var properties: [Property<Self>] {
    [
      Property("start", \.start, "Where it begins, in degrees clockwise from the top."),
      Property("span", \.span, in: -360...360, "The degrees that it covers at value 1; negative runs anticlockwise."),
      Property(
        "thickness", \.thickness, codec: Codec.number(in: Limits.lengths).optional,
        "In points, inwards; null for a pie."),
      Property("caps", \.hasRoundCaps, codec: .named(["butt": false, "round": true]), "The shape of its ends."),
      Property("colors", \.colors, "One colour, or several along the whole span."),
      Property("locations", \.locations, in: 0...1, "Where each colour lies, rising from 0 to 1. Default: evenly."),
      Property("segments", \.segments, in: 1...Limits.pieces, "The equal pieces that it is made of."),
      Property("gap", \.gap, in: 0...360, "The degrees between them."),
    ]
  }

  public init() {}

  private var isFullCircle: Bool { abs(span) == 360 }
  /// Pieces that touch are one.
  private var pieceCount: Int { gap > 0 ? segments : 1 }
  /// A full circle also has a gap between its last piece and its first.
  private var pieceSweep: Double {
    (abs(span) - gap * Double(isFullCircle && pieceCount > 1 ? pieceCount : pieceCount - 1)) / Double(pieceCount)
  }

  public func validate() throws {
    try checkRanges()
    guard pieceSweep > 0 || span == 0 else {
      throw RetroBarError(
        "a gap of \(gap.brief)° leaves nothing of \(segments) segments in a span of \(span.brief)°; lower it")
    }
  }

  private func checkRanges() throws {
    try Gradient.validateStops(count: colors.count, locations: locations)
    try start.checked(in: Limits.offsets, as: "the start")
    try span.checked(in: -360...360, as: "the span")
    try gap.checked(in: 0...360, as: "the gap")
    try thickness?.checked(in: Limits.lengths, as: "the thickness")
    try Double(segments).checked(in: 1...Double(Limits.pieces), as: "the number of segments is outside its limit: it")
  }

  public func drawing(in context: LayerContext) throws -> Drawing {
    try checkRanges()
    let radius = min(context.frame.width, context.frame.height) / 2
    guard radius > 0, pieceSweep > 0 else { return .empty }
    let depth = min(thickness ?? radius, radius)
    let whole = Arc(
      center: context.frame.center, radius: radius, thickness: depth, start: 0, sweep: 360,
      hasRoundCaps: hasRoundCaps && depth < radius)
    let lit = litShare(ofLength: pieceSweep * Double(pieceCount) * .pi / 180 * (radius - depth / 2), in: context)
    let basis = Basis(origin: whole.center, u: Point(bearing: start), v: Point(bearing: start + (span < 0 ? -90 : 90)))
    let paint = Paint.gradient(
      colors.map { $0.resolved(in: context) }, locations: locations,
      along: .turn(basis, share: abs(span) / 360, endsMeet: isFullCircle && lit.upperBound >= 1))
    let count = Double(pieceCount)
    guard pieceCount > 1 else {
      return fill(
        whole, from: lit.lowerBound * abs(span), through: (lit.upperBound - lit.lowerBound) * abs(span), with: paint)
    }
    // A marquee that passes the start lights the first pieces on a second lap.
    return .group(
      (0..<pieceCount * (context.isIndeterminate && isFullCircle ? 2 : 1)).map { index in
        let (from, to) = (
          (lit.lowerBound * count - Double(index)).clamped(to: 0...1),
          (lit.upperBound * count - Double(index)).clamped(to: 0...1)
        )
        let first = (isFullCircle ? gap / 2 : 0) + Double(index % pieceCount) * (pieceSweep + gap)
        return to - from < 1e-6
          ? .empty : fill(whole, from: first + from * pieceSweep, through: (to - from) * pieceSweep, with: paint)
      })
  }

  private func litShare(ofLength length: Double, in context: LayerContext) -> Range<Double> {
    guard context.isIndeterminate else {
      let value = context.value
      return 0..<(value > 0 && value < 1 && length > 0 ? context.bar.shown(value * length, of: length) / length : value)
    }
    let (width, lap) = (context.bar.marqueeWidth, context.bar.lap(at: context.time))
    if isFullCircle { return lap..<lap + width }
    let head = (width + (1 + width) * lap).wrapped(by: 1 + width)
    return min(max(head - width, 0), 1)..<min(head, 1)
  }

  private func fill(_ whole: Arc, from offset: Double, through sweep: Double, with paint: Paint) -> Drawing {
    var arc = whole
    (arc.start, arc.sweep) = (span < 0 ? start - offset - sweep : start + offset, sweep > 360 - 1e-9 ? 360 : sweep)
    return .fill(Shape(outline: .arc(arc)), with: paint)
  }
}
