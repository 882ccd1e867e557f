/// The layout of one mode of a scene, as formulas of the picture's length, the values and the time.
package struct SceneFormulas: Sendable {
  /// The scene, without a zoom.
  package let scene: Scene
  let bar: BarFormulas
  let tree: LayerTree
  /// Whether a player may turn a picture, which takes linear filtering.
  let canTurn: Bool
  private var progresses: [Result<ProgressFormulas, any Error>] = []
  /// Indexed like the extents of a `Layout`.
  private var extents: [Int: Result<FormulaExtent, any Error>] = [:]

  /// Deeper formulas could overflow a player's stack.
  private static let depthLimit: Int = 60

  /// `lengths` are the lengths in pixels that the picture may have.
  package init(_ scene: Scene, lengths: ClosedRange<Int>, canTurn: Bool = false) throws {
    let length: Formula = Formula(.length, in: Double(lengths.lowerBound)...Double(lengths.upperBound), isWhole: true)
    self.scene = scene
    self.canTurn = canTurn
    tree = try LayerTree(scene.layers)
    bar = BarFormulas(
      bar: try ResolvedBar(scene), scale: scene.scale, growth: length.plus(-Double(try scene.pixelExtents().length)))
    for node in tree.declared { progresses.append(Result { try progress(of: node) }) }
    let builtIn: [Rect] = [bar.bar.bounds, bar.bar.bounds, bar.bar.track, bar.bar.track, bar.bar.picture]
    for (index, frame) in builtIn.enumerated() {
      extents[2 * index] = .success(bar.along(frame))
      extents[2 * index + 1] = .success(bar.across(frame))
    }
    for task in tree.layout.tasks where task.layer < tree.declared.count {
      extents[task.extent] = Result { try Self.checked(solve(task)) }
    }
  }

  /// Formulas that change their value wherever a keyed property reaches a stop.
  package var stopFormulas: [Formula] {
    let ofLayers: [Formula] = tree.declared.indices.flatMap { index -> [Formula] in
      // A keyed value follows the parent's value, and other properties follow the layer's.
      let values: [Formula] = [index, tree.nodes[index].parent].compactMap { try? progress(ofLayer: $0).value }
      return tree.nodes[index].layer.timings.flatMap { timing in values.map { timing.stopFormula(in: bar, own: $0) } }
    }
    let ofScene: [Formula] = scene.keyedProperties.timings.map { $0.stopFormula(in: bar, own: bar.progress.value) }
    return (ofLayers + ofScene).filter { !$0.isConstant }
  }

  /// The red, green and blue of the bar's own colour, or nil if that is ever translucent.
  package var progressColor: [Formula]? {
    guard scene.keyedProperties.stops(of: "color", else: scene.progressColor).allSatisfy({ $0.alpha == 1 }) else {
      return nil
    }
    return [\Color.red, \Color.green, \Color.blue].map { channel in
      scene.keyedProperties.formula(of: "color", else: scene.progressColor, in: bar, own: bar.progress.value) {
        $0[keyPath: channel]
      }
    }
  }

  /// The time within a period, in seconds.
  package func phase(in period: Double) -> Formula { bar.phase(in: period) }

  /// Whether the bar's colour passes smoothly between stops.
  package var blendsProgressColor: Bool { scene.keyedProperties["color"]?.timing.isConstant.contains(false) == true }

  /// The x, y, width and height in the picture of the track, the fill and each named layer that formulas can describe.
  package var frames: [(name: String, frame: [Formula])] {
    let across: FormulaExtent = bar.across(bar.bar.track)
    let named: [(name: String, frame: [Formula])] = tree.declared.indices.compactMap { index in
      guard let name = tree.nodes[index].layer.name, let frame = try? frame(of: index) else { return nil }
      return (name, inPicture(frame))
    }
    return [("track", inPicture((bar.track, across))), ("fill", inPicture((bar.fill(of: bar.progress), across)))]
      + named
  }

  /// The x, y, width and height that a frame in bar space has in the picture.
  func inPicture(_ frame: (along: FormulaExtent, across: FormulaExtent)) -> [Formula] {
    let start: Formula = bar.inPicture(
      (bar.isReversed ? frame.along.end : frame.along.start) + bar.skew(at: frame.across.middle))
    let offset: Point = bar.bar.placement.offset
    return scene.direction.isVertical
      ? [frame.across.start.plus(offset.x * bar.scale), start, frame.across.length, frame.along.length]
      : [start, frame.across.start.plus(offset.y * bar.scale), frame.along.length, frame.across.length]
  }

  func frame(of layer: Int) throws -> (along: FormulaExtent, across: FormulaExtent) {
    let first: Int = 2 * (layer + Layout.builtInFrames.count)
    return (bar.snapped(try extent(at: first)), bar.snapped(try extent(at: first + 1)))
  }

  /// The progress of a layer, or of the bar for nil.
  func progress(ofLayer layer: Int?) throws -> ProgressFormulas {
    try layer.map { try progresses[$0].get() } ?? bar.progress
  }

  /// The track and the fill that a layer's context has, along the bar.
  func trackAndFill(of layer: Int) throws -> (track: FormulaExtent, fill: FormulaExtent) {
    let copy: FormulaExtent? = try tree.nodes[layer].trackOwner.map { try frame(of: $0).along }
    return (copy ?? bar.track, bar.fill(of: try progress(ofLayer: layer), inCopy: copy))
  }

  private func extent(at index: Int) throws -> FormulaExtent {
    guard let extent = extents[index] else { throw Inexpressible("is pinned to a copy") }
    return try extent.get()
  }

  private func progress(of node: LayerTree.Node) throws -> ProgressFormulas {
    let inherited: ProgressFormulas = try progress(ofLayer: node.parent)
    var progress: ProgressFormulas = inherited
    if let own = try value(of: "value", else: node.layer.value, in: node, under: inherited) {
      progress = ProgressFormulas(value: own.value)
    }
    if progress.marquee == nil, let from = try value(of: "from", else: node.layer.from, in: node, under: inherited) {
      progress.origin = (from.value, from.isNamed)
    }
    guard let count = node.sharedCopy?.count else { return progress }
    func firstCopy(_ whole: Formula) -> Formula { whole.times(Double(count)).atMost(1) }
    return ProgressFormulas(
      value: firstCopy(progress.value), origin: progress.origin.map { (firstCopy($0.value), $0.isAtNeighbor) },
      marquee: progress.marquee.map { (firstCopy($0.tail), firstCopy($0.head)) })
  }

  private func value(of key: String, else plain: Layer.Value?, in node: LayerTree.Node, under parent: ProgressFormulas)
    throws -> (value: Formula, isNamed: Formula)?
  {
    let stops: [Layer.Value?] = node.layer.keyedProperties.stops(of: key, else: plain)
    guard stops.contains(where: { $0 != nil }) else { return nil }
    guard !stops.contains(nil) else { throw Inexpressible("has a \(key) at only some stops") }
    func formula(_ number: (Layer.Value) -> Double) -> Formula {
      node.layer.keyedProperties.formula(of: key, else: plain, in: bar, own: parent.value) { $0.map(number) ?? 0 }
    }
    var value: Formula = formula { $0.name == nil ? $0.number.clamped(to: 0...1) : 0 }
    for name in Set(stops.compactMap { $0?.name }) {
      value = value + formula { $0.name == name ? 1 : 0 } * bar.value(named: name)
    }
    guard value.depth <= Self.depthLimit else {
      throw Inexpressible("has a \(key) that takes too many steps to work out")
    }
    return (value, formula { $0.name == nil ? 0 : 1 })
  }

  private func solve(_ task: Layout.Task) throws -> FormulaExtent {
    let layer: Layer = tree.nodes[task.layer].layer
    let progress: ProgressFormulas = try progress(ofLayer: task.layer)
    func extent(of source: Layout.Source) throws -> FormulaExtent {
      if source.extent == Layout.fillExtentIndex { return bar.fill(of: progress) }
      let whole: FormulaExtent = try self.extent(at: source.extent)
      return source.isFill ? bar.fill(of: progress, inCopy: bar.snapped(whole)) : whole
    }
    let preferred: FormulaExtent = try self.extent(
      of: layer, within: extent(of: task.container), axis: task.extent % 2, own: progress.value)
    guard !task.rules.isEmpty else { return preferred }
    var solver: FormulaSolver = FormulaSolver()
    for rule in task.rules {
      let pin: Pin = layer.pins[rule.pin]
      if pin.priority != Pin.requiredPriority { solver.narrow(.length, .atLeast, to: 0) }
      let measured: Formula = try rule.source.map { try extent(of: $0)[(pin.targetAnchor ?? pin.anchor).measure] } ?? 0
      let constant: Formula = pin.keyedProperties.formula(
        of: "constant", else: pin.constant, in: bar, own: progress.value
      ) { $0 }
      let offset: Formula = (constant + progress.value.times(pin.travel)).times(bar.scale)
      solver.narrow(pin.anchor.measure, pin.relation, to: measured.times(rule.multiplier) + offset)
    }
    solver.narrow(.length, .atLeast, to: 0)
    return solver.solution(near: preferred)
  }

  private static func checked(_ extent: FormulaExtent) throws -> FormulaExtent {
    for part in [extent.start, extent.length] {
      guard part.depth <= depthLimit else { throw Inexpressible("depends on too long a chain of frames") }
      guard max(-part.range.lowerBound, part.range.upperBound) <= 1e12 else {
        throw Inexpressible("is pinned out of all range")
      }
    }
    return extent
  }

  private func extent(of layer: Layer, within container: FormulaExtent, axis: Int, own: Formula) throws -> FormulaExtent
  {
    let frames: [Rect?] = layer.keyedProperties.stops(of: "frame", else: layer.frame)
    if frames.contains(where: { $0 != nil }) {
      guard !frames.contains(nil) else { throw Inexpressible("has a frame at only some stops") }
      let parts: [Formula] = [Extent.Measure.start, .length].map { measure in
        layer.keyedProperties.formula(of: "frame", else: layer.frame, in: bar, own: own) {
          $0.map { Extent($0, axis: axis)[measure] * bar.scale } ?? 0
        }
      }
      return FormulaExtent(start: container.start + parts[0], length: parts[1])
    }
    let sides: [Formula] = (axis == 0 ? [\Insets.left, \Insets.right] : [\Insets.top, \Insets.bottom]).map { side in
      layer.keyedProperties.formula(of: "inset", else: layer.inset, in: bar, own: own) { $0[keyPath: side] * bar.scale }
    }
    return FormulaExtent(start: container.start + sides[0], length: (container.length - sides[0] - sides[1]).atLeast(0))
  }
}

extension Scene {
  /// The picture's size in pixels along the bar and across it, before the zoom.
  package func pixelExtents() throws -> (length: Int, thickness: Int) {
    let bounds = try raster().bounds
    return direction.isVertical ? (bounds.height, bounds.width) : (bounds.width, bounds.height)
  }

  /// Returns the scene with a picture that is this many pixels long, before the zoom.
  package func resized(toLength length: Int) throws -> Scene {
    var resized: Scene = self
    let growth: Double = Double(length - (try pixelExtents().length)) / scale
    if direction.isVertical { resized.size.height += growth } else { resized.size.width += growth }
    return resized
  }
}
