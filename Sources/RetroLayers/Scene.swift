/// A bar's size, style and layers. A frame is a pure function of a scene, its values and a time.
public struct Scene: Sendable {
  /// The picture's width and height in points, whatever the direction.
  public var size: Size
  /// The number of pixels per point.
  public var scale: Double = 1
  /// The colour of the fill.
  public var progressColor: Color = Color(hex: 0x007AFF) { didSet { keyedProperties["color"] = nil } }
  /// The colour of the track.
  public var trackColor: Color = .white { didSet { keyedProperties["trackColor"] = nil } }
  /// The colour behind the bar, which shows at its corners.
  public var backgroundColor: Color = .clear
  /// The radius of the outline, or nil for capsule ends.
  public var cornerRadius: Double? = 0
  /// The width of a border that is centred on the outline, so that half of it shows.
  public var borderWidth: Double = 0
  /// The border's colours, from top to bottom.
  public var borderColors: [Color] = [Color(hex: 0x808080), .white]
  /// The space between the border and the fill, in points. On each side it is limited to a third of the
  /// bar's thickness.
  public var trackInset: Double = 0
  /// The direction in which the bar fills.
  public var direction: Direction = .right
  /// Whether the bar shows a marquee that crosses the track, instead of a value.
  public var isIndeterminate: Bool = false { didSet { awaitsValue = false } }
  /// The marquee's length, as a fraction of the track.
  public var marqueeWidth: Double = 0.3
  /// The duration of one cycle of the marquee, in seconds.
  public var marqueePeriod: Double = 1.5
  /// The least length of the fill at any value above 0, in points.
  public var minimumFill: Double = 0
  /// Whether the fill's length is the value times the track's length, whatever the border. An exact fill shows at least
  /// one pixel at any value above 0, and leaves at least one pixel empty at any value below 1.
  public var hasExactFill: Bool = false
  /// Empty space around the bar. The insets refer to the picture's sides, whatever the direction.
  public var margin: Insets = Insets()
  /// The bar's skew, in degrees clockwise. Text and images are not skewed.
  public var skew: Double = 0
  /// The numbers that labels show at values 0 and 1.
  public var range: ClosedRange<Double>?
  /// The factor by which the finished picture is enlarged: each pixel becomes a square this many pixels wide.
  public var zoom: Int = 1
  /// The colours that the picture is reduced to. Clear pixels are also allowed.
  public var palette: Palette?
  /// Whether ordered dithering is used to mix the palette's colours.
  public var dithers: Bool = false
  /// Further values that layers can show, by name.
  public var values: [String: NamedValue] = [:] {
    didSet { valueRules = Result { try ValueRules.make(from: values) } }
  }
  /// Whether the fill and the layers' frames end on whole pixels.
  public var snapsToPixels: Bool = false
  /// Whether edges are smoothed.
  public var isAntialiased: Bool = true
  /// The value that a still image shows, and that the ``steps`` start from.
  public var value: Double?
  /// The time that a still image shows.
  public var time: Double = 0
  /// The changes of value that an export plays unless it is given others.
  public var steps: [Timeline.Step] = []
  /// The top-level layers, the first at the bottom. Each is clipped to the bar's outline unless it opts out.
  public var layers: [Layer] {
    didSet { if layers.count != oldValue.count { layersFromUpdate = nil } }
  }

  package private(set) var valueRules: Result<[ValueRule], any Error> = .success([.main])
  var keyedProperties: KeyedProperties<Scene> = KeyedProperties()
  /// Whether the scene is indeterminate only until it is given a value.
  package internal(set) var awaitsValue: Bool = false
  /// The indices of the `extraLayers` that a live bar's last update added. The next update's
  /// `extraLayers` replace them.
  var layersFromUpdate: Range<Int>?
  /// The file that the scene was read from.
  var documentPath: FilePath?
  /// The files and warnings collected while the scene's document was read.
  var origin: Origin = Origin()

  /// Creates a scene with square corners and no border.
  public init(size: Size = Size(width: 320, height: 20), @LayerBuilder layers: () -> [Layer] = { [] }) {
    self.size = size
    self.layers = layers()
  }

