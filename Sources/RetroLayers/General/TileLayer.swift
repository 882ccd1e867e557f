/// A run of colours that repeats along the bar and can move with time: stripes, ripples or blocks.
public struct TileLayer: LayerKind, ModifiableLayer {
  /// The colours across one tile.
  public var colors: [LayerColor]
  /// Where each colour lies in the tile, rising from 0 to 1. When empty, they are evenly spaced.
  public var locations: [Double]
  /// A tile's width in points.
  public var width: Double
  /// More width, as a multiple of the layer's height, so that tiles keep their shape in a thicker bar.
  public var aspect: Double
  /// The clear space after each tile, in points.
  public var gap: Double
  /// How far the tiles lean, in degrees clockwise from upright.
  public var slant: Double
  /// The seconds in which the pattern moves on by one tile, or nil to stand still.
  public var period: Double?
  /// Whether the pattern moves against the bar's direction.
  public var movesBackwards: Bool
  /// Whether only the tiles that the fill has reached are drawn, each whole.
  public var advancesInBlocks: Bool
  /// Exactly this many tiles span the frame, whatever their ``width`` and ``aspect``, with no gap after the last.
  public var count: Int?

  public static let kind: String = "tile"
  public static let summary: String = "Colours that repeat along the bar and can move: stripes, ripples or blocks."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property("colors", \.colors, "The colours across one tile."),
    Property("locations", \.locations, in: 0...1, "Where each colour lies, rising from 0 to 1. Default: evenly."),
    Property("width", \.width, in: Limits.lengths, "A tile's width in points."),
    Property("aspect", \.aspect, in: 0...1000, "More width, as a multiple of the layer's height."),
    Property("gap", \.gap, in: Limits.lengths, "The clear space after each tile, in points."),
    Property("slant", \.slant, in: Limits.skewAngles, "How far the tiles lean, in degrees clockwise from upright."),
    Property(
      "period", \.period, in: Limits.periods,
      "The seconds in which the pattern moves on by one tile. Default: it stands still."
    ).fixed,
    Property("movesBackwards", \.movesBackwards, "Move against the bar's direction."),
    Property("advancesInBlocks", \.advancesInBlocks, "Draw only the tiles that the fill has reached, each whole."),
    Property("count", \.count, in: 1...Limits.pieces, "Exactly this many tiles span the frame."),
  ]

  public init() {
    self.init(colors: [.progress])
  }

  /// Creates a run of tiles with these keys.
  public init(
    colors: [LayerColor] = [.progress], locations: [Double] = [], width: Double = 8, aspect: Double = 0,
    count: Int? = nil, gap: Double = 0, slant: Double = 0, period: Double? = nil, movesBackwards: Bool = false,
    advancesInBlocks: Bool = false
  ) {
    self.colors = colors
    self.locations = locations
    self.width = width
    self.aspect = aspect
    self.count = count
    self.gap = gap
    self.slant = slant
    self.period = period
    self.movesBackwards = movesBackwards
    self.advancesInBlocks = advancesInBlocks
  }

  public func validate() throws {
    try Gradient.validateStops(count: colors.count, locations: locations)
    guard width > 0 || aspect > 0 || count != nil else {
      throw RetroBarError("a tile needs a width, an aspect or a count above 0")
    }
  }

  public func drawing(in context: LayerContext) throws -> Drawing {
    // A custom layer can call this method directly, in which case the properties have not been validated.
    try Double(count ?? 1).checked(in: 1...Double(Limits.pieces), as: "the count")
    try gap.checked(in: Limits.lengths, as: "the gap")
    try (abs(width) + abs(aspect) + abs(slant)).checked(in: 0...1e9, as: "the size of a tile")
    try Gradient.validateStops(count: colors.count, locations: locations)
    guard let blocks = Blocks(of: self, in: context) else { return .empty }
    let colors: [Color] = colors.map { $0.resolved(in: context) }
    if let count, context.grid.snaps, slant == 0, period == nil {
      // Snapped blocks can differ in width by a pixel, so they are drawn one by one instead of as a repeating pattern.
      let lit: Range<Int> = blocks.lit(of: count)
      return .group(
        (0..<count).map { index in
          let block: Rect = blocks.snapped(index)
          let paint: Paint = .gradient(
            colors, locations: locations, from: Point(x: block.x, y: 0), to: Point(x: block.maxX, y: 0))
          return lit.contains(index) ? .fill(.rectangle(block), with: paint) : .empty
        })
    }
    let paint: Paint = pattern(of: colors, over: blocks, in: context)
    if blocks.overhang != 0 {
      return Drawing.fill(context.bleedingFrame, with: paint).clipped(to: blocks.leaningOutline)
    }
    return .fill(advancesInBlocks ? .rectangle(context.bleeding(blocks.litRect)) : context.bleedingFrame, with: paint)
  }

  /// One tile and its gap, repeating.
  private func pattern(of colors: [Color], over blocks: Blocks, in context: LayerContext) -> Paint {
    let count: Int = max(colors.count, 2)
    let gapStops: Int = blocks.pitch > blocks.length ? 2 : 0
    let stops: Range<Int> = 0..<count + gapStops
    let drift: Double = period.map { context.time.phase(in: $0) / $0 * blocks.pitch * (movesBackwards ? -1 : 1) } ?? 0
    let across: Point = Point(unitAt: -slant)
    let start: Point = Point(
      x: blocks.frame.x + context.grid.snap(drift, .down) + max(blocks.overhang, 0), y: blocks.frame.y)
    return .gradient(
      stops.map { $0 > count ? .clear : colors[min($0, colors.count - 1)] },
      locations: stops.map { stop in
        let place: Double =
          stop >= count ? 1 : locations.count == count ? locations[stop] : Double(stop) / Double(count - 1)
        return place * (blocks.length / blocks.pitch)
      },
      from: start, to: start + across * (blocks.pitch * across.x), repeats: true)
  }
}
