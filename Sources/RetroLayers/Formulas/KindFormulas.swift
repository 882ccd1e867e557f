/// What a kind of layer knows about its place, as formulas. Lengths are pixels in bar space.
struct ContentGeometry {
  let bar: BarFormulas
  let layer: Layer
  let frame: FormulaExtent
  let across: FormulaExtent
  let track: FormulaExtent
  let fill: FormulaExtent
  let progress: ProgressFormulas

  /// The ends of an extent, where the skew puts them.
  func marks(of extent: FormulaExtent) -> [Formula] {
    [extent.start, extent.end].map { $0 + bar.skew(at: across.middle) }
  }
}

/// A kind that knows where along the bar its detail lies. Other kinds are assumed to have some at their frame's ends
/// and in its middle.
protocol MarkedKind {
  func marks(in geometry: ContentGeometry) -> [Formula]
}

/// A kind whose content a player can assemble from simpler parts.
protocol SplittableKind {
  /// Returns the parts, bottom first, or nil if the content is best taken whole.
  func parts(in geometry: ContentGeometry) -> [ContentPart]?
}

/// A shape with an opacity, and perhaps a paint that slides behind it.
struct ContentPart {
  /// Draws some content's paint between two positions in bar space, in points.
  typealias Paint =
    @Sendable (any ProgressAnimatable, LayerContext, _ start: Double, _ length: Double) throws -> Drawing

  struct Slide {
    let span: FormulaExtent
    let beyond: RigSlideEnds
    let paint: Paint
  }

  let marks: [Formula]
  var opacity: Formula = 1
  var slide: Slide?
  /// Whether `opacity` stands for the content's keyed colour.
  var coversKeyedColor: Bool = false
  /// Draws the part. Under a slide it is white.
  let shape: @Sendable (any ProgressAnimatable, LayerContext) throws -> Drawing
}

/// A kind that looks the same all along its frame, apart from the ends.
protocol UniformKind: MarkedKind {}

extension UniformKind {
  func marks(in geometry: ContentGeometry) -> [Formula] { [geometry.frame.start, geometry.frame.end] }
}

extension BackgroundLayer: UniformKind {}
extension BevelLayer: UniformKind {}
extension BorderGradientLayer: UniformKind {}
extension GlareLayer: UniformKind {}
extension InnerShadowLayer: UniformKind {}
extension ProgressBackgroundLayer: UniformKind {}
extension ProgressMaskLayer: UniformKind {}

extension PathLayer: MarkedKind {
  func marks(in geometry: ContentGeometry) -> [Formula] {
    [geometry.frame.start, geometry.frame.end] + (data == nil || fit == .stretch ? [] : [geometry.frame.middle])
  }
}

extension LabelLayer: MarkedKind {
  func marks(in geometry: ContentGeometry) -> [Formula] {
    let frame: FormulaExtent = geometry.frame
    guard !geometry.bar.bar.placement.direction.isVertical, alignment != .center else { return [frame.middle] }
    return [(alignment == .left) != geometry.bar.isReversed ? frame.start : frame.end]
  }
}

extension ColorLayer: UniformKind, SplittableKind {
  /// A colour that only fades between its stops is one picture with an opacity.
  func parts(in geometry: ContentGeometry) -> [ContentPart]? {
    let keyed: KeyedProperties<any ProgressAnimatable> = geometry.layer.keyedContent
    let stops: [LayerColor] = keyed.stops(of: "color", else: color)
    let colors: [Color] = stops.compactMap { if case .fixed = $0.base { $0.resolved(among: BarColors()) } else { nil } }
    let hues: Set<Color> = Set(
      colors.filter { $0.alpha > 0 }.map { Color(red: $0.red, green: $0.green, blue: $0.blue) })
    guard stops.count > 1, colors.count == stops.count, hues.count == 1, let hue = hues.first else { return nil }
    let alpha: Formula = keyed.formula(of: "color", else: color, in: geometry.bar, own: geometry.progress.value) {
      $0.resolved(among: BarColors()).alpha
    }
    return [
      ContentPart(marks: geometry.marks(of: geometry.frame), opacity: alpha, coversKeyedColor: true) { _, context in
        .fill(context.bleedingFrame, with: hue)
      }
    ]
  }
}

extension GradientLayer: UniformKind, SplittableKind {
  func parts(in geometry: ContentGeometry) -> [ContentPart]? {
    guard isRadial || Point(unitAt: angle).x != 0 else { return nil }
    return [ContentPart(fillingFrameOf: geometry, span: geometry.frame, beyond: .pad)]
  }
}

extension ImageLayer: MarkedKind, SplittableKind {
  func marks(in geometry: ContentGeometry) -> [Formula] {
    let frame: FormulaExtent = geometry.frame
    guard let slice = slice ?? markedSlice else { return [frame.start, frame.middle, frame.end] }
    let isVertical: Bool = geometry.bar.bar.placement.direction.isVertical && !turns
    let caps: [Double] = (isVertical ? [slice.top, slice.bottom] : [slice.left, slice.right]).map {
      $0 * geometry.bar.scale / imageScale
    }
    let first: Int = geometry.bar.isReversed && !turns ? 1 : 0
    return [frame.start, frame.start.plus(caps[first]), frame.end.plus(-caps[1 - first]), frame.end]
  }

