/// The smallest unit that can be drawn alone: the background, or one layer's shadow or content.
package enum Slice: Hashable, Sendable {
  case background
  case shadow(layer: Int)
  case content(layer: Int)

  package var layer: Int? {
    switch self {
    case .background: nil
    case .shadow(let layer), .content(let layer): layer
    }
  }
}

/// What the picture of some slices depends on. Positions are pixels in the picture.
///
/// Two moments with the same `keys` give the same picture, except that the part near each of the `marks` moves with it.
package struct SliceModel: Sendable {
  /// A paint that is stretched or repeated along the bar, behind a shape.
  package struct Slide: Sendable {
    package let start: Formula
    package let end: Formula
    package let beyond: RigSlideEnds
    let layer: Int
    let isMask: Bool
    let paint: ContentPart.Paint
  }

  /// A label that a player sets glyph by glyph.
  package struct Label: Sendable {
    package let layer: Int
    package let name: String?
    /// Its frame's x, y, width and height.
    package let frame: [Formula]
    /// The value that it shows.
    package let value: Formula
    /// Whether its own text has numbers in it or can shrink. If not, that text is an ordinary picture.
    package let needsGlyphs: Bool
  }

  /// A rotation about a point of the picture.
  package struct Turn: Hashable, Sendable {
    /// Clockwise.
    package let degrees: Formula
    package let x: Formula
    package let y: Formula
  }

  /// The positions along the bar near which the picture has detail.
  package internal(set) var marks: [Formula] = []
  /// Whole numbers that select a look.
  package internal(set) var keys: [Formula] = []
  /// The keyed opacities that a player applies, outermost first.
  package internal(set) var opacities: [Formula] = []
  /// The whole pixels by which a player moves the result, along the bar and across it.
  package internal(set) var offset: (along: Formula, across: Formula) = (0, 0)
  /// How a player turns the result.
  package internal(set) var turn: Turn?
  package internal(set) var slide: Slide?
  package internal(set) var label: Label?
  /// The outermost translucent layer that the slices belong to. Slices that fade as one must be drawn as one.
  var fadingLayer: Int?
  /// How the layers are changed so that they draw the picture without what a player adds to it.
  var edits: [Int: LayerEdit] = [:]
  /// The edits that draw what lies under the part already, if the part is only what must be added to that.
  var backdropEdits: [Int: LayerEdit]?

  package init() {}

  /// Returns one model for these slices and the next, if baking them together is needed or costs nothing.
  package func joined(with next: SliceModel) -> SliceModel? {
    // A label's shadow is drawn with its glyphs.
    if label != nil, label?.layer == next.label?.layer { return self }
    let areSimple: Bool = [self, next].allSatisfy { $0.slide == nil && $0.label == nil }
    guard areSimple, opacities == next.opacities, offset == next.offset, turn == next.turn else { return nil }
    let moveAlike: Bool = Set(marks.map(\.terms)) == Set(next.marks.map(\.terms)) && Set(keys) == Set(next.keys)
    guard moveAlike || fadingLayer != nil && fadingLayer == next.fadingLayer else { return nil }
    var joined: SliceModel = self
    joined.marks += next.marks
    joined.keys += next.keys
    joined.fadingLayer = next.fadingLayer
    joined.edits.merge(next.edits) { mine, _ in mine }
    return joined
  }

  /// Returns the scene that draws the model's backdrop, if it has one.
  package func backdrop(in scene: Scene) -> Scene? {
    backdropEdits.map { edits in scene.updatingLayers { index, layer in edits[index]?.apply(to: &layer) } }
  }

  /// Returns the scene with the changes that this model needs.
  package func applyingEdits(to scene: Scene) -> Scene {
    scene.updatingLayers { index, layer in edits[index]?.apply(to: &layer) }
  }
}

/// A change to one layer.
struct LayerEdit: Sendable {
  var removesOpacity: Bool = false
  var removesTransform: Bool = false
  var removesRotation: Bool = false
  /// Draws in place of the content, which it gets with its keyed properties resolved.
  var substitute: (@Sendable (any ProgressAnimatable, LayerContext) throws -> Drawing)?

  func apply(to layer: inout Layer) {
    if removesOpacity { layer.opacity = 1 }
    if removesTransform { layer.transform = nil }
    if removesRotation { layer.transform?.rotate = 0 }
    if let substitute {
      layer.content = Substitute(content: layer.content, keyed: layer.keyedContent, draw: substitute)
    }
  }
}

struct Substitute: ProgressAnimatable {
  let content: any ProgressAnimatable
  let keyed: KeyedProperties<any ProgressAnimatable>
  let draw: @Sendable (any ProgressAnimatable, LayerContext) throws -> Drawing

