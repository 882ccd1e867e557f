/// Everything that a layer may base its drawing on.
///
/// Lengths are points in a bar that fills to the right, whatever its ``direction``. Positions count from the bar's top
/// left corner, not from the layer's.
public struct LayerContext: Sendable {
  /// The place that layout gave this layer.
  public internal(set) var frame: Rect
  /// The whole bar.
  public let bounds: Rect
  /// The area that the fill covers at value 1.
  public let track: Rect
  /// The area that the fill covers now. In indeterminate mode it is the visible part of the marquee.
  public let fill: Rect
  /// The value, from 0 to 1. In indeterminate mode it is 0.
  public let value: Double
  /// The time in seconds.
  public let time: Double
  /// The pixels in a point.
  public let scale: Double
  /// The bar's corner radius, at most half its shorter side.
  public let cornerRadius: Double
  /// The bar's border width, half of which lies inside it.
  public let borderWidth: Double
  /// The bar's fill colour.
  public let progressColor: Color
  /// The bar's track colour.
  public let trackColor: Color
  /// The bar's border colours, from top to bottom.
  public let borderColors: [Color]
  /// The way in which the finished drawing will be turned.
  public let direction: Direction
  /// Whether the bar shows activity instead of a value.
  public let isIndeterminate: Bool
  let snapsToPixels: Bool
  let minimumFill: Double

  init(_ scene: Scene, value: Double, time: Double) {
    let size = scene.drawnSize
    let (length, thickness) = scene.direction.isVertical ? (size.height, size.width) : (size.width, size.height)
    bounds = Rect(x: 0, y: 0, width: length, height: thickness)
    frame = bounds
    self.value = scene.isIndeterminate ? 0 : value
    self.time = time
    scale = scene.scale
    cornerRadius = (scene.cornerRadius ?? .infinity).clamped(to: 0...min(length, thickness) / 2)
    borderWidth = scene.borderWidth
    progressColor = scene.progressColor
    trackColor = scene.trackColor
    borderColors = scene.borderColors
    direction = scene.direction
    isIndeterminate = scene.isIndeterminate
    snapsToPixels = scene.snapsToPixels
    minimumFill = scene.isIndeterminate ? 0 : scene.minimumFill
    (track, fill) = scene.trackAndFill(in: bounds, value: value, time: time)
  }

  /// The frame, overshooting where it meets the bar's edge. The outline then softens that edge once, not twice.
  var bleedingFrame: Shape {
    let pixel = 1 / scale
    guard !frame.isEmpty else { return .rectangle(frame) }
    return .rectangle(
      Rect(
        left: frame.x == 0 ? -pixel : frame.x, top: frame.y == 0 ? -pixel : frame.y,
        right: frame.maxX + (frame.maxX == bounds.maxX ? pixel : 0),
        bottom: frame.maxY + (frame.maxY == bounds.maxY ? pixel : 0)))
  }

  /// The upper half of the fill, which the glare and the shimmer share.
  var strip: Rect { Rect(x: fill.x + 1.5, y: frame.y, width: fill.width - 3, height: frame.height / 2) }

  /// A length in whole pixels if the bar snaps to them. One that is not 0 keeps at least a pixel.
  func snapped(_ length: Double) -> Double {
    snapsToPixels && length > 0 ? max(1, (length * scale).rounded()) / scale : length
  }
}
