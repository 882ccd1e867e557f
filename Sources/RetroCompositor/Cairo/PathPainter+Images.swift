import CRetroCairo
import RetroLayers
import RetroPlatform

extension PathPainter {
  /// The reason why part of a drawing must be rasterised at the frame's resolution. The raw values appear in messages.
  enum PixelNeed: String, CaseIterable {
    case blur = "blurs"
    case conicGradient = "arc segments with gradients"
    case image = "images"
    case colorGlyph = "colour glyphs"
  }

  /// Returns why the drawing must be rasterised, or nil if paths can express it.
  func needForPixels(in drawing: Drawing) throws -> PixelNeed? {
    switch drawing.content {
    case .empty, .group, .faded, .masked:
      return nil
    case .shadow:
      return .blur
    case .fill(_, let paint):
      switch paint.source {
      case .color: return nil
      case .gradient(let gradient): if case .conic = gradient.geometry { return .conicGradient } else { return nil }
      case .image: return isVector ? .image : nil
      }
    case .text(let run):
      return try isVector && PlacedText(run, in: viewport).layout.hasColors ? .colorGlyph : nil
    case .image(let image):
      // Separate slices would show seams. Some SVG viewers smooth every image, and Cairo fails on a huge image in PDF.
      guard case .fill(_, let paint) = image.fills(atScale: viewport.scale).content,
        case .image(let copy) = paint.source
      else { return .image }
      let isVast = max(copy.size.width, copy.size.height) * viewport.scale > Double(Limits.side)
      let fails = target == CAIRO_SURFACE_TYPE_SVG && !isSmooth(drawing) || target == CAIRO_SURFACE_TYPE_PDF && isVast
      return fails ? .image : nil
    case .transformed(let leaf, let matrix):
      return try TransformedLeaf(leaf, by: matrix, in: viewport).needForPixels(in: self)
    }
  }

  /// Paints a whole frame. A vector surface holds every rasterised part in memory until it is finished, so if those
  /// parts are far larger in total than the frame, the whole frame is painted as one image instead.
  ///
  /// Returns nil normally. After that fallback, returns the reason that accounted for the most pixels.
  @discardableResult
  func paintFrame(_ drawing: Drawing) throws -> PixelNeed? {
    var held: [PixelNeed: Int] = [:]
    if isVector { try countPixels(heldFor: drawing, in: &held) }
    guard held.values.reduce(0, +) > max(4 * viewport.clip.area, 16 << 20) else {
      try paint(drawing)
      return nil
    }
    try paintAsImage(drawing)
    return PixelNeed.allCases.max { held[$0, default: 0] < held[$1, default: 0] }
  }

  private func countPixels(heldFor drawing: Drawing, in held: inout [PixelNeed: Int]) throws {
    if let need = try needForPixels(in: drawing) {
      held[need, default: 0] += try viewport.workspace.rasterizer.bounds(of: drawing, in: viewport).area
    } else {
      for child in drawing.children { try countPixels(heldFor: child, in: &held) }
    }
  }

  func paintAsImage(_ drawing: Drawing) throws {
    guard let surface = try rasterize(drawing) else { return }
    cairo_scale(context, 1 / viewport.scale, 1 / viewport.scale)
    paint(surface, isSmooth: isSmooth(drawing))
  }

  private func rasterize(_ drawing: Drawing) throws -> Surface? {
    let rasterizer: any Rasterizer = viewport.workspace.rasterizer
    guard renderer == .cairo else { return try rasterizer.surface(of: drawing, in: viewport) }
    let bounds: PixelRect = try rasterizer.bounds(of: drawing, in: viewport)
    return try bounds.isEmpty
      ? nil : Surface(bounds, in: viewport) { try $0.paintWithCairoOnly(drawing, within: bounds) }
  }

