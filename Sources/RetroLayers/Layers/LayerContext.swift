/// Everything that a layer may base its drawing on.
///
/// Lengths are points in a bar that fills to the right, whatever its ``direction``. Positions count from the bar's top
/// left corner, not from the layer's.
public struct LayerContext: Sendable {
  /// The place that layout gave this layer.
  public internal(set) var frame: Rect
  /// The whole bar.
  public var bounds: Rect { bar.bounds }
  /// The area that the fill covers at value 1.
  public var track: Rect { bar.track }
  /// The area that the fill covers now. In indeterminate mode it is the visible part of the marquee.
  public internal(set) var fill: Rect
  /// The value, from 0 to 1: the layer's own if it has one, or else the bar's, which in indeterminate mode is 0.
  public internal(set) var value: Double
  /// The time in seconds.
  public let time: Double
  /// The pixels in a point.
  public var scale: Double { bar.grid.scale }
  /// The bar's corner radius, at most half its shorter side.
  public var cornerRadius: Double { bar.cornerRadius }
  /// The bar's border width, half of which lies inside it.
  public var borderWidth: Double { bar.borderWidth }
  /// The bar's fill colour.
  public var progressColor: Color { colors.progress }
  /// The bar's track colour.
  public var trackColor: Color { colors.track }
  /// The bar's border colours, from top to bottom.
  public var borderColors: [Color] { bar.borderColors }
  /// The way in which the finished drawing will be turned.
  public var direction: Direction { bar.placement.direction }
  /// Whether the layer shows activity instead of a value.
  public internal(set) var isIndeterminate: Bool
  let bar: Bar
  /// Whether the outline will cut the layer, so that it may run on under it.
  var bleeds: Bool = true

  init(_ bar: Bar, value: Double, time: Double, isIndeterminate: Bool) {
    (self.bar, self.value, self.time, self.isIndeterminate) = (bar, value, time, isIndeterminate)
    (frame, fill) = (bar.bounds, isIndeterminate ? bar.marquee(at: time) : bar.fill(at: value))
  }

  var grid: PixelGrid { bar.grid }
  var colors: BarColors { bar.colors }

  /// The upper half of the fill, which the glare and the shimmer share.
  var strip: Rect { Rect(x: fill.x + 1.5, y: frame.y, width: fill.width - 3, height: frame.height / 2) }

  func value(named name: String) throws -> Double {
    guard let value = bar.namedValues[name] else { throw RetroBarError.unknownValue(name, among: bar.namedValues.keys) }
    return value
  }

  var bleedingFrame: Shape {
    .rectangle(frame == bar.picture ? bleeding(widenedByLean(frame)) : bleeding(frame))
  }

  /// The rectangle that covers `rect` when one of the two leans with the bar.
  func widenedByLean(_ rect: Rect) -> Rect {
    let reach = abs(bar.placement.slope) * rect.height / 2
    return reach == 0 ? rect : rect.inset(by: Insets(top: 0, right: -reach, bottom: 0, left: -reach))
  }

  /// The rectangle, overshooting where it meets the bar's edge. The outline then softens that edge once, not twice.
  func bleeding(_ rect: Rect) -> Rect {
    guard bleeds, !rect.isEmpty else { return rect }
    let reach = bar.overshoot
    return Rect(
      left: rect.x == 0 ? -reach : rect.x, top: rect.y == 0 ? -reach : rect.y,
      right: rect.maxX + (rect.maxX == bounds.maxX ? reach : 0),
      bottom: rect.maxY + (rect.maxY == bounds.maxY ? reach : 0))
  }

  /// A rounded mask that likewise leaves to the outline the edges that it shares with it. A narrow one is a lens.
  func mask(_ rect: Rect, cornerRadius wanted: Double) -> Drawing {
    let radius = wanted.clamped(to: 0...rect.height / 2)
    guard bleeds, !rect.isEmpty, rect.y == 0, abs(rect.maxY - bounds.maxY) < 1e-9 else {
      return .fill(.lens(rect, cornerRadius: radius), with: Color.black)
    }
    let reach = radius <= cornerRadius + 1e-9 ? radius + bar.overshoot : 0
    let long = Rect(
      left: rect.x - (rect.x == 0 ? reach : 0), top: 0,
      right: rect.maxX + (abs(rect.maxX - bounds.maxX) < 1e-9 ? reach : 0), bottom: rect.maxY)
    let shape = Drawing.fill(.lens(long, cornerRadius: radius), with: Color.black)
    guard bar.hasSoftSides else { return shape }
    let straight = Rect(
      left: long.x + radius, top: -bar.overshoot, right: long.maxX - radius, bottom: long.maxY + bar.overshoot)
    return .group([radius > 0 ? shape : .empty, .fill(.rectangle(straight), with: Color.black)])
  }
}
