import RetroLayers

/// A shape or a line of text: a coverage times a paint.
final class LeafNode: Node {
  private enum Source {
    case color(UInt32)
    case ramp(Ramp)
    case picture(Sprite)
  }

  private let viewport: Viewport
  private var drawing: Drawing = .empty
  private var coverage: (any Coverage)?
  private var source: Source = .color(0)
  private var isOpaque: Bool = false
  private var half: UInt16 = 128
  private(set) var bounds: PixelRect = .zero
  private(set) var opaqueRect: PixelRect = .zero

  init(_ viewport: Viewport) {
    self.viewport = viewport
  }

  /// The coverage, if that is all there is to the leaf's alpha.
  var coverageAsMask: (any Coverage)? { isOpaque ? coverage : nil }

  /// A colour or an upright gradient is painted as quickly as it would be copied.
  var isWorthKeeping: Bool { if case .ramp(let ramp) = source { !ramp.isUpright } else { false } }

  func update(to drawing: Drawing) throws -> PixelRect? {
    coverage != nil && (drawing.isIdentical(to: self.drawing) || drawing == self.drawing)
      ? .zero : try change(to: drawing)
  }

  private func change(to drawing: Drawing) throws -> PixelRect? {
    let (newCoverage, paint): (any Coverage, Paint?)
    switch drawing.content {
    case .fill(let shape, let shapePaint):
      paint = shapePaint.needsCairo(for: shape) ? nil : shapePaint
      newCoverage = try paint == nil ? Sprite(drawing, format: .color, in: viewport) : shape.coverage(in: viewport)
    case .text(var run):
      paint = try PlacedText(run, in: viewport).layout.hasColors ? nil : .color(run.color)
      if paint != nil { run.color = .black }
      newCoverage = try Sprite(.text(run), format: paint == nil ? .color : .alpha, in: viewport)
    case .empty, .group, .faded, .masked, .shadow, .image:
      return nil
    }
    let (moved, oldBounds) = (coverage.map(newCoverage.difference), bounds)
    (self.drawing, coverage, bounds) = (drawing, newCoverage, newCoverage.bounds.intersection(viewport.clip))
    let isSamePaint = adopt(paint)
    opaqueRect = isOpaque ? newCoverage.interior : .zero
    return isSamePaint ? (moved ?? bounds).intersection(bounds.union(oldBounds)) : bounds.union(oldBounds)
  }

  /// Leaves out of the bounds what the paint leaves clear, and returns whether it is the same as before.
  private func adopt(_ paint: Paint?) -> Bool {
    let old = source
    half = 128
    switch paint?.source {
    case .color(let color):
      // A path or a glyph gets its colour as Cairo would give it, because stored goldens hold that rounding.
      let pixel = coverage is Sprite ? color.cairoPixel : color.pixel
      half = coverage is Sprite && pixel >> 24 == 255 ? 127 : 128
      (source, isOpaque) = (.color(pixel), pixel >> 24 == 255)
      if pixel == 0 { bounds = .zero }
      if case .color(pixel) = old { return true }
    case .gradient(let gradient):
      let previous: Ramp? = if case .ramp(let ramp) = old { ramp } else { nil }
      let ramp =
        previous.flatMap { $0.gradient == gradient ? $0 : nil }
        ?? Ramp(gradient, in: viewport, after: previous ?? viewport.lastRamp)
      if previous == nil { viewport.lastRamp = ramp }
      (source, isOpaque, bounds) = (.ramp(ramp), ramp.isOpaque, ramp.trimmingClearEnds(of: bounds))
      return ramp === previous
    case .image, nil:
      (source, isOpaque) = ((coverage as? Sprite).map(Source.picture) ?? .color(0), false)
    }
    return false
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    try paint(rect, on: target, isReplacing: false)
  }

  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    try paint(rect, on: target, isReplacing: true)
  }

  private func paint(_ rect: PixelRect, on target: Surface, isReplacing: Bool) throws {
    let (workspace, isOpaque, half) = (viewport.workspace, isOpaque, half)
    workspace.statistics.paintedPixels += rect.area
    @inline(__always)
    func paint(with spans: (PixelRect, _ mask: Surface?) throws -> Spans) throws {
      try coverage?.forEachRun(in: rect) { part, run in
        switch run {
        case .clear:
          if isReplacing { target.clear(part) }
        case .solid:
          isReplacing || isOpaque
            ? target.copy(try spans(part, nil), in: part) : target.blend(try spans(part, nil), through: nil, in: part)
        case .edge(let mask):
          guard isReplacing else { return target.blend(try spans(part, mask), through: mask, in: part) }
          target.copy(try spans(part, mask), in: part)
          target.cut(part, by: mask, half: half)
        }
      }
    }
    switch source {
    case .color(let pixel):
      try withUnsafePointer(to: pixel) { color in
        try paint { _, _ in Spans(first: color, stride: 0, isEven: true, half: half) }
      }
    case .ramp(let ramp) where ramp.isUpright:
      let line = ramp.line(across: bounds, within: viewport.clip)
      try paint { part, _ in line.moved(x: part.x - bounds.x, y: part.y - bounds.y) }
    case .ramp(let ramp):
      try workspace.withScratch(.color, covering: rect) { scratch in
        try paint { ramp.spans(of: $0, where: $1, on: scratch) }
      }
    case .picture(let sprite):
      let pixels = try sprite.pixels()
      try paint { part, _ in Spans(pixels, at: part) }
      withExtendedLifetime(pixels) {}
    }
  }
}

extension Paint {
  /// Cairo filters images. It also paints a linear gradient in a path, because stored goldens hold its rounding.
  fileprivate func needsCairo(for shape: Shape) -> Bool {
    switch source {
    case .color: false
    case .gradient(let gradient): if case .line = gradient.course, case .path = shape.outline { true } else { false }
    case .image: true
    }
  }
}