  /// Paints a surface at the position of its `rect`, with one pixel to a user unit.
  func paint(_ surface: Surface, isSmooth: Bool) {
    guard isSmooth || target != CAIRO_SURFACE_TYPE_SVG || !paintAsBlocks(surface) else { return }
    let rect = surface.rect
    cairo_rectangle(context, Double(rect.x), Double(rect.y), Double(rect.width), Double(rect.height))
    fill(with: surface, isSmooth: isSmooth, repeats: false)
  }

  func fill(with image: ImagePaint) throws {
    let size = image.size
    var tile: ImagePaint.Tile = image.tile
    if tile.source.svg != nil { tile.drawnSize = image.drawnPixels(atScale: viewport.scale) }
    let surface = try viewport.workspace.surface(for: tile)
    // An image thinner than Cairo's 1/256-pixel grid would not show, and its matrix might not be invertible.
    guard min(size.width, size.height) * viewport.scale >= 1 / 256 else { return cairo_new_path(context) }
    try (max(size.width, size.height) * viewport.scale).checked(
      in: 0...Limits.coordinate, as: "an image's scaled size in pixels")
    var matrix = image.matrix
    // pixman's coordinates end at 32,767, so a repeating image is anchored at the repeat nearest the origin.
    if let shift = image.repeatsToOrigin { matrix.origin = matrix.origin + shift }
    if image.fit == .aspectFill { cairo_clip(context) } else if image.fit != nil { cairo_new_path(context) }
    transform(to: matrix)
    if image.fit != nil {
      cairo_rectangle(context, 0, 0, Double(image.tile.crop.width), Double(image.tile.crop.height))
    }
    if let drawn = tile.drawnSize {
      cairo_scale(context, Double(tile.crop.width) / Double(drawn.x), Double(tile.crop.height) / Double(drawn.y))
    }
    let repeats = image.tile.repeatsAcross || image.tile.repeatsDown
    if repeats { try checkReachOfRepeats() }
    fill(with: surface, isSmooth: image.isSmooth && viewport.isAntialiased, repeats: repeats)
  }

  /// Throws if the repeats exceed pixman's coordinate range, beyond which pixman silently paints nothing. The context's
  /// user unit must be one pixel of the image.
  private func checkReachOfRepeats() throws {
    let reaches = [cairo_path_extents, cairo_clip_extents].map { extents in
      var left = 0.0
      var top = 0.0
      var right = 0.0
      var bottom = 0.0
      extents(context, &left, &top, &right, &bottom)
      return max(-left, -top, right, bottom)
    }
    guard let reach = reaches.min(), reach > 32_000 else { return }
    throw RetroBarError(
      "an image repeats over \(reach.rounded().plain) of its own pixels, past the limit of 32000; lower its imageScale")
  }

  private func fill(with surface: Surface, isSmooth: Bool, repeats: Bool) {
    if !isSmooth { onHardImage(surface.rect) }
    cairo_set_source_surface(context, surface.handle, Double(surface.rect.x), Double(surface.rect.y))
    cairo_pattern_set_filter(cairo_get_source(context), isSmooth ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST)
    // With padded edges, Cairo copies an image into a PDF for each use, and Cairo 1.18 rasterises a whole SVG.
    cairo_pattern_set_extend(
      cairo_get_source(context), repeats ? CAIRO_EXTEND_REPEAT : isVector ? CAIRO_EXTEND_NONE : CAIRO_EXTEND_PAD)
    cairo_fill(context)
  }

  private func isSmooth(_ drawing: Drawing) -> Bool {
    if case .transformed(let leaf, _) = drawing.content { return isSmooth(leaf) }
    if case .image(let image) = drawing.content, !image.isSmooth { return false }
    if case .fill(_, let paint) = drawing.content, case .image(let image) = paint.source, !image.isSmooth {
      return false
    }
    return viewport.isAntialiased
  }
}

