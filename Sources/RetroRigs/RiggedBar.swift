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
    var uncolored: String? = try scene.reasonForFixedColor(options: options)
    var modes: [BakedMode] = []
    for isIndeterminate in [false, true] {
      var shown: Scene = scene
      shown.isIndeterminate = isIndeterminate
      func bake(recolors: Bool) throws -> BakedMode {
        try BakedMode.best(
          among: ranges.map { lengths in
            { try Mode(of: shown, lengths: lengths, recolors: recolors, options: options, store: store) }
          })
      }
      if !isIndeterminate || options.includesMarquee {
        _ = try shown.loopPeriod()
        var baked: BakedMode = try bake(recolors: uncolored == nil)
        if uncolored == nil, !baked.isWithinBounds {
          uncolored = try "\(baked.culprit()) does not tint as it renders"
          baked = try bake(recolors: false)
        }
        guard baked.isWithinBounds || options.allowsInexact else {
          throw RetroBarError("\(try baked.shortfall()); \(Setting.inexact) writes it all the same")
        }
        modes.append(baked)
        ranges = Array(ranges.drop { $0 != baked.mode.inputs.lengths })
      }
      try didBakeMode()
    }
    let isIndeterminate: Formula = Formula(.indeterminate, in: 0...1, isWhole: true)
    let fixed: String? =
      ranges.count > 1 ? nil : modes.compactMap(\.reasonForFixedLength).first ?? "the scene has a palette"
    self.scene = scene
    items = store.choosing(
      by: isIndeterminate, among: modes.enumerated().map { Step(at: Double($0), content: $1.items) })
    let marqueeFrames: [String: [Formula]] = Dictionary(modes[modes.count - 1].mode.formulas.frames) { first, _ in first
    }
    frames = modes[0].mode.formulas.frames.map { name, frame in
      (name, zip(frame, marqueeFrames[name] ?? frame).map { store.index(of: $0 + isIndeterminate * ($1 - $0)) })
    }
    formulas = store.list.formulas
    lengths = fixed.map { .failure(Inexpressible($0)) } ?? .success(ranges[0])
    reasonForFixedColor = uncolored
    hasMarquee = options.includesMarquee
    pieces = items.pieces.distinct
    difference = modes.reduce(Difference()) { $0.union($1.verdict.difference) }
    mostQuads = modes.map(\.verdict.mostQuads).max() ?? 0
    let limits: [String?] = [
      fixed.map { "the bar cannot be resized: \($0)" },
      uncolored.flatMap { options.recolors ? "the bar cannot be recoloured: \($0)" : nil },
    ]
    notices =
      (try modes.flatMap { try $0.planes.flatMap(\.notices) + ($0.isWithinBounds ? [] : [$0.shortfall()]) }
      + limits.compactMap(\.self)).distinct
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
