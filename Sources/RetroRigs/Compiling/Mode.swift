import RetroProgressBar

/// Neighbouring slices that are baked together.
struct Plane {
  var slices: [Slice]
  /// The models of its parts, bottom first, or why it must be sampled.
  var models: Result<[SliceModel], Inexpressible>
  var tones: Tones = Tones()
  /// How messages refer to it.
  let title: String
}

/// The determinate or the indeterminate look of a scene, and what its compilers share.
struct Mode {
  /// As `Scene.asRigged` gives it.
  let scene: Scene
  let formulas: SceneFormulas
  var inputs: InputSpace
  let options: BakingOptions
  let store: FormulaStore
  let glyphBaker: GlyphBaker
  let zoom: Int
  let isSmooth: Bool
  let thickness: Int
  /// Whether a host may set the colour.
  let recolors: Bool
  /// The red, green and blue that tint the planes, or nil if they are baked in the scene's own colour.
  let color: [Formula]?
  private var hasManyTones: Bool = false

  /// From this many tones in a scene, the rounding of their masks nears a rig's bounds.
  private static let manyTones: Int = 8

  var axis: Axis { scene.direction.isVertical ? .rows : .columns }

  init(of original: Scene, lengths: ClosedRange<Int>, recolors: Bool, options: BakingOptions, store: FormulaStore)
    throws
  {
    scene = original.asRigged
    formulas = try SceneFormulas(scene, lengths: lengths, canTurn: original.isFilteredSmoothly)
    inputs = try InputSpace(of: formulas, rules: original.valueRules.get(), lengths: lengths)
    glyphBaker = try GlyphBaker(for: scene, renderer: options.renderer)
    zoom = original.zoom
    isSmooth = original.isFilteredSmoothly
    thickness = try scene.pixelExtents().thickness
    self.recolors = recolors
    self.options = options
    self.store = store
    let tints: Bool = recolors || formulas.blendsProgressColor && scene.palette == nil
    color = (tints ? formulas.progressColor : nil)?.enumerated().map { channel, own in
      let host: Formula = recolors ? Formula(.color(channel), in: -1...1) : -1
      return host.atLeast(0) + (1 - host.reaches(0)) * own
    }
    hasManyTones = try tones(of: SceneEvaluator(scene).slices).count >= Self.manyTones
  }

  /// Divides the scene into planes, bottom first.
  func planes() throws -> [Plane] {
    let evaluator: SceneEvaluator = try SceneEvaluator(scene)
    var planes: [Plane] = []
    for slice in evaluator.slices {
      var plane: Plane = Plane(slices: [slice], models: .success([]), title: evaluator.title(of: slice))
      do {
        plane.models = .success(try formulas.models(of: slice, tints: color != nil))
      } catch let reason as Inexpressible {
        plane.models = .failure(reason)
      }
      if let last = planes.last, let models = join(last, plane) {
        planes[planes.count - 1] = Plane(slices: last.slices + [slice], models: models, title: last.title)
      } else {
        planes.append(plane)
      }
    }
    for index in planes.indices where (try? planes[index].models.get()) != nil {
      planes[index].tones = try tones(of: planes[index].slices)
    }
    return planes
  }

  func tones(of slices: [Slice]) throws -> Tones {
    guard color != nil else { return Tones() }
    let moments: [Moment] = inputs.moments(scattered: 8).thinned(to: 24).map(inputs.moment)
    let tones: Tones = try Tones(of: slices, in: scene, at: moments)
    // The darkest mask is mostly the strongest. At the bottom, it leaves the least fringe where an engine filters an
    // edge. On top, it hides most of what the others lose in rounding, which matters more when there are many.
    return hasManyTones ? tones : tones.reversed()
  }

  /// Wraps items in what a player applies to a model: its turn, its move and its opacities.
  func animating(_ items: [Item], as model: SliceModel) -> [Item] {
    let turned: [Item] = model.turn.map { store.turning(items, by: $0) } ?? items
    return model.opacities.reversed().reduce(
      moving(turned, along: model.offset.along, across: model.offset.across), store.fading)
  }

  func moving(_ items: [Item], along: Formula, across: Formula = 0) -> [Item] {
    axis == .columns ? store.moving(items, x: along, y: across) : store.moving(items, x: across, y: along)
  }

  private func join(_ below: Plane, _ above: Plane) -> Result<[SliceModel], Inexpressible>? {
    guard let lower = try? below.models.get(), let upper = try? above.models.get() else {
      // The sampler divides a run of slices by itself, and can treat those that overlap together.
      let areSampled: Bool = (try? below.models.get()) == nil && (try? above.models.get()) == nil
      return areSampled
        && formulas.fades(of: below.slices[0]).opacities == formulas.fades(of: above.slices[0]).opacities
        ? below.models : nil
    }
    guard lower.count == 1, upper.count == 1 else { return nil }
    return lower[0].joined(with: upper[0]).map { .success([$0]) }
  }
}

extension Scene {
  /// Whether a player should filter the bar linearly.
  var isFilteredSmoothly: Bool { isAntialiased && palette == nil && zoom == 1 }
}
