import RetroLayers

/// Paints a shape or a line of text, by multiplying a paint by a coverage.
final class LeafNode: Node {
  private enum Source {
    case color(UInt32)
    case shader(GradientShader)
    case picture(RasterizedLeaf)
    /// One column of an image, which is repeated.
    case column(RasterizedLeaf)
  }

  private let viewport: Viewport
  private var drawing: Drawing = .empty
  private var coverage: (any Coverage)?
  private var source: Source = .color(0)
  private var isOpaque: Bool = false
  private var rounding: UInt16 = Rounding.ours
  private(set) var bounds: PixelRect = .zero
  /// Pixels that the leaf is known to cover wholly.
  private(set) var solidRect: PixelRect = .zero

  init(_ viewport: Viewport) {
    self.viewport = viewport
  }

  var opaqueRect: PixelRect { isOpaque ? solidRect : .zero }

  /// The coverage, if the paint is opaque and the coverage therefore equals the leaf's alpha.
  var coverageAsMask: (any Coverage)? { isOpaque ? coverage : nil }

  /// Whether caching the leaf saves time. A colour or an axis-aligned gradient is as quick to paint as to copy.
  var isWorthCaching: Bool { if case .shader(let shader) = source { !shader.isAxisAligned } else { false } }

  func update(to drawing: Drawing) throws -> PixelRect? {
    coverage != nil && drawing == self.drawing ? .zero : try change(to: drawing)
  }

  private func change(to drawing: Drawing) throws -> PixelRect? {
    let changed: PixelRect
    switch drawing.content {
    case .fill(let shape, let paint):
      changed =
        try change(to: shape, filledWith: paint)
        ?? change(toPicture: RasterizedLeaf(drawing, format: .color, in: viewport))
    case .text(let run):
      changed = try change(to: run)
    case .transformed:
      changed = change(toPicture: try RasterizedLeaf(drawing, format: .color, in: viewport))
    case .empty, .group, .faded, .masked, .shadow, .image:
      return nil
    }
    self.drawing = drawing
    return changed
  }

  /// Returns nil if Cairo must rasterise the shape and its paint together.
  @inline(__always)
  private func change(to shape: Shape, filledWith paint: Paint) throws -> PixelRect? {
    switch paint.source {
    case .color(let color):
      return change(to: try shape.coverage(in: viewport)) { adopt(color) }
    case .gradient(let gradient):
      guard !Rounding.needsCairoFill(gradient, in: shape) else { return nil }
      return change(to: try shape.coverage(in: viewport)) { adopt(gradient) }
    case .image(let image):
      guard let column = try ImageColumn.drawing(for: shape, filledWith: image, in: viewport) else { return nil }
      return try change(to: shape.coverage(in: viewport)) { try adopt(column: column) }
    }
  }

  private func change(to run: TextRun) throws -> PixelRect {
    let text: PlacedText = try PlacedText(run, in: viewport)
    guard !text.layout.hasColors else {
      return change(toPicture: RasterizedLeaf(.text(run), format: .color, extent: text.extent, in: viewport))
    }
    var glyphs: TextRun = run
    glyphs.color = .black
    return change(to: RasterizedLeaf(.text(glyphs), format: .alpha, extent: text.extent, in: viewport)) {
      adopt(run.color)
    }
  }

  private func change(toPicture rasterized: RasterizedLeaf) -> PixelRect {
    change(to: rasterized) {
      source = .picture(rasterized)
      isOpaque = false
      return false
    }
  }

  /// `adoptPaint` returns whether the paint is the same as before.
  @inline(__always)
  private func change(to newCoverage: any Coverage, adoptPaint: () throws -> Bool) rethrows -> PixelRect {
    let moved: PixelRect? = coverage.map(newCoverage.takeOver)
    let oldBounds: PixelRect = bounds
    coverage = newCoverage
    bounds = newCoverage.bounds.intersection(viewport.clip)
    rounding = Rounding.ours
    let isSamePaint: Bool = try adoptPaint()
    solidRect = newCoverage.interior.intersection(bounds)
    return isSamePaint ? (moved ?? bounds).intersection(bounds.union(oldBounds)) : bounds.union(oldBounds)
  }

