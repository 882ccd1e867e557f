import RetroPlatform

/// What a scene's keys make of its bar: its shape, its track, where the fill ends, and its place in the picture.
package struct ResolvedBar: Equatable, Sendable {
  let bounds: Rect
  /// The whole picture, as the rightward bar sees it.
  let picture: Rect
  package let track: Rect
  let cornerRadius: Double
  let borderWidth: Double
  let borderColors: [Color]
  let backgroundColor: Color
  let range: ClosedRange<Double>?
  let isIndeterminate: Bool
  /// The folded names of the scene's values, sorted.
  let valueNames: [String]
  let valueRules: [ValueRule]
  let placement: BarPlacement
  let grid: PixelGrid
  /// Whether the long sides lie within pixels, not between them.
  let hasAntialiasedSides: Bool
  let minimumFill: Double
  let marqueeWidth: Double
  private let marqueePeriod: Double
  let isExact: Bool
  /// The part of the border that shows.
  private let border: Double

  package init(_ scene: Scene) throws {
    grid = PixelGrid(scale: scene.scale, snaps: scene.snapsToPixels)
    // A bar that snaps fills its whole pixels, so that mirroring keeps it on them.
    let page = grid.snap(Rect(x: 0, y: 0, width: scene.size.width, height: scene.size.height))
    let room = grid.snap(page.inset(by: scene.margin))
    guard room.width > 0, room.height > 0 else {
      throw RetroBarError(
        "margin: it leaves no bar in a picture of \(page.width.brief) × \(page.height.brief); lower it, or raise the size"
      )
    }
    let length: Double = scene.direction.isVertical ? room.height : room.width
    let thickness: Double = scene.direction.isVertical ? room.width : room.height
    let slope = -tan(scene.skew * .pi / 180)
    bounds = Rect(
      x: 0, y: 0, width: slope == 0 ? length : grid.snap(length - abs(slope) * thickness, .down), height: thickness)
    guard bounds.width > 0 else {
      throw RetroBarError(
        "skew: \(scene.skew.brief)° leaves no bar in a length of \(length.brief); lower it, or make the bar longer")
    }
    var placement = BarPlacement(scene.direction)
    placement.room = Size(width: room.width, height: room.height)
    placement.offset = Point(x: room.x, y: room.y)
    placement.slope = slope
    placement.pivot = slope < 0 ? thickness : 0
    self.placement = placement
    let around = BarPlacement(scene.direction).unapply(
      to:
        Rect(x: -room.center.x, y: -room.center.y, width: page.width, height: page.height))
    picture = Rect(
      x: around.x + bounds.center.x - slope * around.center.y, y: around.y + bounds.center.y, width: around.width,
      height: around.height)
    let side: Double = scene.direction.isVertical ? room.x : room.y
    hasAntialiasedSides = !grid.isBetweenPixels(side) || !grid.isBetweenPixels(side + thickness)

    let shortSide = min(bounds.width, bounds.height)
    cornerRadius = (scene.cornerRadius ?? .infinity).clamped(to: 0...shortSide / 2)
    border = grid.snap(thickness: scene.borderWidth / 2)
    // On a thin bar the inset gives way, or no track would be left.
    track = bounds.inset(
      by: border + min(grid.snap(scene.trackInset), grid.snap(max(0, shortSide - 2 * border) / 3, .down)))
    borderWidth = scene.borderWidth
    borderColors = scene.borderColors
    backgroundColor = scene.backgroundColor
    range = scene.range
    isIndeterminate = scene.isIndeterminate
    valueRules = try scene.valueRules.get()
    valueNames = valueRules.names
    minimumFill = scene.minimumFill
    isExact = scene.hasExactFill
    marqueeWidth = scene.marqueeWidth
    marqueePeriod = scene.marqueePeriod
  }

  var outline: Shape { .rectangle(bounds, cornerRadius: cornerRadius) }

  /// How far past the outline a layer must reach to cover every pixel that it touches.
  var overshoot: Double { grid.pixel * (1 + abs(placement.slope)) }

  /// Where a rectangle of the bar lies in the picture, after the bar's direction, margin and skew.
  package func inPicture(_ rect: Rect) -> Rect { placement.apply(to: rect) }

  package func fill(at value: Double) -> Rect {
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

  /// The marquee never stands still.
  func marqueeDependence(at time: Double) -> Dependence {
    Dependence(inputs: .time, stillUntil: time, period: marqueePeriod)
  }

  /// The shares of a line between which the marquee lies on its way through.
  func marqueeRange(at time: Double) -> Range<Double> {
    let head: Double = (marqueeWidth + (1 + marqueeWidth) * lap(at: time)).wrapped(by: 1 + marqueeWidth)
    return min(max(head - marqueeWidth, 0), 1)..<min(head, 1)
  }

  func marquee(at time: Double) -> Rect {
    let length = marqueeWidth * track.width
    // At time 0 the marquee has just come wholly into view, so a still is never blank.
    let lap = track.width + length
    let head = lap > 0 ? (length + lap * time.phase(in: marqueePeriod) / marqueePeriod).wrapped(by: lap) : 0
    let tail = grid.snap(max(0, head - length))
    return Rect(
      x: track.x + tail, y: track.y, width: max(0, min(grid.snap(head), track.width) - tail), height: track.height)
  }
}
