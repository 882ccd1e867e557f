/// Collects a `SliceModel` from the inside out. Until `finished`, its marks are in bar space.
struct ModelBuilder {
  let formulas: SceneFormulas
  let tints: Bool
  var model: SliceModel = SliceModel()
  /// The one layer whose content is split, and its parts.
  private var parts: (layer: Int, all: [ContentPart])?

  var bar: BarFormulas { formulas.bar }
  var nodes: [LayerTree.Node] { formulas.tree.nodes }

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
      } else if isTurnedByPlayer(outer), label == nil {
        try applyTurn(of: outer, shadowOffset: isShadow ? nodes[index].layer.shadow?.offset : nil)
      } else {
        try applyTransform(of: outer)
      }
    }
    if nodes[index].isClipped, model.turn == nil {
      addMarks(of: bar.along(bar.bar.bounds), across: bar.across(bar.bar.bounds))
    }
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
    let reads: Inputs = node.layer.directInputs(in: bar.bar, isIndeterminate: progress.marquee != nil)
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
        if reads.contains(.fill) { model.marks += geometry.marks(of: fill) }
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

  mutating func addKeys<Owner>(of properties: [KeyedProperty<Owner>], in index: Int, radius: Double? = nil)
    throws
  {
    let own: Formula = try formulas.progress(ofLayer: index).value
    let colors: BarColors = BarColors(progress: formulas.scene.progressColor, track: formulas.scene.trackColor)
    model.keys += try properties.map { try $0.lookFormula(in: bar, own: own, colors: colors, radius: radius) }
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
  var clipsSublayers: Bool { hasCorners || mask != nil }
}
