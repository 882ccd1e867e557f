// Works out what each slice depends on, from its layer and from the ancestors that clip, fade and move it.
extension SceneFormulas {
  /// Returns the models of a slice's parts, bottom first. Most slices have one part.
  ///
  /// With `tints`, a player supplies the bar's colour, so its stops do not select a look.
  package func models(of slice: Slice, tints: Bool) throws -> [SliceModel] {
    var builder: ModelBuilder = ModelBuilder(formulas: self, tints: tints)
    guard let index = slice.layer else {
      builder.addMarks(of: bar.along(bar.bar.picture), across: bar.across(bar.bar.picture))
      return [builder.finished(builder.model)]
    }
    builder.model = fades(of: slice)
    return try builder.models(of: index, isShadow: slice == .shadow(layer: index))
  }

  /// Returns a model that holds only a slice's keyed opacities, which a player can apply to sampled pictures too.
  package func fades(of slice: Slice) -> SliceModel {
    var model: SliceModel = SliceModel()
    for index in slice.layer.map(tree.lineage)?.reversed() ?? [] {
      let node: LayerTree.Node = tree.nodes[index]
      // Copies that share the value each have an opacity of their own.
      guard node.sharedCopy == nil || node.copyCount == 1, let own = try? progress(ofLayer: index).value else { break }
      if node.hasKeyedOpacity || node.layer.opacity < 1 { model.fadingLayer = model.fadingLayer ?? index }
      guard node.hasKeyedOpacity else { continue }
      model.opacities.append(node.layer.keyedProperties.formula(of: "opacity", else: 1.0, in: bar, own: own) { $0 })
      model.edits[index, default: LayerEdit()].removesOpacity = true
    }
    return model
  }

  /// How far a slice moves as the picture grows, if it keeps its place in the nearest frame that follows only the length.
  package func drift(of slice: Slice) -> Formula {
    for index in slice.layer.map(tree.lineage) ?? [] where tree.nodes[index].trackOwner == nil {
      guard let middle = try? frame(of: index).along.middle, middle.inputs.isSubset(of: [.length]) else { continue }
      return bar.inPicture(middle)
    }
    return bar.inPicture(bar.track.middle)
  }
}

/// Collects a `SliceModel` from the inside out. Until `finished`, its marks are in bar space.
private struct ModelBuilder {
  let formulas: SceneFormulas
  let tints: Bool
  var model: SliceModel = SliceModel()
  /// The one layer whose content is split, and its parts.
  private var parts: (layer: Int, all: [ContentPart])?

  private var bar: BarFormulas { formulas.bar }
  private var nodes: [LayerTree.Node] { formulas.tree.nodes }

  init(formulas: SceneFormulas, tints: Bool) {
    self.formulas = formulas
    self.tints = tints
  }

