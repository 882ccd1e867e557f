import RetroPlatform

/// The bar's geometry and style, resolved from a scene: its outline, track, fill and placement in the picture.
/// Rectangles are in bar space.
package struct ResolvedBar: Equatable, Sendable {
  package let bounds: Rect
  /// The whole picture, including the margin, in bar space.
  let picture: Rect
  package let track: Rect
  let cornerRadius: Double
  let borderWidth: Double
  let borderColors: [Color]
  let backgroundColor: Color
  let range: ClosedRange<Double>?
  let isIndeterminate: Bool
  /// The normalised names of the scene's values, sorted.
  let valueNames: [String]
  let valueRules: [ValueRule]
  let placement: BarPlacement
  let grid: PixelGrid
  /// Whether either long side of the bar lies off the pixel boundaries.
  let hasAntialiasedSides: Bool
  let minimumFill: Double
  let marqueeWidth: Double
  let marqueePeriod: Double
  let isExact: Bool
  /// The visible width of the border, which is the half inside the outline.
  let border: Double

  package init(_ scene: Scene) throws {
    grid = PixelGrid(scale: scene.scale, snaps: scene.snapsToPixels)
    // When snapping, round the picture to whole pixels, so that a mirrored bar stays on the pixel grid.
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
    // The inset is limited on a thin bar, so that some track remains.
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

  /// How far past the outline a layer must extend to cover every pixel that the outline touches.
  var overshoot: Double { grid.pixel * (1 + abs(placement.slope)) }

  /// Maps a rectangle from bar space to the picture.
  package func inPicture(_ rect: Rect) -> Rect { placement.apply(to: rect) }

  package func fill(at value: Double) -> Rect {
    guard value < 1 else { return track }
    // As in the original iOS bar, an inexact fill starts under the border, so a thick border hides small values.
    let length = isExact ? track.width * value : (track.width + 2 * border) * value - 2 * border
    return Rect(
      x: track.x, y: track.y, width: value > 0 ? clampedFillLength(grid.snap(length), of: track.width) : 0,
      height: track.height)
  }

  /// Applies the minimum fill and the exact fill's one-pixel limits to the length of a fill that is
  /// neither empty nor full.
  func clampedFillLength(_ length: Double, of whole: Double) -> Double {
    let least = max(length, grid.snap(minimumFill, .up))
    return isExact ? min(max(least, grid.pixel), max(whole - grid.pixel, whole / 2)) : min(least, whole)
  }

  /// The fraction of its cycle that the marquee has completed.
  func lap(at time: Double) -> Double { time.phase(in: marqueePeriod) / marqueePeriod }

  /// The marquee's dependence on time: it changes continuously, and repeats with its period.
  func marqueeDependence(at time: Double) -> Dependence {
    Dependence(inputs: .time, constantUntil: time, period: marqueePeriod)
  }

  /// The part of an open line that the marquee covers, as fractions of the line's length.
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
