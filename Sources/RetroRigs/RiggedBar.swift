import RetroProgressBar

/// A scene as pieces, and the items that say where to draw them. Only their places in an atlas are still open.
package struct RiggedBar {
  package let scene: Scene
  let items: [Item]
  let formulas: [RigFormula]
  /// For the track, the fill and each named layer, the formulas of its x, y, width and height.
  let frames: [(name: String, frame: [Int])]
  /// The lengths that a host may set, before the zoom, or why it may set none.
  let lengths: Result<ClosedRange<Int>, Inexpressible>
  /// Why a host may not set the colour, if it may not.
  let reasonForFixedColor: String?
  let hasMarquee: Bool
  /// Each once, in an order that depends on the scene alone.
  package let pieces: [Piece]
  /// The most by which it was seen to differ from the scene's frames.
  package let difference: Difference
  /// The most quads that a frame was seen to have at the design length.
  package let mostQuads: Int
  /// What its user should know.
  package let notices: [String]

  /// `didBakeMode` is called twice, on the calling thread.
  package init(_ scene: Scene, options: BakingOptions, didBakeMode: () throws -> Void) throws {
    try scene.checkIsWithinRigLimits(options: options)
    let store: FormulaStore = FormulaStore()
    var ranges: [ClosedRange<Int>] = try scene.lengthRanges()
    var colorReason: String? = try scene.reasonForFixedColor(options: options)
    var modes: [BakedMode] = []
    for isIndeterminate in [false, true] {
      if !isIndeterminate || options.includesMarquee {
        var shown: Scene = scene
        shown.isIndeterminate = isIndeterminate
        let baked: BakedMode = try Self.bake(
          shown, trying: ranges, reasonForFixedColor: &colorReason, options: options, store: store)
        modes.append(baked)
        // A length must serve both modes.
        ranges = Array(ranges.drop { $0 != baked.mode.inputs.lengths })
      }
      try didBakeMode()
    }
    let showsMarquee: Formula = Formula(.indeterminate, in: 0...1, isWhole: true)
    let lengthReason: String? =
      scene.palette != nil ? "the scene has a palette" : modes.compactMap(\.reasonForFixedLength).first
    self.scene = scene
    items = store.choosing(by: showsMarquee, among: modes.enumerated().map { Step(at: Double($0), content: $1.items) })
    let marqueeFrames: [String: [Formula]] = Dictionary(modes[modes.count - 1].mode.formulas.frames) { first, _ in first
    }
    frames = modes[0].mode.formulas.frames.map { name, frame in
      (name, zip(frame, marqueeFrames[name] ?? frame).map { store.index(of: $0 + showsMarquee * ($1 - $0)) })
    }
    formulas = store.list.formulas
    lengths = lengthReason.map { .failure(Inexpressible($0)) } ?? .success(ranges[0])
    reasonForFixedColor = colorReason
    hasMarquee = options.includesMarquee
    pieces = items.pieces.distinct
    difference = modes.reduce(Difference()) { $0.union($1.verdict.difference) }
    mostQuads = modes.map(\.verdict.mostQuads).max() ?? 0
    var lines: [String] = try modes.flatMap {
      try $0.planes.flatMap(\.notices) + ($0.isWithinBounds ? [] : [$0.shortfall()])
    }
    if let lengthReason {
      let isMarqueeAlone: Bool = scene.palette == nil && !scene.isIndeterminate && modes[0].reasonForFixedLength == nil
      let advice: String = isMarqueeAlone ? " in the marquee, which \(Setting.marquee) leaves out" : ""
      lines.append("the bar cannot be resized: \(lengthReason)\(advice)")
    }
    if let colorReason, options.recolors { lines.append("the bar cannot be recoloured: \(colorReason)") }
    let labelNames: [String] = items.labelNames
    for layer in try scene.resolvedLayers(value: 0) where layer.kind == LabelLayer.kind {
      guard let name = layer.name, !labelNames.contains(name) else { continue }
      lines.append(Self.noticeOfFixedText(in: "layer \(name.quoted)"))
    }
    notices = lines.distinct
  }

  static func noticeOfFixedText(in label: String) -> String {
    "\(label) is turned, transformed, copied, a mask or never shown, and then takes no text from a game; "
      + "if it needs none, drop its name"
  }

  /// Bakes one mode. If it meets the bounds only in its own colour, this sets `reasonForFixedColor`.
  private static func bake(
    _ scene: Scene, trying ranges: [ClosedRange<Int>], reasonForFixedColor: inout String?, options: BakingOptions,
    store: FormulaStore
  ) throws -> BakedMode {
    func best(recolors: Bool) throws -> BakedMode {
      try BakedMode.best(
        among: ranges.map { lengths in
          { try Mode(of: scene, lengths: lengths, recolors: recolors, options: options, store: store) }
        })
    }
    _ = try scene.loopPeriod()
    let tinted: Result<BakedMode, any Error>? = reasonForFixedColor == nil ? Result { try best(recolors: true) } : nil
    if let baked = try? tinted?.get(), baked.isWithinBounds { return baked }
    let plain: BakedMode = try best(recolors: false)
    guard plain.isWithinBounds || options.allowsInexact else {
      throw RetroBarError("\(try plain.shortfall()); \(Setting.inexact) writes it all the same")
    }
    switch tinted {
    case .success(let baked) where !plain.isWithinBounds: return baked
    case .success(let baked): reasonForFixedColor = try "\(baked.culprit()) does not tint as it renders"
    case .failure(let error): reasonForFixedColor = "with its tints, \(error)"
    case nil: break
    }
    return plain
  }
}

extension Scene {
  fileprivate func checkIsWithinRigLimits(options: BakingOptions) throws {
    guard options.includesMarquee || !isIndeterminate else {
      throw RetroBarError("the scene starts as a marquee, so that cannot be left out; drop \(Setting.marquee)")
    }
    guard try raster().bounds.area <= Limits.rigFramePixels else {
      throw RetroBarError(
        "the picture is past a rig's limit of \(Limits.rigFramePixels) pixels; lower the size or the scale")
    }
  }

  /// The ranges of lengths to try, in pixels before the zoom. The last is the design length alone.
  fileprivate func lengthRanges() throws -> [ClosedRange<Int>] {
    let (design, thickness) = try pixelExtents()
    guard palette == nil else { return [design...design] }
    let most: Int = max(Limits.rigLength / zoom, design + 1)
    // Wide margins must still leave a bar whose two caps fit.
    let bar: Rect = try ResolvedBar(self).bounds
    let least: Int = min(max(4 * thickness, design - Int((bar.width - 2 * bar.height) * scale)), design)
    return [least...most, (least + design) / 2...most, design...most, design...design].distinct
  }

  fileprivate func reasonForFixedColor(options: BakingOptions) throws -> String? {
    guard options.recolors else { return "it was exported without \(Setting.recolor)" }
    guard palette == nil else { return "the scene has a palette" }
    let length: Int = try pixelExtents().length
    return try SceneFormulas(self, lengths: length...length).progressColor == nil
      ? "its own colour is translucent" : nil
  }
}

extension Array where Element: Hashable {
  /// Without repeats, in order.
  package var distinct: [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}
