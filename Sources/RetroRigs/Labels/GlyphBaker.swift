import RetroProgressBar

/// Finds how a label sets its text, and draws that text piece by piece. Use it from one thread.
final class GlyphBaker {
  /// A label without its text and its place.
  struct Look: Hashable, Sendable {
    let run: TextRun
    /// Its shadow and its outline.
    let outline: Drawing
    let face: Drawing
  }

  /// How a label sets a text in its frame. Lengths are pixels.
  struct Setting: Hashable, Sendable {
    /// One for each tone.
    let looks: [Look]
    let align: Double
    let outlineWidth: Double
    /// The space after the last glyph, which a pixel font's advances count and its width does not.
    let gap: Double
    /// How far the baseline lies below the frame's middle.
    let drop: Double
    /// The steps in which it shrinks, 0 if it does so smoothly, or nil if it does not.
    let shrinkSteps: Int?
    /// The places within a pixel that a glyph is drawn for.
    let places: Int
  }

  private struct Request: Hashable {
    /// Strings would be equal whenever they are canonically equivalent.
    let text: [Unicode.Scalar]
    let looks: [Look]
  }

  private let raster: Composition.Raster
  private let compositor: Compositor
  private var glyphs: [Request: [RigGlyph<Piece>]] = [:]

  init(for scene: Scene, renderer: Renderer) throws {
    raster = try scene.raster()
    compositor = Compositor(renderer: renderer)
  }

  /// Takes a label's drawing in each tone. Returns nil if that is not one upright line.
  func setting(of drawings: [Drawing]) throws -> (setting: Setting, frame: Rect)? {
    guard drawings[0].hasOnlyUprightText, let run = drawings[0].replacingText({ .text($0) }).textRuns.last else {
      return nil
    }
    // The player shrinks a text that is too wide, so only the height limits the font.
    var roomy: TextRun = run
    roomy.string = "0"
    roomy.rect.width = 1e5
    let metrics: TextMetrics = try compositor.metrics(of: roomy, in: raster)
    func blank(_ part: TextRun) -> TextRun {
      var blank: TextRun = part
      blank.string = ""
      blank.font = metrics.font
      blank.shrinks = false
      blank.alignment = .left
      let offset: [Double] = [part.rect.x - run.rect.x, part.rect.y - run.rect.y].map { ($0 * 1024).rounded() / 1024 }
      blank.rect = Rect(x: offset[0], y: offset[1], width: 1, height: 1)
      return blank
    }
    let looks: [Look] = drawings.map { drawing in
      Look(
        run: blank(run),
        outline: drawing.replacingText(inShadows: { .text(blank($0)) }) {
          $0.part == .glyphs ? .empty : .text(blank($0))
        },
        face: drawing.replacingText(inShadows: { _ in .empty }) { $0.part == .glyphs ? .text(blank($0)) : .empty })
    }
    let scale: Double = raster.scale
    let setting: Setting = Setting(
      looks: looks, align: run.alignment == .left ? 0 : run.alignment == .center ? 0.5 : 1,
      outlineWidth: metrics.outlineWidth * scale,
      gap: try (advance(of: "0", in: looks[0].run) - width(of: "0", in: looks[0].run)) * scale,
      drop: metrics.drop * scale,
      shrinkSteps: run.shrinks ? metrics.blockSize ?? 0 : nil,
      places: metrics.blockSize == nil && run.font.isSmooth && raster.isAntialiased ? 4 : 1)
    let rect: Rect = run.rect
    return (setting, Rect(x: rect.x * scale, y: rect.y * scale, width: rect.width * scale, height: rect.height * scale))
  }

  /// Draws a text as one glyph, for each component of the tones. Its quads count from the pen on the baseline.
  func glyphs(of text: String, in setting: Setting) throws -> [RigGlyph<Piece>] {
    let request: Request = Request(text: Array(text.unicodeScalars), looks: setting.looks)
    if let known = glyphs[request] { return known }
    let scale: Double = raster.scale
    var sample: TextRun = setting.looks[0].run
    sample.string = text
    let advance: Double = try advance(of: text, in: sample) * scale
    let start: Point = try compositor.metrics(of: sample, in: raster).start
    let margin: Int = Int(((1.5 * sample.font.size + sample.outlineWidth + 24) * scale).rounded(.up))
    var page: Composition.Raster = raster
    page.bounds = PixelRect(x: 0, y: 0, width: 2 * margin + Int(max(advance, 0).rounded(.up)), height: 2 * margin)
    try Limits.checkPicture(
      "a glyph", width: Double(page.bounds.width), height: Double(page.bounds.height), squareSide: Limits.frameSide,
      advice: "lower the font's size")
    var drawn: [RigGlyph<Piece>] = setting.looks.map { _ in
      RigGlyph(advance: (advance * 1000).rounded() / 1000, quads: [])
    }
    for place in 0..<setting.places {
      for part in [\Look.outline, \Look.face] {
        let tones: [Picture] = try setting.looks.map { look in
          let drawing: Drawing = look[keyPath: part].replacingText { blank in
            var run: TextRun = blank
            run.string = text
            run.rect.x += (Double(margin) + Double(place) / Double(setting.places)) / scale - start.x
            run.rect.y += Double(margin) / scale
            return .text(run)
          }
          return try compositor.picture(of: Composition(drawing, raster: page))
        }
        for (index, picture) in Tones.components(of: tones).enumerated() {
          let box: PixelRect = picture.extent()
          let target: PixelRect = box.moved(x: -margin, y: -margin - Int((start.y * scale).rounded()))
          let source: RigRect = RigRect(box.moved(x: -box.x, y: -box.y))
          drawn[index].quads.append(
            box.isEmpty ? nil : RigQuad(page: Piece(picture.cropped(to: box)), source: source, target: RigRect(target)))
        }
      }
    }
    glyphs[request] = drawn
    return drawn
  }

  private func advance(of text: String, in run: TextRun) throws -> Double {
    try width(of: text + "0", in: run) - width(of: "0", in: run)
  }

  private func width(of text: String, in style: TextRun) throws -> Double {
    var run: TextRun = style
    run.string = text
    return try compositor.metrics(of: run, in: raster).width
  }
}

extension Drawing {
  /// A host's text is set in one place, so it cannot stand for text that is turned, transformed or copied.
  var hasOnlyUprightText: Bool {
    switch content {
    case .text(let run): run.rotation == 0
    case .transformed: textRuns.isEmpty
    case .masked(let child, _): child.hasOnlyUprightText
    default: children.allSatisfy(\.hasOnlyUprightText)
    }
  }

  /// Only the text, with its fades and its shadows but no mask.
  fileprivate func replacingText(inShadows: ((TextRun) -> Drawing)? = nil, _ replace: (TextRun) -> Drawing) -> Drawing {
    if case .text(let run) = content { return replace(run) }
    func replaced(_ child: Drawing) -> Drawing { child.replacingText(inShadows: inShadows, replace) }
    if case .group(let children) = content { return .group(children.map(replaced).filter { !$0.textRuns.isEmpty }) }
    if case .masked(let child, _) = content { return replaced(child) }
    if case .faded(let child, let opacity) = content { return replaced(child).withOpacity(opacity) }
    guard case .shadow(let caster, let color, let blur, _) = content else { return .empty }
    return .shadow(of: inShadows.map { caster.replacingText($0) } ?? replaced(caster), color: color, blur: blur)
  }
}