  mutating func models(of index: Int, isShadow: Bool) throws -> [SliceModel] {
    let lineage: [Int] = formulas.tree.lineage(of: index)
    let label: SliceModel.Label? = try label(of: index, lineage: lineage)
    // Slides and parts are described in bar space, so only a move that a player makes may come between.
    let isUpright: Bool = lineage.allSatisfy { !nodes[$0].layer.isTransformed || isMovedByPlayer($0, isLabel: false) }
    try addContent(
      of: index, use: !isUpright || !nodes[index].sublayers.isEmpty && isShadow ? .whole : isShadow ? .caster : .paint)
    if isShadow {
      try addKeys(of: nodes[index].layer.shadow?.keyedProperties.all ?? [], in: index)
      try addKeys(of: nodes[index].layer.keyedProperties.all.filter { $0.key == "shadow" }, in: index)
      for sublayer in nodes[index].sublayers { try addSubtree(sublayer) }
    }
    for outer in lineage {
      try addClips(of: outer, maySlide: isUpright && !isShadow)
      if isMovedByPlayer(outer, isLabel: label != nil) {
        let move: (along: Formula, across: Formula) = try move(of: outer)
        model.offset = (
          model.offset.along + move.along.times(bar.isReversed ? -1 : 1), model.offset.across + move.across
        )
        model.edits[outer, default: LayerEdit()].removesTransform = true
      } else {
        try applyTransform(of: outer)
      }
    }
    if nodes[index].isClipped { addMarks(of: bar.along(bar.bar.bounds), across: bar.across(bar.bar.bounds)) }
    model.label = label
    guard let (layer, all) = parts else { return [finished(model)] }
    // A paint that never moves against its shape is an ordinary picture.
    if all.count == 1, let slide = all[0].slide, slide.beyond != .repeat, slide.span.length.isConstant,
      (model.marks + all[0].marks + [slide.span.start]).allSatisfy({ $0.inputs.isSubset(of: [.length]) })
    {
      model.marks += all[0].marks
      return [finished(model)]
    }
    return all.enumerated().map { number, part in
      var own: SliceModel = model
      own.marks += part.marks
      if part.opacity != 1 { own.opacities.append(part.opacity) }
      own.edits[layer, default: LayerEdit()].substitute = part.shape
      if isShadow, number > 0 {
        // Neighbours' shadows add up, which drawing one over the other does not do.
        let previous: ContentPart = all[number - 1]
        own.backdropEdits = own.edits
        own.backdropEdits?[layer]?.substitute = previous.shape
        own.edits[layer]?.substitute = { try .group([previous.shape($0, $1), part.shape($0, $1)]) }
      }
      if let slide = part.slide {
        let ends: [Formula] = [slide.span.start, slide.span.end].map(bar.inPicture)
        own.slide = SliceModel.Slide(
          start: ends[bar.isReversed ? 1 : 0], end: ends[bar.isReversed ? 0 : 1], beyond: slide.beyond, layer: layer,
          isMask: layer != index, paint: slide.paint)
      }
      return finished(own)
    }
  }

  func finished(_ model: SliceModel) -> SliceModel {
    var finished: SliceModel = model
    finished.marks = model.marks.map(bar.inPicture)
    finished.keys = model.keys.filter { !$0.isConstant }
    return finished
  }

  private func label(of index: Int, lineage: [Int]) throws -> SliceModel.Label? {
    let layer: Layer = nodes[index].layer
    guard let content = layer.content as? LabelLayer else { return nil }
    let looks: [LabelLayer] = [content] + layer.keyedContent.samples(of: content).compactMap { $0.owner as? LabelLayer }
    let isUpright: Bool = lineage.allSatisfy { !nodes[$0].layer.isTransformed || isMovedByPlayer($0, isLabel: true) }
    let needsGlyphs: Bool = looks.contains { $0.shrinks || $0.template.showsValue(hasRange: bar.bar.range != nil) }
    guard needsGlyphs || layer.name != nil else { return nil }
    guard layer.sublayers.isEmpty || !layer.castsShadow else {
      throw Inexpressible("is a label that casts a shadow with its sublayers")
    }
    guard isUpright, looks.allSatisfy({ $0.rotation == 0 }) else {
      throw Inexpressible("is a turned or transformed label")
    }
    return SliceModel.Label(
      layer: index, name: layer.name, frame: formulas.inPicture(try formulas.frame(of: index)),
      value: try formulas.progress(ofLayer: index).value, needsGlyphs: needsGlyphs)
  }

  /// Whether a layer's transform is only a move, and nothing outside the layer clips it. A label ignores clips.
  private func isMovedByPlayer(_ index: Int, isLabel: Bool) -> Bool {
    let layer: Layer = nodes[index].layer
    guard let transform = layer.transform, layer.copies == nil, layer.keyedProperties["transform"] == nil,
      transform.scale == Point(x: 1, y: 1), transform.rotate == 0,
      transform.keyedProperties.all.allSatisfy({ $0.key == "move" }), bar.bar.placement.slope == 0
    else { return false }
    let isClipped: Bool =
      nodes[index].isClipped
      || formulas.tree.lineage(of: index).dropFirst().contains { nodes[$0].clipsSublayers || nodes[$0].isTransformed }
    let isWhole: Bool = (try? move(of: index)).map { $0.along.isWhole && $0.across.isWhole } ?? false
    return isWhole && (isLabel || !isClipped)
  }

  private func move(of index: Int) throws -> (along: Formula, across: Formula) {
    guard let transform = nodes[index].layer.transform else { return (0, 0) }
    let own: Formula = try formulas.progress(ofLayer: index).value
    let parts: [Formula] = [\Point.x, \Point.y].map { part in
      let move: Formula = transform.keyedProperties.formula(of: "move", else: transform.move, in: bar, own: own) {
        $0[keyPath: part] * bar.scale
      }
      return transform.snapsMove ? move.rounded : bar.snapped(move)
    }
    return (parts[0], parts[1])
  }

