/// Everything that a layer may base its drawing on.
///
/// Geometry is in points, in bar space: the coordinates of a bar that fills to the right, before direction, margin and
/// skew are applied. The origin is the bar's top left corner, not the layer's.
///
/// The context records which properties a layer reads, and the layer is drawn again only when one of them changes.
public struct LayerContext: Sendable {
  /// The rectangle that layout gave this layer.
  public var frame: Rect { recorder.read(place) }
  /// The whole bar.
  public var bounds: Rect { bar.bounds }
  /// The area that the fill covers at value 1. In copies that share the value, it is the copy's frame.
  public var track: Rect { ownTrack.map(recorder.read) ?? bar.track }
  /// The area that the fill covers now. In indeterminate mode it is the visible part of the marquee.
  public var fill: Rect { recorder.read(progress.fill) }
  /// The value, from 0 to 1: the layer's own if it has one, or else the bar's, which in indeterminate mode is 0.
  public var value: Double { recorder.read(progress.value) }
  /// The time in seconds.
  public var time: Double {
    recorder.read(Recorded(value: moment.time, dependence: Dependence(inputs: [.time, .timeReadByLayer])))
  }
  /// The number of pixels per point.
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
  /// The direction in which the bar fills. The scene applies it after the layer has drawn.
  public var direction: Direction { bar.placement.direction }
  /// The numbers that labels show at values 0 and 1, if the scene has a range.
  public var range: ClosedRange<Double>? { bar.range }
  /// The pixel grid that lengths snap to.
  public var grid: PixelGrid { bar.grid }
  /// Whether the layer shows activity instead of a value.
  public var isIndeterminate: Bool {
    // In an indeterminate bar, the answer depends on whether a keyed property gives the layer a value of its own.
    if bar.isIndeterminate { recorder.add(progress.value.dependence) }
    return progress.isIndeterminate
  }

  // Reading these properties records no dependence, so layers must use the accessors above instead.
  let moment: MomentContext
  var place: Recorded<Rect>
  var progress: LayerProgress
  var ownTrack: Recorded<Rect>?
  /// The layer's corner radius, for content that draws those corners itself.
  var frameRadius: Double = 0
  /// Whether the bar's outline will clip the layer, so that the layer may draw past the outline.
  var bleeds: Bool = true

  /// Creates the context of the whole bar.
  init(_ moment: MomentContext) {
    self.moment = moment
    place = Recorded(value: moment.sceneContext.bar.bounds)
    progress = LayerProgress(of: moment.sceneContext.bar, value: moment.value, time: moment.time)
  }

  /// Creates the context of one layer.
  @inline(__always)
  init(_ moment: MomentContext, place: Recorded<Rect>, progress: LayerProgress, ownTrack: Recorded<Rect>?) {
    self.moment = moment
    self.place = place
    self.progress = progress
    self.ownTrack = ownTrack
  }

  /// Creates a placeholder context, for use until the first moment is evaluated.
  init(startIn sceneContext: SceneContext) {
    self.init(MomentContext(in: sceneContext, value: 0, time: 0, namedValues: [], colors: BarColors()))
  }

  var bar: ResolvedBar { moment.sceneContext.bar }
  var colors: BarColors { moment.colors }
  var recorder: DependenceRecorder { moment.sceneContext.recorder }

  /// The bar's main value, even if the layer has a value of its own.
  var mainValue: Double {
    bar.isIndeterminate ? 0 : recorder.read(Recorded(value: moment.value, dependence: Dependence(inputs: .value)))
  }

  /// Returns the current value of one of the scene's ``Scene/values``, or throws if the scene has none of that name.
  public func value(named name: String) throws -> Double {
    guard let value = valueIfNamed(name) ?? valueIfNamed(name.normalized) else {
      throw RetroBarError.unknownValue(name, among: bar.valueNames)
    }
    return value
  }

  func valueIfNamed(_ name: String) -> Double? {
    guard let index = bar.valueNames.firstIndex(of: name) else { return nil }
    recorder.add(Dependence(inputs: .named(index)))
    return moment.namedValues[index]
  }

  func inputs(differingFrom other: LayerContext) -> Inputs {
    var inputs: Inputs = []
    if progress.value.value != other.progress.value.value { inputs.insert(.value) }
    if progress.fill.value != other.progress.fill.value { inputs.insert(.fill) }
    if moment.time != other.moment.time { inputs.insert(.time) }
    if colors.unrecorded.progress != other.colors.unrecorded.progress { inputs.insert(.progressColor) }
    if colors.unrecorded.track != other.colors.unrecorded.track { inputs.insert(.trackColor) }
    for index in bar.valueNames.indices where moment.namedValues[index] != other.moment.namedValues[index] {
      inputs.insert(.named(index))
    }
    return inputs
  }
}
