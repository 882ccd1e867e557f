/// A ring or a disc that is filled up to the value. It is centred in the frame, and as wide as the
/// frame's shorter side.
///
/// As a mask, it reveals another layer like a cooldown timer.
public struct ArcLayer: LayerKind, ModifiableLayer {
  /// The angle at which the arc begins, in degrees clockwise from the top.
  public var start: Double
  /// The degrees that it covers at value 1. A negative span runs anticlockwise.
  public var span: Double
  /// Its thickness in points, inwards, or nil for a pie.
  public var thickness: Double?
  /// Whether its ends are round. They lie inside the value's angle.
  public var hasRoundCaps: Bool
  /// One colour, or several along the whole span.
  public var colors: [LayerColor]
  /// Where each colour lies, rising from 0 to 1. When empty, they are evenly spaced.
  public var locations: [Double]
  /// The number of equal segments that the arc is divided into.
  public var segments: Int
  /// The gap between segments, in degrees.
  public var gap: Double
  /// The colour of the unfilled part of the span. Both parts have one outline, so this colour leaves no fringe around
  /// the filled part.
  public var trackColor: LayerColor

  public static let kind: String = "arc"
  public static let summary: String = "The value's fraction of a ring or a pie."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property("start", \.start, "Where it begins, in degrees clockwise from the top."),
    Property("span", \.span, in: -360...360, "The degrees that it covers at value 1; negative runs anticlockwise."),
    Property("thickness", \.thickness, in: Limits.lengths, "In points, inwards; null for a pie."),
    Property("caps", \.hasRoundCaps, names: ["butt": false, "round": true], "The shape of its ends."),
    Property("colors", \.colors, "One colour, or several along the whole span."),
    Property("locations", \.locations, in: 0...1, "Where each colour lies, rising from 0 to 1. Default: evenly."),
    Property("segments", \.segments, in: 1...Limits.pieces, "The equal pieces that it is made of."),
    Property("gap", \.gap, in: 0...360, "The degrees between them."),
    Property("trackColor", \.trackColor, "The colour of the rest of its span."),
  ]

  public init() {
    self.init(start: 0)
  }

  /// Creates an arc with these keys.
  public init(
    start: Double = 0, span: Double = 360, thickness: Double? = 8, hasRoundCaps: Bool = false,
    colors: [LayerColor] = [.progress], locations: [Double] = [], segments: Int = 1, gap: Double = 0,
    trackColor: LayerColor = .clear
  ) {
    self.start = start
    self.span = span
    self.thickness = thickness
    self.hasRoundCaps = hasRoundCaps
    self.colors = colors
    self.locations = locations
    self.segments = segments
    self.gap = gap
    self.trackColor = trackColor
  }

  private var isFullCircle: Bool { abs(span) == 360 }
  /// The number of pieces to draw. Segments with no gap between them are drawn as one piece.
  private var pieceCount: Int { gap > 0 ? segments : 1 }
  /// The angle of one piece, in degrees. A full circle also has a gap between its last piece and its first.
  private var pieceSweep: Double {
    (abs(span) - gap * Double(isFullCircle && pieceCount > 1 ? pieceCount : pieceCount - 1)) / Double(pieceCount)
  }

  public func validate() throws {
    try Gradient.validateStops(count: colors.count, locations: locations)
    guard pieceSweep > 0 || span == 0 else {
      throw RetroBarError(
        "a gap of \(gap.brief)° leaves nothing of \(segments) segments in a span of \(span.brief)°; lower it")
    }
  }

  public func drawing(in context: LayerContext) throws -> Drawing {
    // A custom layer can call this method directly, in which case the properties have not been validated.
    try Double(segments).checked(in: 1...Double(Limits.pieces), as: "the number of segments")
    try Gradient.validateStops(count: colors.count, locations: locations)
    let radius = min(context.frame.width, context.frame.height) / 2
    guard radius > 0, pieceSweep > 0 else { return .empty }
    let depth = min(thickness ?? radius, radius)
    let whole = Arc(
      center: context.frame.center, radius: radius, thickness: depth, start: 0, sweep: 360,
      hasRoundCaps: hasRoundCaps && depth < radius)
    let length = pieceSweep * Double(pieceCount) * .pi / 180 * (radius - depth / 2)
    let lit = context.litRange(ofLength: length, isLoop: isFullCircle)
    let colors = colors.map { $0.resolved(in: context) }
    let paint = Paint.conicGradient(
      colors, locations: locations, center: whole.center, start: start, span: span, smoothsSeam: lit.upperBound >= 1)
    // A marquee that passes the start lights the first pieces on a second lap.
    let laps = context.isIndeterminate && isFullCircle && pieceCount > 1 ? 2 : 1
    let parts = (0..<pieceCount * laps).map { part(lit, ofPiece: $0) }
    let value = Drawing.group(parts.map { $0.map { .fill(arc(of: whole, $0), with: paint) } ?? .empty })
    let track = trackColor.resolved(in: context)
    guard track.alpha > 0, lit.upperBound - lit.lowerBound < 1 else { return value }
    let pieces = (0..<pieceCount).compactMap { part(0..<1, ofPiece: $0) }.map { arc(of: whole, $0) }
    let covers = parts.compactMap { $0.map { cover(of: whole, $0, beyond: 2 * context.grid.pixel) } }
    let room = Rect(around: [whole.center]).inset(by: -radius - 2 * context.grid.pixel)
    guard colors.allSatisfy({ $0.alpha == 1 }) else {
      let rest = Drawing.group(pieces.map { .fill($0, with: track) }).clipped(to: .rectangle(room, without: covers))
      let caps = whole.hasRoundCaps ? parts.compactMap { $0.map { arc(of: whole, $0) } } : []
      return .group([caps.isEmpty ? rest : rest.clipped(to: .rectangle(room, without: caps)), value])
    }
    // Both colours are painted past the arc and then masked together, so that the edge is antialiased only once.
    let layers = [.fill(.rectangle(room), with: track)] + covers.map { Drawing.fill($0, with: paint) }
    return Drawing.group(layers + [whole.hasRoundCaps ? value : .empty])
      .masked(by: .group(pieces.map { .fill($0, with: Color.black) }))
  }

  /// Returns the lit part of one piece, if any. `lit` is in fractions of the whole arc.
  private func part(_ lit: Range<Double>, ofPiece index: Int) -> Part? {
    guard pieceCount > 1 else {
      return Part(
        offset: lit.lowerBound * abs(span), sweep: (lit.upperBound - lit.lowerBound) * abs(span),
        startsPiece: !isFullCircle && lit.lowerBound == 0, endsPiece: !isFullCircle && lit.upperBound == 1)
    }
    let from = (lit.lowerBound * Double(pieceCount) - Double(index)).clamped(to: 0...1)
    let to = (lit.upperBound * Double(pieceCount) - Double(index)).clamped(to: 0...1)
    guard to - from >= 1e-6 else { return nil }
    let first = (isFullCircle ? gap / 2 : 0) + Double(index % pieceCount) * (pieceSweep + gap)
    return Part(
      offset: first + from * pieceSweep, sweep: (to - from) * pieceSweep, startsPiece: from == 0, endsPiece: to == 1)
  }

  private func arc(of whole: Arc, _ part: Part) -> Shape {
    var arc = whole
    arc.start = span < 0 ? start - part.offset - part.sweep : start + part.offset
    arc.sweep = part.sweep > 360 - 1e-9 ? 360 : part.sweep
    return Shape(outline: .arc(arc))
  }

  /// Returns a wider arc that extends past every edge which the part has in common with its piece. It stops short of
  /// the part's own caps.
  private func cover(of whole: Arc, _ part: Part, beyond margin: Double) -> Shape {
    var wide = whole
    wide.radius += margin
    wide.thickness = min(whole.thickness + 2 * margin, wide.radius)
    wide.hasRoundCaps = false
    let spare = min(pieceCount > 1 ? gap : 360, isFullCircle ? 360 : 360 - abs(span)) / 2
    let before = part.startsPiece ? spare : -whole.capAngle
    let after = part.endsPiece ? spare : -whole.capAngle
    let hasBody = part.sweep > 2 * whole.capAngle
    return arc(of: wide, Part(offset: part.offset - before, sweep: hasBody ? before + part.sweep + after : 0))
  }
}

/// A stretch of an arc, in degrees along its span.
private struct Part {
  let offset: Double
  let sweep: Double
  var startsPiece: Bool = false
  var endsPiece: Bool = false
}