  /// Carries the marks so far through a layer's transform and copies.
  private mutating func applyTransform(of index: Int) throws {
    let layer: Layer = nodes[index].layer
    guard layer.isTransformed else { return }
    guard layer.copies?.shares != true || nodes[index].copyCount == 1 else {
      throw Inexpressible("shares its value among copies")
    }
    let transform: Layer.Transform = layer.transform ?? Layer.Transform()
    let looks: [KeyedProperty<Layer.Transform>] = transform.keyedProperties.all.filter { $0.key != "move" }
    let whole: [KeyedProperty<Layer>] = layer.keyedProperties.all.filter { $0.key == "transform" }
    try addKeys(of: looks, in: index)
    try addKeys(of: whole, in: index)
    try addKeys(of: layer.copies?.keyedProperties.all ?? [], in: index)
    let frame: FormulaExtent = try formulas.frame(of: index).along
    let move: (along: Formula, across: Formula) = try move(of: index)
    let pivot: Formula = frame.start + frame.length.times(transform.pivot.x)
    model.keys.append(move.across.rounded)
    guard transform.rotate != 0 || nodes[index].copyCount > 1 || !looks.isEmpty || !whole.isEmpty else {
      model.marks = model.marks.map { pivot + ($0 - pivot).times(transform.scale.x) + move.along }
      return
    }
    // A turned or repeated layer is one rigid picture, so all of it must move together.
    guard model.marks.allSatisfy({ $0.terms == pivot.terms }) else {
      throw Inexpressible("changes its size while it is turned or copied")
    }
    model.marks = [pivot + move.along]
  }

  /// Adds what a layer clips its content and its sublayers to.
  private mutating func addClips(of index: Int, maySlide: Bool) throws {
    let node: LayerTree.Node = nodes[index]
    try addKeys(of: node.layer.keyedProperties.all.filter { $0.key == "cornerRadius" }, in: index)
    if node.hasCorners { try addFrame(of: index) }
    guard let mask = node.mask else { return }
    try addSubtree(
      mask,
      use: maySlide && nodes[mask].subtree.count == 1 && !nodes[mask].isTransformed && !nodes[mask].layer.castsShadow
        ? .mask : .whole)
  }

  /// Adds a mask, or a sublayer that casts a shadow with its parent.
  private mutating func addSubtree(_ index: Int, use: ContentUse = .whole) throws {
    let outerMarks: [Formula] = model.marks
    let layer: Layer = nodes[index].layer
    model.marks = []
    try addContent(of: index, use: use)
    try addKeys(of: layer.keyedProperties.all.filter { ["opacity", "shadow"].contains($0.key) }, in: index)
    try addKeys(of: layer.shadow?.keyedProperties.all ?? [], in: index)
    for sublayer in nodes[index].sublayers { try addSubtree(sublayer) }
    try addClips(of: index, maySlide: false)
    try applyTransform(of: index)
    model.marks += outerMarks
  }

