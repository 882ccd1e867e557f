import RetroLayers

/// A rounded rectangle or a ring, filled with a colour or a gradient.
final class FillNode: Node {
  private let viewport: Viewport
  private var coverage: Coverage?
  private var color: UInt32 = 0
  private var ramp: Ramp?
  private(set) var bounds: PixelRect = .zero

  init(_ viewport: Viewport) {
    self.viewport = viewport
  }

  var opaqueRect: PixelRect {
    ramp?.gradient.colors.allSatisfy { $0.alpha == 1 } ?? (color >> 24 == 255) ? coverage?.interior ?? .zero : .zero
  }

  func update(to drawing: Drawing) -> PixelRect? {
    guard case .fill(let shape, let paint) = drawing.content, let newCoverage = Coverage(shape, in: viewport) else {
      return nil
    }
    var isSamePaint = false
    switch paint.source {
    case .color(let newColor):
      isSamePaint = ramp == nil && color == newColor.pixel
      (color, ramp) = (newColor.pixel, nil)
    case .gradient(let gradient):
      isSamePaint = ramp?.gradient == gradient
      if !isSamePaint { ramp = Ramp(gradient, in: viewport, after: ramp) }
    }
    let (oldCoverage, oldBounds) = (coverage, bounds)
    if isSamePaint, newCoverage == oldCoverage { return .zero }
    coverage = newCoverage
    bounds = newCoverage.bounds.intersection(viewport.clip)
    if let ramp { bounds = ramp.trimmingClearEnds(of: bounds) } else if color == 0 { bounds = .zero }
    guard isSamePaint, let oldCoverage else { return bounds.union(oldBounds) }
    return newCoverage.difference(from: oldCoverage).intersection(bounds.union(oldBounds))
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    guard let coverage else { return }
    try rect.forEachPart(outside: coverage.hollow) { part in
      viewport.workspace.statistics.paintedPixels += part.width * part.height
      try withSource(covering: part) { source in
        if coverage.interior.contains(part) { return try target.composite(source, in: part) }
        try coverage.withMask(covering: part, from: viewport.workspace) {
          try target.composite(source, through: $0, in: part)
        }
      }
    }
  }

  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    guard let ramp, coverage?.interior.contains(rect) == true else {
      target.clear(rect)
      return try paint(rect, over: target)
    }
    viewport.workspace.statistics.paintedPixels += rect.width * rect.height
    ramp.write(rect, to: target)
  }

  private func withSource(covering rect: PixelRect, _ body: (Surface.Source) throws -> Void) throws {
    guard let ramp else { return try body(.color(color)) }
    try viewport.workspace.withScratch(.color, covering: rect) { surface in
      ramp.write(rect, to: surface)
      try body(.surface(surface))
    }
  }
}
