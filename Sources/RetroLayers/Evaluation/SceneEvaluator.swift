/// Turns moments into frames for one scene, which it validates and prepares for layout only once.
///
/// Layers read the moment through their ``LayerContext``, which records what they read. A layer is drawn again only
/// when one of those inputs changes. The same records tell a live bar how long it can sleep, and tell a rig which
/// layers move together. Use an evaluator from one thread at a time.
package final class SceneEvaluator {
  package let raster: Composition.Raster
  let layers: EvaluatedTree
  package internal(set) var scene: Scene
  private let sceneContext: SceneContext
  private lazy var colors: BarColors = BarColors(recorder: recorder)
  /// What the bar's two colours depend on, if they are keyed.
  private var colorDependence: (progress: Dependence, track: Dependence) = (Dependence(), Dependence())
  /// The last frame, and the bar's drawing in it.
  private var last: Composition?
  private var lastDrawing: Drawing = .empty
  /// The moment that `last` was evaluated at, or nil if the layout, the colours or a text have changed since.
  var moment: Moment?
  private var dependence: Dependence = Dependence()

  var bar: ResolvedBar { sceneContext.bar }
  private var recorder: DependenceRecorder { sceneContext.recorder }

  package convenience init(_ scene: Scene) throws {
    try self.init(scene, tree: nil)
  }

  /// Pass `tree` if the scene's layer tree has already been built.
  init(_ scene: Scene, tree: LayerTree?, selection: EvaluatedTree.Selection? = nil) throws {
    try scene.checkGeometry()
    self.scene = scene
    raster = try scene.raster()
    sceneContext = SceneContext(try ResolvedBar(scene))
    try scene.checkSources(among: sceneContext.bar.valueRules)
    layers = EvaluatedTree(
      try tree ?? LayerTree(scene.layers), in: LayerContext(startIn: sceneContext),
      placement: sceneContext.bar.placement,
      selection: selection)
  }

  /// Creates an evaluator for another thread, reusing the validated layer tree of `other`.
  package init(cloning other: SceneEvaluator) {
    scene = other.scene
    raster = other.raster
    sceneContext = SceneContext(other.bar)
    layers = EvaluatedTree(
      other.layers.tree, in: LayerContext(startIn: sceneContext), placement: sceneContext.bar.placement)
  }

  /// Returns an evaluator for `other`: this one if the scenes differ at most in the bar's colours, or else a new one.
  package func adopting(_ other: Scene) throws -> SceneEvaluator {
    let tree: LayerTree? = layers.tree.wasBuiltFrom(other.layers) ? layers.tree : nil
    guard tree != nil, try other.raster() == raster, (try? ResolvedBar(other)) == bar else {
      return try SceneEvaluator(other, tree: tree)
    }
    try other.keyedProperties.check()
    try other.checkSources(among: bar.valueRules)
    try other.progressColor.validate()
    try other.trackColor.validate()
    scene = other
    moment = nil
    return self
  }

  /// Returns the frame at a moment. If nothing visible has changed, the result is the same object as the last frame.
  package func composition(at moment: Moment) throws -> Composition {
    try moment.time.checked(in: Limits.times, as: "the time")
    if self.moment?.value == moment.value, self.moment?.time == moment.time || !dependence.inputs.contains(.time),
      self.moment?.named == moment.named, let last
    {
      return last
    }
    try move(to: moment)
    let drawn: Recorded<Drawing> = try recorder.record(layers.wholeBar)
    let composition: Composition =
      try (drawn.value.isIdentical(to: lastDrawing) ? last : nil) ?? picture(of: drawn.value)
    last = composition
    lastDrawing = drawn.value
    dependence = traced(drawn.dependence, at: moment.time)
    self.moment = moment
    return composition
  }

  /// Returns the time at which the frame next changes if the values stay the same, or nil if it never does.
  package func nextChange(after moment: Moment) throws -> Double? {
    _ = try composition(at: moment)
    return dependence.constantUntil.isFinite ? dependence.constantUntil : nil
  }

  /// Lays the layers out for a moment, and invalidates the cached drawings whose inputs changed.
  func move(to moment: Moment) throws {
    self.moment = nil
    let value: Double = try moment.value.asProgress()
    let named: [Double] =
      try moment.namedValues(following: bar.valueRules, main: bar.isIndeterminate ? 0 : value)
    func context(with colors: BarColors) -> LayerContext {
      LayerContext(MomentContext(in: sceneContext, value: value, time: moment.time, namedValues: named, colors: colors))
    }
    var progress: Recorded<Color> = Recorded(value: scene.progressColor)
    var track: Recorded<Color> = Recorded(value: scene.trackColor)
    if !scene.keyedProperties.isEmpty {
      let uncolored: LayerContext = context(with: colors)
      progress = recorder.record { scene.keyedProperties.value(of: "color", in: uncolored, else: progress.value) }
      track = recorder.record { scene.keyedProperties.value(of: "trackColor", in: uncolored, else: track.value) }
    }
    colorDependence = (progress.dependence, track.dependence)
    if colors.unrecorded != (progress.value, track.value) {
      colors = BarColors(progress: progress.value, track: track.value, recorder: recorder)
    }
    try layers.move(to: context(with: colors))
  }

  /// Replaces the derived inputs (the fill and the colours) with the values and the time that they are computed from.
  private func traced(_ read: Dependence, at time: Double) -> Dependence {
    var traced: Dependence = read
    if read.inputs.contains(.fill) {
      traced.formUnion(bar.isIndeterminate ? bar.marqueeDependence(at: time) : Dependence(inputs: .value))
    }
    if read.inputs.contains(.progressColor) { traced.formUnion(colorDependence.progress) }
    if read.inputs.contains(.trackColor) { traced.formUnion(colorDependence.track) }
    traced.inputs.subtract([.fill, .progressColor, .trackColor])
    return traced
  }

  /// Puts the bar's drawing over the background, after checking the limit on painted pixels.
  private func picture(of drawing: Drawing) throws -> Composition {
    let scale: Double = raster.scale
    // Measure the area only if needed: most frames stay within the limit even if every part covers the whole picture.
    guard
      Double(layers.mostParts * raster.bounds.area) <= Limits.paintedPixels
        || drawing.paintedArea(in: scene.size) * scale * scale <= Limits.paintedPixels
    else {
      throw RetroBarError(
        "the layers together cover more than the limit of \(Limits.paintedPixels.plain) pixels in a frame; lower the size or the scale, or use fewer layers"
      )
    }
    guard bar.backgroundColor.alpha > 0 else { return Composition(drawing, raster: raster) }
    let page: Rect = Rect(
      x: 0, y: 0, width: Double(raster.bounds.width) / scale, height: Double(raster.bounds.height) / scale)
    return Composition(.group([.fill(.rectangle(page), with: bar.backgroundColor), drawing]), raster: raster)
  }
}