  private mutating func addContent(of index: Int, use: ContentUse) throws {
    let node: LayerTree.Node = nodes[index]
    guard !node.isPlainGroup else { return }
    let (along, across) = try formulas.frame(of: index)
    let (track, fill) = try formulas.trackAndFill(of: index)
    let progress: ProgressFormulas = try formulas.progress(ofLayer: index)
    let geometry: ContentGeometry = ContentGeometry(
      bar: bar, layer: node.layer, frame: along, across: across, track: track, fill: fill, progress: progress)
    let reads: Inputs = try node.layer.directInputs(in: bar.bar, isIndeterminate: progress.marquee != nil)
    var keyed: [KeyedProperty<any ProgressAnimatable>] = node.layer.keyedContent.all
    let split: [ContentPart]? = (node.layer.content as? any SplittableKind)?.parts(in: geometry)
    if let split, parts == nil, split.allSatisfy({ use.allows($0, among: split.count) }), keyed.allSatisfy(\.isColor) {
      parts = (index, split)
      if split.contains(where: \.coversKeyedColor) { keyed = [] }
      addKeys(across: across)
    } else {
      let showsValue: Bool = reads.contains(.value) && !(progress.value.isConstant && progress.origin == nil)
      let isSetByPlayer: Bool = node.layer.content is LabelLayer && use != .mask && !node.isInMask
      if showsValue && !isSetByPlayer || reads.contains(.time) {
        throw Inexpressible("draws itself from the value or the time")
      }
      addKeys(across: across)
      if let split, split.count == 1, split[0].slide == nil {
        model.marks += split[0].marks
      } else {
        if reads.contains(.fill) { addMarks(of: fill, across: across) }
        let marks: [Formula] =
          (node.layer.content as? any MarkedKind)?.marks(in: geometry) ?? [along.start, along.middle, along.end]
        model.marks += marks.map { $0 + bar.skew(at: across.middle) }
      }
    }
    try addKeys(of: keyed, in: index)
    for (input, key) in [(Inputs.progressColor, "color"), (.trackColor, "trackColor")] where reads.contains(input) {
      guard let color = formulas.scene.keyedProperties[key], !tints || input == .trackColor else { continue }
      model.keys.append(try color.lookFormula(in: bar, own: bar.progress.value, colors: BarColors()))
    }
  }

  private mutating func addFrame(of index: Int) throws {
    let (along, across) = try formulas.frame(of: index)
    addMarks(of: along, across: across)
    addKeys(across: across)
  }

  mutating func addMarks(of extent: FormulaExtent, across: FormulaExtent) {
    model.marks += [extent.start, extent.end].map { $0 + bar.skew(at: across.middle) }
  }

  /// An edge that moves across the bar gives a new look for each half pixel.
  private mutating func addKeys(across: FormulaExtent) {
    model.keys += [across.start, across.end].map { $0.isWhole ? $0 : $0.times(2).rounded }
  }

  private mutating func addKeys<Owner>(of properties: [KeyedProperty<Owner>], in index: Int) throws {
    let own: Formula = try formulas.progress(ofLayer: index).value
    let colors: BarColors = BarColors(progress: formulas.scene.progressColor, track: formulas.scene.trackColor)
    model.keys += try properties.map { try $0.lookFormula(in: bar, own: own, colors: colors) }
  }
}

/// What a layer's content is drawn for, which limits how it can be split.
private enum ContentUse {
  /// It is seen as it is.
  case paint
  /// Its alpha multiplies the slice.
  case mask
  /// It is blurred into a shadow.
  case caster
  /// It is combined with other layers, or transformed.
  case whole

  func allows(_ part: ContentPart, among count: Int) -> Bool {
    self == .paint || self == .mask && count == 1 || self == .caster && part.slide == nil
  }
}

extension LayerTree.Node {
  fileprivate var hasCorners: Bool { layer.cornerRadius > 0 || layer.keyedProperties["cornerRadius"] != nil }
  fileprivate var clipsSublayers: Bool { hasCorners || mask != nil }
}

extension Layer {
  /// The inputs that the content itself reads, apart from those of its frame and its keyed properties.
  ///
  /// A named value counts as the time, since no formula stands for either.
  fileprivate func directInputs(in bar: ResolvedBar, isIndeterminate: Bool) throws -> Inputs {
    let shared: SceneContext = SceneContext(bar)
    let looks: [any ProgressAnimatable] =
      [content] + [0, 0.5].flatMap { keyedContent.samples(of: content, beyondBy: $0).map(\.owner) }
    var inputs: Inputs = []
    for value in [0, 0.3, 0.7, 1] {
      var context: LayerContext = LayerContext(
        MomentContext(
          in: shared, value: value, time: value, namedValues: bar.valueNames.map { _ in value },
          colors: BarColors(recorder: shared.recorder)))
      if !isIndeterminate {
        context.progress.isIndeterminate = false
        context.progress.value = Recorded(value: value, dependence: Dependence(inputs: .value))
      }
      for look in looks {
        inputs.formUnion(shared.recorder.record { try? look.drawing(in: context) }.dependence.inputs)
      }
    }
    let readsNamed: Bool = bar.valueNames.indices.contains { inputs.contains(.named($0)) }
    return readsNamed ? inputs.union(.time) : inputs
  }
}