  func parts(in geometry: ContentGeometry) -> [ContentPart]? {
    guard slice == nil, markedSlice == nil, !scrollsAcross || period == nil, let (_, part) = try? sourceAndPart() else {
      return nil
    }
    guard repeats else {
      return fit == .stretch ? [ContentPart(fillingFrameOf: geometry, span: geometry.frame, beyond: .pad)] : nil
    }
    let bar: BarFormulas = geometry.bar
    let pitch: Double =
      Double(bar.bar.placement.direction.isVertical && !turns ? part.height : part.width) * bar.scale / imageScale
    // An image that does not turn with the bar repeats from the top left of its frame on screen.
    let anchor: Formula = bar.isReversed && !turns ? geometry.frame.end : geometry.frame.start
    let drift: Formula = period.map { bar.phase(in: $0).times(pitch / $0) } ?? 0
    let span: FormulaExtent = FormulaExtent(start: anchor.rounded + drift, length: Formula(pitch))
    return [ContentPart(fillingFrameOf: geometry, span: span, beyond: .repeat)]
  }
}

extension ShimmerLayer: SplittableKind {
  func parts(in geometry: ContentGeometry) -> [ContentPart]? {
    let margin: Double = 1.5 * geometry.bar.scale
    let strip: FormulaExtent =
      coversFrame
      ? geometry.frame
      : FormulaExtent(start: geometry.fill.start.plus(margin), length: geometry.fill.length.plus(-2 * margin))
    let phase: Formula = geometry.bar.phase(in: sweep + pause)
    let width: Formula = strip.length.times(bandWidth)
    let span: FormulaExtent = FormulaExtent(
      start: strip.start - width + (strip.length + width) * phase.times(1 / sweep), length: width)
    let opacity: Formula = strip.length.reaches() * phase.table([(5e-7, 0), (5e-7, 1), (sweep, 1), (sweep, 0)])
    let paint: ContentPart.Paint = { content, context, start, length in
      let peak: Color = (content as? ShimmerLayer ?? self).color.resolved(in: context)
      let tall: Rect = Rect(x: start, y: 0, width: length, height: context.bounds.height).inset(by: -1000.0 as Double)
      return .fill(.rectangle(tall), with: Self.band(of: peak, from: start, width: length))
    }
    let marks: [Formula] = geometry.marks(of: strip)
    let band: ContentPart = ContentPart(
      marks: marks, opacity: opacity, slide: .init(span: span, beyond: .clear, paint: paint)
    ) { _, context in
      .fill(shape(in: context), with: Color.white)
    }
    guard glow > 0 else { return [band] }
    // A blur adds its variance to the band's. The glow is taken as a band that is that much wider, with the same area.
    let spread: Double = 24 * glow * glow * geometry.bar.scale * geometry.bar.scale
    let widths: [(own: Double, blurred: Double)] = [0, 0.25, 0.5, 1, 1.5, 2.5, 4, 8, 32].map {
      ($0 * spread.squareRoot(), (($0 * $0 + 1) * spread).squareRoot())
    }
    let extra: Formula = width.table(widths.map { ($0.own, $0.blurred - $0.own) })
    let wider: FormulaExtent = FormulaExtent(start: span.start - extra.times(0.5), length: width + extra)
    let strength: Formula = opacity * width.table(widths.map { ($0.own, $0.own / $0.blurred) })
    let halo: ContentPart = ContentPart(
      marks: marks, opacity: strength, slide: .init(span: wider, beyond: .clear, paint: paint)
    ) { content, context in
      .shadow(of: try band.shape(content, context), color: .white, blur: glow)
    }
    return [halo, band]
  }
}

extension ContentPart {
  /// Creates a part for content that fills its frame with a paint, which it lays out from the frame's start.
  init(fillingFrameOf geometry: ContentGeometry, span: FormulaExtent, beyond: RigSlideEnds) {
    self.init(marks: geometry.marks(of: geometry.frame), slide: Slide(span: span, beyond: beyond, paint: Self.paint)) {
      _, context in Self.whiteColumns(of: context.bleeding(context.frame), in: context)
    }
  }

  /// A shape with the ends of `rect`. It is taller, because the paint already has the top and bottom edges.
  static func whiteColumns(of rect: Rect, in context: LayerContext) -> Drawing {
    let margin: Double = rect.isEmpty ? 0 : 2 * context.grid.pixel
    return .fill(
      .rectangle(rect.inset(by: Insets(top: -margin, right: 0, bottom: -margin, left: 0))), with: Color.white)
  }

  /// Draws content at time 0 in a frame with other ends, and carries its paint on past those ends.
  @Sendable static func paint(
    _ content: any ProgressAnimatable, in context: LayerContext, start: Double, length: Double
  ) throws -> Drawing {
    let moment: MomentContext = context.moment
    let frame: Rect = Rect(x: start, y: context.frame.y, width: length, height: context.frame.height)
    var moved: LayerContext = LayerContext(
      MomentContext(
        in: moment.sceneContext, value: moment.value, time: 0, namedValues: moment.namedValues, colors: moment.colors),
      place: Recorded(value: frame), progress: context.progress, ownTrack: context.ownTrack)
    moved.bleeds = context.bleeds
    let drawing: Drawing = try content.drawing(in: moved)
    guard case .fill(let shape, let paint) = drawing.content else { return drawing }
    return .fill(.rectangle(shape.bounds.inset(by: Insets(top: 0, right: -1000, bottom: 0, left: -1000))), with: paint)
  }
}