extension ImagePaint {
  /// The size of one copy of the image, in points.
  fileprivate var size: Size {
    Size(
      width: hypot(matrix.u.x, matrix.u.y) * Double(tile.crop.width),
      height: hypot(matrix.v.x, matrix.v.y) * Double(tile.crop.height))
  }

  /// The shift, by a whole number of repeats, that brings the image nearest to the origin. Nil if it does not repeat.
  fileprivate var repeatsToOrigin: Point? {
    guard tile.repeatsAcross || tile.repeatsDown else { return nil }
    let u = matrix.u * Double(tile.crop.width)
    let v = matrix.v * Double(tile.crop.height)
    let origin = matrix.origin
    let area = u.x * v.y - u.y * v.x
    return u * (tile.repeatsAcross ? ((origin.y * v.x - origin.x * v.y) / area).rounded() : 0)
      + v * (tile.repeatsDown ? ((origin.x * u.y - origin.y * u.x) / area).rounded() : 0)
  }
}

extension ImagePaint {
  /// The pixels that an SVG is drawn with: one for each of the frame's if they line up, and otherwise more, so that
  /// resampling does not blur it. One that is far larger than any frame is drawn smaller.
  fileprivate func drawnPixels(atScale scale: Double) -> SIMD2<Int> {
    let edges: [Double] = [matrix.origin.x, matrix.origin.y, size.width, size.height].map { $0 * scale }
    let isAligned: Bool = matrix.u.x * matrix.u.y == 0 && edges.allSatisfy { abs($0.remainder(dividingBy: 1)) < 1e-6 }
    let samples: Double = isAligned ? 1 : (1024 / max(edges[2], edges[3], 1)).rounded(.down).clamped(to: 1...4)
    let sides: [Double] = edges[2...].map { ($0 * samples).rounded().clamped(to: 1...Double(Limits.frameSide)) }
    let shrink: Double = min((Double(Limits.svgPixels) / (sides[0] * sides[1])).squareRoot(), 1)
    return SIMD2(sides.map { Int($0 * shrink) })
  }
}

extension Surface {
  private static func showing(_ tile: ImagePaint.Tile) throws -> Surface {
    guard let svg = tile.source.svg, let size = tile.drawnSize else {
      return try Surface(tile.source.pixels(), crop: tile.crop)
    }
    let surface: Surface = try Surface(.color, rect: PixelRect(x: 0, y: 0, width: size.x, height: size.y))
    cairo_scale(surface.context, Double(size.x) / Double(tile.crop.width), Double(size.y) / Double(tile.crop.height))
    cairo_translate(surface.context, -Double(tile.crop.x), -Double(tile.crop.y))
    cairo_scale(surface.context, Double(svg.bounds.width) / svg.size.x, Double(svg.bounds.height) / svg.size.y)
    try reportingErrors(in: tile.source.path.quoted) { try svg.draw(in: surface.context, ownedBy: surface) }
    surface.flush()
    return surface
  }

  /// Returns a tile's cropped and tinted pixels. Cairo repeats along both axes or neither, so a tile that repeats along
  /// only one is padded with its edge pixels along the other.
  static func holding(_ tile: ImagePaint.Tile) throws -> Surface {
    let view = try showing(tile).tinted(tile.tint)
    guard tile.repeatsAcross != tile.repeatsDown else { return view }
    let (rimX, rimY) = tile.repeatsAcross ? (0, 4) : (4, 0)
    let rimmed = try Surface(
      .color, rect: PixelRect(left: -rimX, top: -rimY, right: view.rect.width + rimX, bottom: view.rect.height + rimY))
    for y in rimmed.rect.y..<rimmed.rect.maxY {
      let row = view.words(x: 0, y: y.clamped(to: 0...view.rect.height - 1))
      for x in rimmed.rect.x..<rimmed.rect.maxX {
        rimmed.words(x: x, y: y).pointee = row[x.clamped(to: 0...view.rect.width - 1)]
      }
    }
    return rimmed
  }
}
