/// A bar's size, style and layers. A frame is a pure function of a scene, its values and a time.
public struct Scene: Sendable {
  /// The picture's width and height in points, whatever the direction.
  public var size: Size
  /// The pixels in a point.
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
  /// The space between the border and the fill, in points. It takes at most a third of the bar from each side.
  public var trackInset: Double = 0
  /// The way in which the bar fills.
  public var direction: Direction = .right
  /// Whether a marquee crosses the track instead of a value showing.
  public var isIndeterminate: Bool = false { didSet { awaitsValue = false } }
  /// The marquee's length, as a fraction of the track.
  public var marqueeWidth: Double = 0.3
  /// The seconds that the marquee takes to come round.
  public var marqueePeriod: Double = 1.5
  /// The least length of the fill at any value above 0, in points.
  public var minimumFill: Double = 0
  /// Whether the fill is the value's share of the track, whatever the border. It then shows at least a pixel above 0,
  /// and leaves at least one below 1.
  public var hasExactFill: Bool = false
  /// Clear room around the bar, by the picture's sides.
  public var margin: Insets = Insets()
  /// How far the bar leans, in degrees clockwise. Text and images do not.
  public var skew: Double = 0
  /// What labels count from and to as the value goes from 0 to 1.
  public var range: ClosedRange<Double>?
  /// The side of the square that each finished pixel becomes.
  public var zoom: Int = 1
  /// The only colours that the picture has, besides clear.
  public var palette: Palette?
  /// Whether the palette's colours are mixed in an ordered pattern.
  public var dithers: Bool = false
  /// Further values that layers can show, by name.
  public var values: [String: NamedValue] = [:] {
    didSet { valueRules = Result { try NamedValue.rules(of: values) } }
  }
  /// Whether the fill and the layers' frames end on whole pixels.
  public var snapsToPixels: Bool = false
  /// Whether edges are smoothed.
  public var isAntialiased: Bool = true
  /// The value that a still shows, and that the ``steps`` start from.
  public var value: Double?
  /// The time that a still shows.
  public var time: Double = 0
  /// The changes of value that an export plays unless it is given others.
  public var steps: [Timeline.Step] = []
  /// The layers, the first at the bottom. The outline cuts those that are clipped.
  public var layers: [Layer] {
    didSet { if layers.count != oldValue.count { layersFromUpdate = nil } }
  }

  package private(set) var valueRules: Result<[ValueRule], any Error> = .success([.main])
  var keyedProperties: KeyedProperties<Scene> = KeyedProperties()
  /// Whether it is indeterminate only until it is given a value.
  package internal(set) var awaitsValue: Bool = false
  /// The `extraLayers` of a live bar's update, which those of the next replace.
  var layersFromUpdate: Range<Int>?
  /// The file that the scene was read from.
  var documentPath: FilePath?
  /// What reading its document left behind.
  var origin: Origin = Origin()

  /// Creates a scene with square corners and no border.
  public init(size: Size = Size(width: 320, height: 20), @LayerBuilder layers: () -> [Layer] = { [] }) {
    self.size = size
    self.layers = layers()
  }

  /// The layers, flattened and checked afresh.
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

  /// A layer with a value of its own is never indeterminate.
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

  /// Lets `change` alter the layer with this name, wherever it is in the tree.
  public mutating func updateLayer(named name: String, _ change: (inout Layer) throws -> Void) throws {
    let exactName: String = try layers.names.element(named: name, "layer") { $0 }
    try updateLayers { if $0.name?.trimmed == exactName { try change(&$0) } }
  }

  package mutating func updateLayers(_ change: (inout Layer) throws -> Void) rethrows {
    var changed = layers
    for index in changed.indices { try changed[index].updateAll(change) }
    layers = changed
  }

  /// The scene's own ``steps``, from its ``value`` or else from 0.
  package func timeline() throws -> Timeline {
    try Timeline(start: value ?? 0, steps: steps)
  }

  /// Returns the moment that `retrobar render` draws: the scene's ``steps`` played from its ``value`` to its ``time``.
  ///
  /// With no value and no step of the main value, that value is 0.6.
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
