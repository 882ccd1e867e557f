/// Everything that a layer may base its drawing on.
///
/// Lengths are points in a bar that fills to the right, whatever its ``direction``. Positions count from the bar's top
/// left corner, not from the layer's.
///
/// The context takes note of what a layer reads, and the layer is drawn again only when some of that has changed.
public struct LayerContext: Sendable {
  /// The place that layout gave this layer.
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
    recorder.read(Recorded(value: moment.time, dependence: Dependence(inputs: [.time, .clock])))
  }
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
  /// What labels count from and to, if the scene says.
  public var range: ClosedRange<Double>? { bar.range }
  /// The pixels that lengths are rounded to.
  public var grid: PixelGrid { bar.grid }
  /// Whether the layer shows activity instead of a value.
  public var isIndeterminate: Bool {
    // In such a bar, a keyed value decides it.
    if bar.isIndeterminate { recorder.note(progress.value.dependence) }
    return progress.isIndeterminate
  }

  // Reading these leaves no note, so a layer must not.
  let moment: MomentContext
  var place: Recorded<Rect>
  var progress: LayerProgress
  var ownTrack: Recorded<Rect>?
  /// The layer's corner radius, for content that draws those corners itself.
  var frameRadius: Double = 0
  /// Whether the outline will cut the layer, so that it may run on under it.
  var bleeds: Bool = true

  /// The context of the whole bar.
  init(_ moment: MomentContext) {
    self.moment = moment
    place = Recorded(value: moment.sceneContext.bar.bounds)
    progress = LayerProgress(of: moment.sceneContext.bar, value: moment.value, time: moment.time)
  }

  /// That of a layer.
  @inline(__always)
  init(_ moment: MomentContext, place: Recorded<Rect>, progress: LayerProgress, ownTrack: Recorded<Rect>?) {
    self.moment = moment
    self.place = place
    self.progress = progress
    self.ownTrack = ownTrack
  }

  /// That of a bar which has not been given a moment yet.
  init(startIn sceneContext: SceneContext) {
    self.init(MomentContext(in: sceneContext, value: 0, time: 0, namedValues: [], colors: BarColors()))
  }

  var bar: ResolvedBar { moment.sceneContext.bar }
  var colors: BarColors { moment.colors }
  var recorder: DependenceRecorder { moment.sceneContext.recorder }

  /// The bar's value, whatever the layer's own.
  var mainValue: Double {
    bar.isIndeterminate ? 0 : recorder.read(Recorded(value: moment.value, dependence: Dependence(inputs: .value)))
  }

  /// Returns what one of the scene's ``Scene/values`` shows, or throws if it has none of that name.
  public func value(named name: String) throws -> Double {
    guard let value = valueIfNamed(name) ?? valueIfNamed(name.normalized) else {
      throw RetroBarError.unknownValue(name, among: bar.valueNames)
    }
    return value
  }

  func valueIfNamed(_ name: String) -> Double? {
    guard let index = bar.valueNames.firstIndex(of: name) else { return nil }
    recorder.note(Dependence(inputs: .named(index)))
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
