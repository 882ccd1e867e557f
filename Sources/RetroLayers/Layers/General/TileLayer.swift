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
  /// Exactly this many tiles span the frame, whatever their ``width`` and ``aspect``, with no gap after the last.
  public var count: Int?

  public static let kind: String = "tile"
  public static let summary: String = "Colours that repeat along the bar and can move: stripes, ripples or blocks."
  public static var properties: [Property<Self>] {
    [
      Property("colors", \.colors, "The colours across one tile."),
      Property("locations", \.locations, in: 0...1, "Where each colour lies, rising from 0 to 1. Default: evenly."),
      Property("width", \.width, in: Limits.lengths, "A tile's width in points."),
      Property("aspect", \.aspect, in: 0...1000, "More width, as a multiple of the layer's height."),
      Property("gap", \.gap, in: Limits.lengths, "The clear space after each tile, in points."),
      Property("slant", \.slant, in: Limits.leans, "How far the tiles lean, in degrees clockwise from upright."),
      Property(
        "period", \.period, codec: Codec.number(in: Limits.periods).optional,
        "The seconds in which the pattern moves on by one tile. Default: it stands still."
      ).fixed,
      Property("movesBackwards", \.movesBackwards, "Move against the bar's direction."),
      Property("advancesInBlocks", \.advancesInBlocks, "Draw only the tiles that the fill has reached, each whole."),
      Property(
        "count", \.count, codec: Codec.integer(in: 1...Limits.pieces).optional,
        "Exactly this many tiles span the frame."),
    ]
  }

  public init() {}

  public func validate() throws {
    try Gradient.validateStops(count: colors.count, locations: locations)
    guard width > 0 || aspect > 0 || count != nil else {
      throw RetroBarError("a tile needs a width, an aspect or a count above 0")
    }
  }

  public func drawing(in context: LayerContext) throws -> Drawing {
    try checkProperties(unlessDoneFor: context)
    try Gradient.validateStops(count: colors.count, locations: locations)
    let frame = context.frame
    guard frame.width > abs(overhang(in: frame)), !frame.isEmpty else { return .empty }
    let (block, pitch) = measures(in: context)
    if let count, context.grid.snaps, slant == 0, period == nil {
      return snappedBlocks(count, gap: pitch - block, in: context)
    }
    let drift = period.map { context.time.phase(in: $0) / $0 * pitch * (movesBackwards ? -1 : 1) } ?? 0
    let shift = context.grid.snap(drift, .down)

    var colors = colors.map { $0.resolved(in: context) }
    if colors.count == 1 { colors += colors }
    var locations =
      locations.count == colors.count ? locations : colors.indices.map { Double($0) / Double(colors.count - 1) }
    if pitch > block {
      colors += [colors[colors.count - 1], .clear]
      locations = (locations + [1, 1]).map { $0 * (block / pitch) }
    }
    let across = Point(unitAt: -slant)
    let start = Point(x: frame.x + shift + max(overhang(in: frame), 0), y: frame.y)
    let end = Point(x: start.x + pitch * across.x * across.x, y: start.y + pitch * across.x * across.y)
    let paint = Paint.gradient(colors, locations: locations, from: start, to: end, repeats: true)
    if let count, overhang(in: frame) != 0 {
      let (left, right) = litSpan(of: count, from: start.x, block: block, pitch: pitch, in: context)
      let corners = [
        Point(x: left, y: frame.y), Point(x: right, y: frame.y), Point(x: right - overhang(in: frame), y: frame.maxY),
        Point(x: left - overhang(in: frame), y: frame.maxY),
      ]
      return Drawing.fill(context.bleedingFrame, with: paint).clipped(to: .polygon(corners))
    }
    return .fill(
      advancesInBlocks
        ? .rectangle(context.bleeding(reachedBlocks(block: block, pitch: pitch, in: context))) : context.bleedingFrame,
      with: paint)
  }

  /// How far right of its foot the top of a counted block lies. The blocks leave that much room, so that all are whole.
  private func overhang(in frame: Rect) -> Double {
    guard count != nil, slant != 0, period == nil else { return 0 }
    let lean = Point(bearing: slant)
    return -lean.x / lean.y * frame.height
  }

  private func measures(in context: LayerContext) -> (block: Double, pitch: Double) {
    let (frame, space) = (context.frame, context.grid.snap(thickness: gap))
    // Any finer tile blends to the same even colour.
    let finest = 1e-4 / context.scale
    guard let count = count.map(Double.init) else {
      let block = context.grid.snap(thickness: max(width + aspect * frame.height, finest))
      return (block, block + space)
    }
    // The gaps give way before a block gets thinner than a pixel.
    let length = frame.width - abs(overhang(in: frame))
    let fitting = min(
      space, context.grid.snap(max(length - count * context.grid.pixel, 0) / max(count - 1, 1) + 1e-9, .down))
    let pitch = max((length + fitting) / count, finest)
    return (pitch - fitting, pitch)
  }

  /// Which of a count of blocks are lit.
  private func litBlocks(of count: Int, pitch: Double, in context: LayerContext) -> Range<Int> {
    guard advancesInBlocks else { return 0..<count }
    guard context.isIndeterminate else {
      let whole = Int(context.value * Double(count) * (1 + 1e-7))
      return 0..<(context.value == 1 ? count : context.value == 0 ? 0 : max(min(whole, count - 1), 1))
    }
    func block(after x: Double) -> Int {
      Int(((x - context.frame.x) / pitch - 1e-9).rounded(.up).clamped(to: 0...Double(count)))
    }
    return block(after: context.fill.x)..<block(after: context.fill.maxX)
  }

  /// From the middle of one gap to the middle of another, so that no block's edge is softened twice.
  private func litSpan(of count: Int, from start: Double, block: Double, pitch: Double, in context: LayerContext) -> (
    left: Double, right: Double
  ) {
    let (lit, half) = (litBlocks(of: count, pitch: pitch, in: context), (pitch - block) / 2)
    return (start + Double(lit.lowerBound) * pitch - half, start + Double(lit.upperBound) * pitch - half)
  }

  /// On whole pixels a count cannot be one repeating pattern, since its blocks differ by a pixel.
  private func snappedBlocks(_ count: Int, gap: Double, in context: LayerContext) -> Drawing {
    let (frame, colors) = (context.frame, colors.map { $0.resolved(in: context) })
    let pitch = (frame.width + gap) / Double(count)
    let lit = litBlocks(of: count, pitch: pitch, in: context)
    func edge(_ index: Int) -> Double { context.grid.snap(frame.x + pitch * Double(index) + 1e-9) }
    return .group(
      (0..<count).map { index in
        guard lit.contains(index) else { return .empty }
        let block = Rect(left: edge(index), top: frame.y, right: edge(index + 1) - gap, bottom: frame.maxY)
        return .fill(
          .rectangle(block),
          with: .gradient(colors, locations: locations, from: Point(x: block.x, y: 0), to: Point(x: block.maxX, y: 0)))
      })
  }

  private func reachedBlocks(block: Double, pitch: Double, in context: LayerContext) -> Rect {
    let (frame, fill) = (context.frame, context.fill)
    if let count {
      let (left, right) = litSpan(of: count, from: frame.x, block: block, pitch: pitch, in: context)
      return Rect(left: left, top: frame.y, right: right, bottom: frame.maxY).intersection(frame)
    }
    guard !fill.isEmpty else { return fill }
    func boundary(after x: Double) -> Double {
      (frame.x + ((x - frame.x) / pitch - 1e-9).rounded(.up) * pitch).clamped(to: frame.x...frame.maxX)
    }
    // The blocks that start the track must span the minimum fill themselves, without their inset or their last gap.
    let startsTrack = (0..<pitch).contains(frame.x - fill.x)
    let minimum = context.isIndeterminate ? 0 : context.bar.minimumFill
    let least = startsTrack && minimum > 0 ? frame.x + minimum + context.grid.snap(thickness: gap) : fill.maxX
    // A leaning cut along the very edge of the next block would let some of it through.
    let early = context.bar.placement.slope == 0 ? 0 : (pitch - block) / 2
    var right = boundary(after: max(fill.maxX, least))
    if context.bar.isExact, !context.isIndeterminate {
      // As with a count, one block shows above 0 and the last waits for 1.
      let last = frame.x + (frame.width / pitch - 1e-9).rounded(.down) * pitch
      if context.value < 1, (0..<pitch).contains(context.track.maxX - frame.maxX) { right = min(right, last) }
      if startsTrack { right = max(right, boundary(after: frame.x + pitch)) }
    }
    return Rect(
      left: max(boundary(after: fill.x) - early, frame.x), top: frame.y,
      right: right < frame.maxX ? right - early : right, bottom: frame.maxY)
  }
}
