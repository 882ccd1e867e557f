import RetroPlatform

/// What a scene's keys make of its bar: its shape, its track, where the fill ends, and its place in the picture.
final class Bar: Sendable {
  let bounds: Rect
  /// The whole picture, as the rightward bar sees it.
  let picture: Rect
  let track: Rect
  let cornerRadius: Double
  let borderWidth: Double
  let borderColors: [Color]
  let range: ClosedRange<Double>?
  let placement: Placement
  let grid: PixelGrid
  /// Whether the long sides lie within pixels, not between them.
  let hasSoftSides: Bool
  let minimumFill: Double
  let marqueeWidth: Double
  private let marqueePeriod: Double
  let isExact: Bool
  /// The part of the border that shows.
  private let border: Double

  /// These two are of one moment.
  let colors: BarColors
  let namedValues: [String: Double]

  init(_ scene: Scene, colors: BarColors = BarColors(), namedValues: [String: Double] = [:]) throws {
    (self.colors, self.namedValues) = (colors, namedValues)
    let grid = PixelGrid(scale: scene.scale, snaps: scene.snapsToPixels)
    // A bar that snaps fills its whole pixels, so that mirroring keeps it on them.
    let page = grid.snap(Rect(x: 0, y: 0, width: scene.size.width, height: scene.size.height))
    let room = grid.snap(page.inset(by: scene.margin))
    guard !room.isEmpty else {
      throw RetroBarError(
        "margin: it leaves no bar in a picture of \(page.width.brief) × \(page.height.brief); lower it, or raise the size"
      )
    }
    let (length, thickness) = scene.direction.isVertical ? (room.height, room.width) : (room.width, room.height)
    let slope = -tan(scene.skew * .pi / 180)
    bounds = Rect(
      x: 0, y: 0, width: slope == 0 ? length : grid.snap(length - abs(slope) * thickness, .down), height: thickness)
    guard bounds.width > 0 else {
      throw RetroBarError(
        "skew: \(scene.skew.brief)° leaves no bar in a length of \(length.brief); lower it, or make the bar longer")
    }
    var placement = Placement(scene.direction)
    (placement.room, placement.offset) = (Size(width: room.width, height: room.height), Point(x: room.x, y: room.y))
    (placement.slope, placement.pivot) = (slope, slope < 0 ? thickness : 0)
    let around = Placement(scene.direction).unplace(
      Rect(x: -room.center.x, y: -room.center.y, width: page.width, height: page.height))
    picture = Rect(
      x: around.x + bounds.center.x - slope * around.center.y, y: around.y + bounds.center.y, width: around.width,
      height: around.height)
    hasSoftSides = !(scene.direction.isVertical ? [room.x, room.maxX] : [room.y, room.maxY]).allSatisfy(
      grid.isBetweenPixels)

    let shortSide = min(bounds.width, bounds.height)
    cornerRadius = (scene.cornerRadius ?? .infinity).clamped(to: 0...shortSide / 2)
    border = grid.snap(thickness: scene.borderWidth / 2)
    // On a thin bar the inset gives way, or no track would be left.
    track = bounds.inset(
      by: border + min(grid.snap(scene.trackInset), grid.snap(max(0, shortSide - 2 * border) / 3, .down)))
    (self.grid, self.placement, range) = (grid, placement, scene.range)
    (borderWidth, borderColors, minimumFill, isExact) = (
      scene.borderWidth, scene.borderColors, scene.minimumFill, scene.hasExactFill
    )
    (marqueeWidth, marqueePeriod) = (scene.marqueeWidth, scene.marqueePeriod)
  }

  /// Whether the two differ at most in where the fill ends, and in what labels count.
  func looks(like other: Bar) -> Bool {
    bounds == other.bounds && track == other.track && cornerRadius == other.cornerRadius
      && borderWidth == other.borderWidth
      && borderColors == other.borderColors && colors == other.colors && placement == other.placement
      && grid == other.grid
  }

  var outline: Shape { .rectangle(bounds, cornerRadius: cornerRadius) }

  /// How far past the outline a layer must reach to cover every pixel that it touches.
  var overshoot: Double { grid.pixel * (1 + abs(placement.slope)) }

  func fill(at value: Double) -> Rect {
    guard value < 1 else { return track }
    // The original's fill starts under the border, so a thick one hides small values.
    let length = isExact ? track.width * value : (track.width + 2 * border) * value - 2 * border
    return Rect(
      x: track.x, y: track.y, width: value > 0 ? shown(grid.snap(length), of: track.width) : 0, height: track.height)
  }

  /// The length that shows of a fill which is neither empty nor full.
  func shown(_ length: Double, of whole: Double) -> Double {
    let least = max(length, grid.snap(minimumFill, .up))
    return isExact ? min(max(least, grid.pixel), max(whole - grid.pixel, whole / 2)) : min(least, whole)
  }

  /// The share of its lap that the marquee has made.
  func lap(at time: Double) -> Double { time.phase(in: marqueePeriod) / marqueePeriod }

  func marquee(at time: Double) -> Rect {
    let length = marqueeWidth * track.width
    // At time 0 the marquee has just come wholly into view, so a still is never blank.
    let course = track.width + length
    let head = course > 0 ? (length + course * time.phase(in: marqueePeriod) / marqueePeriod).wrapped(by: course) : 0
    let tail = grid.snap(max(0, head - length))
    return Rect(
      x: track.x + tail, y: track.y, width: max(0, min(grid.snap(head), track.width) - tail), height: track.height)
  }
}
