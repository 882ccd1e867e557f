import RetroLayers

/// A laid-out line of text, aligned within its rectangle and shrunk to fit if requested. Lengths are in points.
struct PlacedText {
  let layout: TextLayout
  /// The left end of the baseline, before `turn` is applied.
  let start: Point
  /// A rotation about the origin by quarter turns, which preserves the pixel grid.
  let turn: AffineMatrix
  /// The outline's width, in points.
  let outlineWidth: Double
  /// The scale, in pixels to a point, that the text was laid out for.
  let scale: Double
  private let pixel: Double

  init(_ run: TextRun, in viewport: Viewport) throws {
    let blockFont = try run.font.blockFont()
    let grid =
      run.keepsToFrameGrid || blockFont != nil
      ? viewport.frame : (scale: viewport.scale, isAntialiased: viewport.isAntialiased)
    scale = grid.scale
    pixel = 1 / viewport.scale
    let key = TextLayout.Key(string: run.string, font: run.font, scale: grid.scale, isAntialiased: grid.isAntialiased)
    let along = Point(bearing: 90 + Double(run.rotation))
    let across = Point(x: -along.y, y: along.x)
    turn = AffineMatrix(origin: Point(x: 0, y: 0), u: along, v: across)
    let rect =
      run.rotation == 0 ? run.rect : Rect(around: run.rect.corners.map { Point(x: $0.dot(along), y: $0.dot(across)) })
    let room = rect.inset(by: run.outlineWidth)
    if !run.shrinks {
      layout = try viewport.workspace.layout(for: key)
    } else if let blockFont {
      layout = try Self.layout(key, inWholeZoomsOf: blockFont, fitting: room, in: viewport.workspace)
    } else {
      layout = try Self.layout(key, fitting: room, in: viewport.workspace)
    }
    let isBlocky = !layout.blocks.isEmpty
    outlineWidth =
      isBlocky && run.outlineWidth > 0 ? max((run.outlineWidth * scale).rounded(), 1) / scale : run.outlineWidth
    let fraction: Double = run.alignment == .left ? 0 : run.alignment == .center ? 0.5 : 1
    let x = rect.x + outlineWidth + (rect.width - 2 * outlineWidth - layout.width) * fraction
    // A baseline on a pixel boundary keeps the horizontal strokes sharp.
    let baseline = rect.center.y + (layout.ascent - layout.descent) / 2
    start = Point(x: isBlocky ? Double((x * scale + 0.501).floor) / scale : x, y: (baseline * scale).rounded() / scale)
  }

  /// The rectangle round the glyphs and their outline.
  var ink: Rect {
    guard !layout.ink.isEmpty else { return layout.ink }
    let rimmed: Rect = layout.ink.inset(by: -outlineWidth)
    let first: Point = turn.apply(toVector: start + Point(x: rimmed.x, y: rimmed.y))
    let second: Point = turn.apply(toVector: start + Point(x: rimmed.maxX, y: rimmed.maxY))
    return Rect(
      left: min(first.x, second.x), top: min(first.y, second.y), right: max(first.x, second.x),
      bottom: max(first.y, second.y))
  }

  /// The area that painting can touch. Colour glyphs get a wider margin, because they are filtered and snap to pixels.
  var extent: Rect { layout.ink.isEmpty ? layout.ink : ink.inset(by: (layout.hasColors ? -2 : -1) * pixel) }

  private static func layout(
    _ wanted: TextLayout.Key, inWholeZoomsOf font: any BlockFont, fitting room: Rect, in workspace: Workspace
  ) throws -> TextLayout {
    let em = Double(font.metrics.em)
    var key = wanted
    key.font.size = em / key.scale
    let least = try workspace.layout(for: key)
    let zoom = min(room.width / least.width, room.height / (least.ascent + least.descent))
    key.font.size = min(wanted.font.size, em * max((zoom + 1e-4).rounded(.down), 1) / key.scale)
    return try workspace.layout(for: key)
  }

  private static func layout(_ wanted: TextLayout.Key, fitting room: Rect, in workspace: Workspace) throws -> TextLayout
  {
    var key = wanted
    while true {
      let layout = try workspace.layout(for: key)
      let excess = max(layout.width / room.width, (layout.ascent + layout.descent) / room.height)
      // Text made of blocks shrinks in whole-pixel steps. No text shrinks below a size of one pixel.
      guard excess > 1.0001, key.font.size * key.scale > 1 else { return layout }
      let step =
        layout.blocks.isEmpty
        ? key.font.size * (1 - min(1 / excess, 0.999)) : max(key.font.size * (1 - 1 / excess) / 2, 1 / key.scale)
      key.font.size = max(key.font.size - step, 0.999 / key.scale)
    }
  }
}