extension Scene {
  fileprivate func checkSources(among rules: [ValueRule]) throws {
    for timing in keyedProperties.timings { try timing.checkSource(among: rules) }
  }
}

// For exports that keep layers apart.
extension SceneEvaluator {
  /// The inputs that the last frame read. At another moment, the layers may take other branches and read other inputs.
  package var inputs: Inputs { dependence.inputs }

  /// The period in seconds with which the last frame's time-dependent parts repeat, if they have one.
  package var period: Double? { dependence.period > 0 ? dependence.period : nil }

  /// The normalised names of the scene's values, sorted.
  package var valueNames: [String] { bar.valueNames }

  /// The indices of the layers that are not part of a mask, bottom first. They match the order of `resolvedLayers`.
  package var paintOrder: [Int] { layers.tree.declared.indices.filter { !layers.tree.nodes[$0].isInMask } }

  /// How messages refer to a layer.
  package func title(ofLayer number: Int) -> String { layers.tree.nodes.title(of: number) }

  /// Whether a layer can cast a shadow, which lies just under its content.
  package func castsShadow(layer number: Int) -> Bool { layers.tree.nodes[number].layer.castsShadow }

  /// Returns an evaluator that draws only the contents and shadows of the given layers. The masks and opacities of
  /// those layers and their ancestors still apply.
  package func showing(contents: [Int], shadows: [Int] = [], background: Bool = false) throws -> SceneEvaluator {
    var part: Scene = scene
    if !background { part.backgroundColor = .clear }
    return try SceneEvaluator(
      part, tree: layers.tree, selection: EvaluatedTree.Selection(contents: contents, shadows: shadows))
  }
}
