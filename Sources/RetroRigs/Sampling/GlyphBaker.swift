import RetroProgressBar

/// Finds where a label puts its text, and draws its characters one by one for a host's.
final class GlyphBaker {
  /// A label without its text and its place.
  struct Style: Hashable, Sendable {
    let run: TextRun
    /// Its shadow and its outline.
    let outline: Drawing
    let face: Drawing
  }

  private let raster: Composition.Raster
  private let compositor: Compositor

  init(for scene: Scene, renderer: Renderer) throws {
    var unzoomed = scene
    unzoomed.zoom = 1
    raster = try unzoomed.raster()
    compositor = Compositor(renderer: renderer)
  }

  /// Returns nil if the drawing is not one upright line.
  func label(named name: String, drawnAs drawing: Drawing) throws -> Label? {
    guard drawing.hasOnlyUprightText, let run = drawing.replacingText({ .text($0) }).textRuns.last else { return nil }
    let metrics = try compositor.metrics(of: run, in: raster)
    func blank(_ part: TextRun) -> TextRun {
      var blank = part
      blank.string = ""
      blank.font = metrics.font
      blank.shrinks = false
      blank.alignment = .left
      let offset = [part.rect.x - run.rect.x, part.rect.y - run.rect.y].map { ($0 * 1024).rounded() / 1024 }
      blank.rect = Rect(x: offset[0], y: offset[1], width: 1, height: 1)
      return blank
    }
    let style = Style(
      run: blank(run),
      outline: drawing.replacingText(inShadows: { .text(blank($0)) }) {
        $0.part == .glyphs ? .empty : .text(blank($0))
      },
      face: drawing.replacingText(inShadows: { _ in .empty }) { $0.part == .glyphs ? .text(blank($0)) : .empty })
    let align = run.alignment == .left ? 0 : run.alignment == .center ? 0.5 : 1
    // A pixel font's advances count a gap after the last glyph, which its width does not.
    let gap = try advance(of: "0", in: style.run) - width(of: "0", in: style.run)
    let x = run.rect.x + metrics.outlineWidth + align * (run.rect.width - 2 * metrics.outlineWidth + gap)
    return Label(
      name: name, x: x * raster.scale + 0.001, y: Int((metrics.start.y * raster.scale).rounded()), align: align,
      style: style)
  }

  /// Its quads count from the pen on the baseline.
  func glyph(of character: String, in style: Style) throws -> Glyph {
    let scale = raster.scale
    let advance = try advance(of: character, in: style.run)
    let margin = Int(((1.5 * style.run.font.size + style.run.outlineWidth + 24) * scale).rounded(.up))
    var page = Scene(
      size: Size(width: Double(2 * margin) / scale + advance, height: Double(2 * margin) / scale))
    page.scale = scale
    page.isAntialiased = raster.isAntialiased
    page.palette = raster.palette
    page.dithers = raster.dithers
    var sample = style.run
    sample.string = character
    let start = try compositor.metrics(of: sample, in: raster).start
    let quads = try [style.outline, style.face].map { part -> Quad? in
      let drawing = part.replacingText { blank in
        var run = blank
        run.string = character
        run.rect.x += Double(margin) / scale - start.x
        run.rect.y += Double(margin) / scale
        return .text(run)
      }
      let picture = try compositor.picture(of: Composition(drawing, raster: page.raster()))
      let box = picture.extent()
      let target = box.moved(x: -margin, y: -margin - Int((start.y * scale).rounded()))
      return box.isEmpty ? nil : Quad(Piece(picture.cropped(to: box)), over: target)
    }
    return Glyph(advance: advance * scale, outline: quads[0], face: quads[1])
  }

  private func advance(of character: String, in run: TextRun) throws -> Double {
    try width(of: character + "0", in: run) - width(of: "0", in: run)
  }

  private func width(of text: String, in style: TextRun) throws -> Double {
    var run = style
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
