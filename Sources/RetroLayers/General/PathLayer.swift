import RetroPlatform

/// A shape that is filled and stroked. It mirrors and turns with the bar.
///
/// As a mask, it gives another layer a shape such as a heart or a flask.
public struct PathLayer: LayerKind, ModifiableLayer {
  /// The shape. If nil, the shape is the layer's rounded frame, which runs clockwise from the middle of the top edge
  /// and is stroked on the inside.
  public var data: PathData?
  /// The rectangle in path coordinates that is fitted to the frame, or nil for the shape's bounds.
  public var viewBox: Rect?
  /// How the view box is scaled to a frame of another shape.
  public var fit: ImageFit
  /// The colour of the fill.
  public var color: LayerColor
  /// Whether the fill uses the even-odd rule instead of the non-zero winding rule.
  public var isEvenOdd: Bool
  /// The colour of the stroke.
  public var strokeColor: LayerColor
  /// The width of the stroke in points, whatever the fit.
  public var strokeWidth: Double
  /// Whether the stroke's ends are round.
  public var hasRoundCaps: Bool
  /// Whether its corners are round.
  public var hasRoundJoins: Bool
  /// Whether the stroke covers only the fraction of the path's length given by the value, or by the marquee.
  public var traces: Bool

  public static let kind: String = "path"
  public static let summary: String = "A shape from SVG path data, or the layer's own outline: filled and stroked."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property("d", \.data, "SVG path data. Default: the layer's frame and cornerRadius, stroked inside."),
    Property(
      "viewBox", \.viewBox, codec: Codec.viewBox.optional,
      "[x, y, width, height]: what is fitted to the frame. Default: the path's bounds."),
    Property("fit", \.fit, "How the path is scaled to a frame of another shape."),
    Property("color", \.color, "The colour of the fill."),
    Property("evenOdd", \.isEvenOdd, "Fill by the even-odd rule, in place of the non-zero one."),
    Property("strokeColor", \.strokeColor, "The colour of the stroke."),
    Property("strokeWidth", \.strokeWidth, in: Limits.lengths, "The stroke's width in points, whatever the fit."),
    Property("caps", \.hasRoundCaps, names: ["butt": false, "round": true], "The shape of its ends."),
    Property("joins", \.hasRoundJoins, names: ["miter": false, "round": true], "The shape of its corners."),
    Property("traces", \.traces, "Stroke only the value's fraction of the length, or the marquee."),
  ]

  public init() {
    self.init(fit: .aspectFit)
  }

  /// Creates a path with these keys.
  public init(
    _ data: PathData? = nil, viewBox: Rect? = nil, fit: ImageFit = .aspectFit, color: LayerColor = .progress,
    isEvenOdd: Bool = false, strokeColor: LayerColor = .progress, strokeWidth: Double = 0, hasRoundCaps: Bool = false,
    hasRoundJoins: Bool = false, traces: Bool = false
  ) {
    self.data = data
    self.viewBox = viewBox
    self.fit = fit
    self.color = color
    self.isEvenOdd = isEvenOdd
    self.strokeColor = strokeColor
    self.strokeWidth = strokeWidth
    self.hasRoundCaps = hasRoundCaps
    self.hasRoundJoins = hasRoundJoins
    self.traces = traces
  }

  public func drawing(in context: LayerContext) -> Drawing {
    guard !context.frame.isEmpty else { return .empty }
    guard let data else { return outline(in: context) }
    var styledPath: StyledPath = data.styledPath
    styledPath.fit = Self.map(from: viewBox ?? data.bounds, to: context.frame, fit: fit)
    styledPath.isEvenOdd = isEvenOdd
    let drawing: Drawing = painted(
      Shape(styledPath), strokedAlong: styledPath, width: strokeWidth,
      length: data.roughLength * styledPath.fit.stretch,
      in: context)
    return fit == .aspectFill ? drawing.clipped(to: .rectangle(context.frame)) : drawing
  }

  private func outline(in context: LayerContext) -> Drawing {
    let outer: RoundedRect = RoundedRect(context.frame, clamping: context.frameRadius)
    let width: Double = min(strokeWidth, outer.rect.width / 2, outer.rect.height / 2)
    let middle: RoundedRect = RoundedRect(outer.rect.inset(by: width / 2), clamping: outer.radius - width / 2)
    // Under an opaque stroke, the fill stops at the stroke's centre, so that it cannot tint the antialiased outer edge.
    let filled: RoundedRect = !traces && strokeColor.resolved(in: context).alpha == 1 ? middle : outer
    let drawing: Drawing = painted(
      Shape(outline: .rounded(filled, hole: nil)), strokedAlong: StyledPath(middle.path), width: width,
      length: 2 * (middle.rect.width + middle.rect.height) - (8 - 2 * .pi) * middle.radius, in: context)
    let hasSharpStroke: Bool = outer.radius > 0 && middle.radius == 0
    return hasSharpStroke ? drawing.clipped(to: Shape(outline: .rounded(outer, hole: nil))) : drawing
  }

  private func painted(
    _ shape: Shape, strokedAlong path: StyledPath, width: Double, length: Double, in context: LayerContext
  )
    -> Drawing
  {
    let fill: Drawing = Drawing.fill(shape, with: color.resolved(in: context))
    guard width > 0 else { return fill }
    var line: StyledPath = path
    line.strokeStyle = StyledPath.StrokeStyle(width: width, hasRoundCaps: hasRoundCaps, hasRoundJoins: hasRoundJoins)
    if traces {
      let lit: Range<Double> = context.litRange(ofLength: length, isLoop: path.path.segments.last == .close)
      line.trace = lit.upperBound - lit.lowerBound < 1 ? lit : nil
    }
    return .group([fill, .fill(Shape(line), with: strokeColor.resolved(in: context))])
  }

  private static func map(from box: Rect, to frame: Rect, fit: ImageFit) -> AffineMatrix {
    // A horizontal or vertical line has no size along one axis, so that axis takes the scale of the other.
    let across: Double? = box.width > 1e-9 ? frame.width / box.width : nil
    let down: Double? = box.height > 1e-9 ? frame.height / box.height : nil
    var scale: Point = Point(x: across ?? down ?? 1, y: down ?? across ?? 1)
    if fit != .stretch {
      scale.x = fit == .aspectFit ? min(scale.x, scale.y) : max(scale.x, scale.y)
      scale.y = scale.x
    }
    return AffineMatrix(scale: scale, degrees: 0, about: box.center, move: frame.center - box.center)
  }
}

extension Layer {
  /// Whether the content draws the layer's rounded outline itself. Clipping it as well would antialias the edge twice.
  var drawsOwnCorners: Bool { (content as? PathLayer).map { $0.data == nil } == true && keyedContent["d"] == nil }
}

extension Codec<Rect> {
  fileprivate static var viewBox: Codec<Rect> {
    let places: ClosedRange<Double> = -Limits.pathCoordinate...Limits.pathCoordinate
    return rect(at: places, sized: 1e-6...Limits.pathCoordinate)
  }
}