  var period: Double? { content.period }

  func drawing(in context: LayerContext) throws -> Drawing { try draw(keyed.resolving(content, in: context), context) }
}

extension Scene {
  /// The scene as a rig's compiler draws it. It has no zoom, which the player applies. Its keyed moves are on whole
  /// pixels, and its sums are plain inputs, so that a moment can set every value.
  package var asRigged: Scene {
    var rigged: Scene = updatingLayers { _, layer in
      if layer.transform?.keyedProperties["move"] != nil { layer.transform?.snapsMove = true }
    }
    rigged.zoom = 1
    let sums: [String] = ((try? valueRules.get()) ?? []).filter { $0.weights != nil }.map(\.name)
    for name in values.keys where sums.contains(name.normalized) { rigged.values[name] = .input() }
    return rigged
  }

  /// Calls `change` with each layer and its index in a `LayerTree`.
  fileprivate func updatingLayers(_ change: (_ index: Int, _ layer: inout Layer) -> Void) -> Scene {
    var count: Int = 0
    func updated(_ original: Layer) -> Layer {
      var layer: Layer = original
      change(count, &layer)
      count += 1
      layer.mask = layer.mask.map(updated)
      layer.sublayers = layer.sublayers.map(updated)
      return layer
    }
    var scene: Scene = self
    scene.layers = layers.map(updated)
    return scene
  }
}

extension SceneEvaluator {
  /// Everything that can show in the scene's mode, bottom first.
  package var slices: [Slice] {
    let ofLayers: [Slice] = paintOrder.filter(isShown).flatMap { layer -> [Slice] in
      (castsShadow(layer: layer) ? [.shadow(layer: layer)] : [])
        + (layers.tree.nodes[layer].isPlainGroup ? [] : [.content(layer: layer)])
    }
    return (scene.backgroundColor.alpha > 0 ? [.background] : []) + ofLayers
  }

  /// How messages refer to a slice.
  package func title(of slice: Slice) -> String {
    slice.layer.map { "layer \(title(ofLayer: $0))" } ?? "the background"
  }

  package func showing(_ slices: some Collection<Slice>) throws -> SceneEvaluator {
    let layers: [Int] = slices.compactMap(\.layer)
    return try showing(
      contents: layers.filter { slices.contains(.content(layer: $0)) },
      shadows: layers.filter { slices.contains(.shadow(layer: $0)) }, background: slices.contains(.background))
  }

  /// Draws a slide's paint as it is at a moment, between two positions along the picture, in pixels.
  package func paint(of slide: SliceModel.Slide, at moment: Moment, from start: Double, length: Double) throws
    -> Drawing
  {
    try move(to: moment)
    let context: LayerContext = layers.context(of: slide.layer, as: .picture)
    guard let substitute = layers.tree.nodes[slide.layer].layer.content as? Substitute else { return .empty }
    let formulas: BarFormulas = BarFormulas(bar: bar, scale: raster.scale, growth: 0)
    let origin: Double = formulas.inPicture(0).constant
    let first: Double = formulas.isReversed ? origin - start - length : start - origin
    let content: any ProgressAnimatable = substitute.keyed.resolving(substitute.content, in: context)
    let paint: Drawing = try slide.paint(content, context, first / raster.scale, length / raster.scale)
    // Only the alpha of a mask matters.
    let white: Drawing = .fill(
      .rectangle(
        Rect(x: first / raster.scale, y: 0, width: length / raster.scale, height: bar.bounds.height).inset(
          by: -1000.0 as Double)),
      with: Color.white)
    return (slide.isMask ? white.masked(by: paint) : paint).mapped(by: bar.placement)
  }

  /// A label's content at a moment, with its keyed properties resolved.
  package func label(_ layer: Int, at moment: Moment) throws -> LabelLayer? {
    try move(to: moment)
    return layers.tree.nodes[layer].content(in: layers.context(of: layer, as: .picture)) as? LabelLayer
  }
}

extension Drawing {
  /// Returns the drawing moved by a number of points.
  package func moved(by offset: Point) -> Drawing {
    var placement: BarPlacement = BarPlacement()
    placement.offset = offset
    return mapped(by: placement)
  }

  /// Every colour in the drawing, in the order of painting.
  package var colors: [Color] {
    switch content {
    case .fill(_, let paint):
      switch paint.source {
      case .color(let color): [color]
      case .gradient(let gradient): gradient.colors
      case .image(let image): [image.tile.tint]
      }
    case .shadow(_, let color, _, _): [color]
    case .masked(let child, _): child.colors
    case .text(let run): [run.color]
    case .image(let image): [image.tint]
    default: children.flatMap(\.colors)
    }
  }
}