  /// The layers, flattened and validated. Each access builds a new tree.
  var tree: Result<LayerTree, any Error> { Result { try LayerTree(layers) } }

  /// The seconds after which all of the scene's motion repeats, or nil when time does not matter.
  public var period: Double? {
    periods.commonPeriod
  }

  /// The ``period``, for an export that loops. Throws if a layer moves with time but does not say when it repeats.
  package func loopPeriod() throws -> Double? {
    let evaluator: SceneEvaluator = try SceneEvaluator(self)
    for value in [0, 0.5, 1] { _ = try? evaluator.composition(at: Moment(value: value, time: time)) }
    guard let layer = evaluator.layers.layerWithoutPeriod else { return period }
    throw RetroBarError(
      "layer \(evaluator.title(ofLayer: layer)) reads the time but has no period, so its motion cannot be looped; "
        + "declare `var period: Double?`, which must be optional")
  }

  package var periods: [Double] {
    let ofLayers: [Double] = layers.flatMap { $0.periods { $0.includes(indeterminate: isIndeterminate) } }
    return keyedProperties.timings.compactMap(\.period) + ofLayers + (showsMarquee ? [marqueePeriod] : [])
  }

  /// Whether any layer can show the marquee. A layer with a value of its own is never indeterminate.
  private var showsMarquee: Bool { isIndeterminate && (layers.isEmpty || layers.contains { $0.value == nil }) }

  /// Returns the width and height of a frame in pixels, with the zoom, or throws if they are past the limits.
  public func pixelSize() throws -> (width: Int, height: Int) {
    guard size.width > 0, size.height > 0, scale > 0 else {
      throw RetroBarError(
        "the size and the scale must be above 0, not \(size.width.plain)x\(size.height.plain) at scale \(scale.plain)")
    }
    let factor = try Double(zoom).checked(in: 1...Double(Limits.zoom), as: "the zoom is outside its limit: it")
    let width: Double = (size.width * scale).rounded() * factor
    let height: Double = (size.height * scale).rounded() * factor
    try Limits.checkPicture(
      "a frame", width: width, height: height, squareSide: Limits.frameSide,
      advice: zoom > 1 ? "lower the size, the scale or the zoom" : "lower the size or the scale")
    guard width >= 1, height >= 1 else {
      throw RetroBarError("a frame of \(width.plain) × \(height.plain) pixels is empty; raise the size or the scale")
    }
    try scale.checked(in: 0.001...10_000, as: "the scale")
    return (Int(width), Int(height))
  }

  /// Applies `change` to the layer with this name, wherever it is in the tree.
  public mutating func updateLayer(named name: String, _ change: (inout Layer) throws -> Void) throws {
    let exactName: String = try layers.names.element(named: name, "layer") { $0 }
    try updateLayers { if $0.name?.trimmed == exactName { try change(&$0) } }
  }

  package mutating func updateLayers(_ change: (inout Layer) throws -> Void) rethrows {
    var changed = layers
    for index in changed.indices { try changed[index].updateAll(change) }
    layers = changed
  }

  /// Returns a timeline of the scene's ``steps``, starting from its ``value``, or from 0 if it has none.
  package func timeline() throws -> Timeline {
    try Timeline(start: value ?? 0, steps: steps)
  }

  /// Returns the moment that `retrobar render` draws: the scene's ``steps`` played from its ``value`` to its ``time``.
  ///
  /// If the scene has no value and no step changes the main value, the main value is 0.6.
  public func stillMoment() throws -> Moment {
    var moment = try Playback(timeline(), in: self).moment(at: time)
    if value == nil, steps.allSatisfy({ $0.name != nil }) { moment.value = 0.6 }
    return moment
  }

  package static func range(from ends: [Double]) throws -> ClosedRange<Double> {
    for end in ends { try end.checked(in: Limits.counts, as: "an end of the range") }
    guard ends[0] < ends[1] else {
      throw RetroBarError(
        "the range from \(ends[0].plain) to \(ends[1].plain) is empty; its end must be above its start")
    }
    return ends[0]...ends[1]
  }
}
