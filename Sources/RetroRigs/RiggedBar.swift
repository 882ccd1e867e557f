import RetroProgressBar

/// A scene as pieces, and the tables that say where to draw them. Only their places in an atlas are still open.
package struct RiggedBar: Sendable {
  let scene: Scene
  let determinate: [Item]
  let marquee: [Item]
  private(set) var glyphs: [GlyphBaker.Style: [(character: String, glyph: Glyph)]] = [:]
  /// Each once, in an order that depends on the scene alone.
  package private(set) var pieces: [Piece] = []
  /// The most by which it was seen to differ from the scene's frames.
  package let difference: Difference
  /// What its user should know.
  package let notices: [String]

  /// No frame has more quads than this, until a host gives a label a text.
  package var mostQuads: Int { max(determinate.mostQuads, marquee.mostQuads) }

  /// `didBakeMode` is called twice, on the calling thread.
  package init(_ scene: Scene, options: BakingOptions, didBakeMode: () throws -> Void) throws {
    for rule in try scene.valueRules.get() where rule.kind != .input && rule.follower == nil {
      throw RetroBarError("a rig cannot yet hold the state, effect or sum \(rule.name.quoted); export a sheet")
    }
    let modes = try [false, true].map { isIndeterminate in
      var shown = scene
      shown.isIndeterminate = isIndeterminate
      _ = try shown.loopPeriod()
      let mode = try BakedMode.best(of: shown, options: options)
      try didBakeMode()
      return mode
    }
    self.scene = scene
    determinate = modes[0].items
    marquee = modes[1].items
    difference = modes[0].difference.union(modes[1].difference)
    notices = try modes.flatMap { try $0.notices() }.distinct
    try drawGlyphs(with: GlyphBaker(for: scene, renderer: options.renderer)) { name in
      modes.reduce(Set(("0123456789" + options.glyphs).unicodeScalars)) { $0.union($1.characters(ofLabel: name)) }
    }
    pieces = usedPieces.distinct
  }

  private mutating func drawGlyphs(with glyphBaker: GlyphBaker, ofLabel characters: (String) -> Set<Unicode.Scalar>)
    throws
  {
    var labels: [Label] = []
    (determinate + marquee).forEachItem { if case .label(let label, _) = $0 { labels.append(label) } }
    // Labels that look alike share their glyphs.
    for label in labels where glyphs[label.style] == nil {
      let names = Set(labels.lazy.filter { $0.style == label.style }.map(\.name))
      glyphs[label.style] = try reportingErrors(in: "the glyphs of layer \(label.name.quoted)") {
        try Set(names.flatMap(characters)).sorted().map {
          (String($0), try glyphBaker.glyph(of: String($0), in: label.style))
        }
      }
    }
  }

  private var usedPieces: [Piece] {
    var used: [Piece?] = []
    (determinate + marquee).forEachItem { item in
      switch item {
      case .quad(let quad): used.append(quad.piece)
      case .choice: break
      case .flipBook(_, let frames, _): used += frames.map(\.content)
      case .label(let label, _):
        used += glyphs[label.style, default: []].flatMap { [$0.glyph.outline?.piece, $0.glyph.face?.piece] }
      }
    }
    return used.compactMap(\.self)
  }
}

extension Array where Element: Hashable {
  /// Without repeats, in order.
  package var distinct: [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}
