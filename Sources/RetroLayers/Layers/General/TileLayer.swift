/// A run of colours that repeats along the bar and can move with time: stripes, ripples or blocks.
public struct TileLayer: LayerKind {
  /// The colours across one tile.
  public var colors: [LayerColor] = [.progress]
  /// Where each colour lies in the tile, rising from 0 to 1. When empty, they are evenly spaced.
  public var locations: [Double] = []
  /// A tile's width in points.
  public var width: Double = 8
  /// More width, as a multiple of the layer's height, so that tiles keep their shape in a thicker bar.
  public var aspect: Double = 0
  /// The clear space after each tile, in points.
  public var gap: Double = 0
  /// How far the tiles lean, in degrees clockwise from upright.
  public var slant: Double = 0
  /// The seconds in which the pattern moves on by one tile, or nil to stand still.
  public var period: Double?
  /// Whether the pattern moves against the bar's direction.
  public var movesBackwards: Bool = false
  /// Whether only the tiles that the fill has reached are drawn, each whole.
  public var advancesInBlocks: Bool = false

  public static let kind: String = "tile"
  public static let summary: String = "Colours that repeat along the bar and can move: stripes, ripples or blocks."
  public static var properties: [Property<Self>] {
    [
      Property("colors", \.colors, "The colours across one tile."),
      Property("locations", \.locations, in: 0...1, "Where each colour lies, rising from 0 to 1. Default: evenly."),
      Property("width", \.width, in: Limits.lengths, "A tile's width in points."),
      Property("aspect", \.aspect, in: 0...1000, "More width, as a multiple of the layer's height."),
      Property("gap", \.gap, in: Limits.lengths, "The clear space after each tile, in points."),
      Property("slant", \.slant, in: -85...85, "How far the tiles lean, in degrees clockwise from upright."),
      Property(
        "period", \.period, codec: Codec.number(in: Limits.periods).optional,
        "The seconds in which the pattern moves on by one tile. Default: it stands still."),
      Property("movesBackwards", \.movesBackwards, "Move against the bar's direction."),
      Property("advancesInBlocks", \.advancesInBlocks, "Draw only the tiles that the fill has reached, each whole."),
    ]
  }

  public init() {}

  public func validate() throws {
    try LinearGradient.validateStops(count: colors.count, locations: locations)
    guard width > 0 || aspect > 0 else { throw RetroBarError("a tile needs a width or an aspect above 0") }
    try period?.checked(in: Limits.periods, as: "the period")
  }

  public func drawing(in context: LayerContext) throws -> Drawing {
    try validate()
    let frame = context.frame
    guard !frame.isEmpty else { return .empty }
    // Any finer tile blends to the same even colour.
    let block = context.snapped(max(width + aspect * frame.height, 1e-4 / context.scale))
    let pitch = block + context.snapped(gap)
    var shift = period.map { context.time.phase(in: $0) / $0 * pitch * (movesBackwards ? -1 : 1) } ?? 0
    if context.snapsToPixels { shift = (shift * context.scale).rounded(.down) / context.scale }

    var colors = colors.map { $0.resolved(in: context) }
    if colors.count == 1 { colors += colors }
    var locations =
      locations.count == colors.count ? locations : colors.indices.map { Double($0) / Double(colors.count - 1) }
    if pitch > block {
      colors += [colors[colors.count - 1], .clear]
      locations = (locations + [1, 1]).map { $0 * (block / pitch) }
    }
    let across = Point(unitAt: -slant)
    let start = Point(x: frame.x + shift, y: frame.y)
    let end = Point(x: start.x + pitch * across.x * across.x, y: start.y + pitch * across.x * across.y)
    return .fill(
      advancesInBlocks ? .rectangle(reachedBlocks(pitch: pitch, in: context)) : context.bleedingFrame,
      with: .gradient(colors, locations: locations, from: start, to: end, repeats: true))
  }

  private func reachedBlocks(pitch: Double, in context: LayerContext) -> Rect {
    let (frame, fill) = (context.frame, context.fill)
    guard !fill.isEmpty else { return fill }
    func boundary(after x: Double) -> Double {
      (frame.x + ((x - frame.x) / pitch - 1e-9).rounded(.up) * pitch).clamped(to: frame.x...frame.maxX)
    }
    // The blocks that start the track must span the minimum fill themselves, without their inset or their last gap.
    let startsTrack = (0..<pitch).contains(frame.x - fill.x)
    let least =
      startsTrack && context.minimumFill > 0 ? frame.x + context.minimumFill + context.snapped(gap) : fill.maxX
    return Rect(
      left: boundary(after: fill.x), top: frame.y, right: boundary(after: max(fill.maxX, least)), bottom: frame.maxY)
  }
}