  // Each `adopt` sets the paint, trims from the bounds any area that the paint leaves transparent, and returns whether
  // the paint is unchanged.

  private func adopt(_ color: Color) -> Bool {
    let needsCairoFill: Bool = coverage?.hasCairosRounding == true
    let pixel: UInt32 = needsCairoFill ? Rounding.cairoPixel(of: color) : color.pixel
    isOpaque = pixel >> 24 == 255
    if needsCairoFill, isOpaque { rounding = Rounding.cairosForOpaqueColor }
    if pixel == 0 { bounds = .zero }
    if case .color(pixel) = source { return true }
    source = .color(pixel)
    return false
  }

  private func adopt(_ gradient: Gradient) -> Bool {
    let previous: GradientShader? = if case .shader(let shader) = source { shader } else { nil }
    if let previous, previous.gradient == gradient {
      bounds = previous.trimmingClearEnds(of: bounds)
      return true
    }
    let shader: GradientShader = GradientShader(gradient, in: viewport, after: previous ?? viewport.lastShader)
    if previous == nil { viewport.lastShader = shader }
    source = .shader(shader)
    isOpaque = shader.isOpaque
    bounds = shader.trimmingClearEnds(of: bounds)
    return false
  }

  private func adopt(column: Drawing) throws -> Bool {
    if case .column(let rasterized) = source, rasterized.drawing == column { return true }
    source = .column(try RasterizedLeaf(column, format: .color, in: viewport))
    isOpaque = false
    return false
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    try paint(rect, on: target, isReplacing: false)
  }

  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    try paint(rect, on: target, isReplacing: true)
  }

  /// Composites `rect`, which must lie within `solidRect`, through a mask.
  func paint(_ rect: PixelRect, over target: Surface, through mask: Surface?) throws {
    try paint(rect, on: target, isReplacing: false, through: mask)
  }

  private func paint(_ rect: PixelRect, on target: Surface, isReplacing: Bool, through outer: Surface? = nil) throws {
    viewport.workspace.statistics.paintedPixels += rect.area
    @inline(__always)
    func paint(with rows: (PixelRect, _ mask: Surface?) throws -> ColorRows) throws {
      try coverage?.forEachRun(in: rect) { part, run in
        switch run {
        case .clear:
          if isReplacing { target.clear(part) }
        case .solid:
          let colors: ColorRows = try rows(part, outer)
          guard outer == nil, isReplacing || isOpaque else { return target.blend(colors, through: outer, in: part) }
          target.copy(colors, in: part)
        case .edge(let mask):
          guard isReplacing else { return target.blend(try rows(part, mask), through: mask, in: part) }
          target.copy(try rows(part, mask), in: part)
          target.cut(part, by: mask, rounding: rounding)
        }
      }
    }
    switch source {
    case .color(let pixel):
      if isOpaque, !isReplacing, let polygon = coverage as? PolygonCoverage {
        return polygon.cover(rect, of: target, color: pixel)
      }
      try withUnsafePointer(to: pixel) { color in
        try paint { _, _ in ColorRows(first: color, stride: 0, isOneColorPerRow: true, rounding: rounding) }
      }
    case .shader(let shader) where shader.isAxisAligned:
      let line = shader.line(across: bounds, within: viewport.clip)
      try paint { part, _ in line.moved(x: part.x - bounds.x, y: part.y - bounds.y) }
    case .shader(let shader):
      try viewport.workspace.withScratch(.color, covering: rect) { scratch in
        try paint { shader.rows(of: $0, where: $1, on: scratch) }
      }
    case .picture(let rasterized):
      let pixels = try rasterized.pixels()
      try paint { part, _ in ColorRows(pixels, at: part) }
      withExtendedLifetime(pixels) {}
    case .column(let rasterized):
      let pixels: Surface = try rasterized.pixels()
      try paint { part, _ in
        ColorRows(first: pixels.words(x: pixels.rect.x, y: part.y), stride: pixels.stride / 4, isOneColorPerRow: true)
      }
      withExtendedLifetime(pixels) {}
    }
  }
}
