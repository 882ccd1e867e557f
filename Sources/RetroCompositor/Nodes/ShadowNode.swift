import RetroLayers

/// The blurred alpha of a node, in one colour.
final class ShadowNode: Node {
  private let viewport: Viewport
  private let source: Slot = Slot()
  private var blur: (sigma: Double, filter: GaussianBlur, viewport: Viewport)?
  private var color: UInt32 = 0
  private var kept: Workspace.Kept?
  private var updatesSinceChange: Int = 0
  private(set) var bounds: PixelRect = .zero

  init(_ viewport: Viewport) {
    self.viewport = viewport
  }

  func update(to drawing: Drawing) throws -> PixelRect? {
    guard case .shadow(let child, let newColor, let sigma) = drawing.content, sigma == blur?.sigma ?? sigma else {
      return nil
    }
    let (_, filter, coarseViewport) = blur ?? makeBlur(sigma: sigma)
    let isSameShape = try source.show(child, in: coarseViewport).isEmpty
    let oldBounds = bounds
    // Sources that look the same can still have other bounds.
    bounds = filter.spread(of: source.bounds).intersection(viewport.clip)
    defer { color = newColor.pixel }
    if isSameShape, bounds == oldBounds {
      updatesSinceChange += 1
      return color == newColor.pixel ? .zero : bounds
    }
    (kept, updatesSinceChange) = (nil, 0)
    return bounds.union(oldBounds)
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    let workspace = viewport.workspace
    if kept != nil {
      workspace.statistics.cacheHits += 1
    } else if updatesSinceChange > 0, !workspace.isBuildingRun, workspace.hasRoom(for: bounds.width * bounds.height) {
      let mask = try Surface(.alpha, rect: bounds)
      try writeBlur(of: bounds, to: mask)
      kept = workspace.keep(mask)
    }
    if let kept { return try target.composite(.color(color), through: kept.surface, in: rect) }
    try workspace.withScratch(.alpha, covering: rect) { mask in
      try writeBlur(of: rect, to: mask)
      try target.composite(.color(color), through: mask, in: rect)
    }
  }

  private func writeBlur(of rect: PixelRect, to mask: Surface) throws {
    guard let filter = blur?.filter else { return }
    let area = filter.coarseRect(for: rect).grown(by: filter.radius).intersection(source.bounds)
    guard !area.isEmpty else { return mask.clear(rect) }
    viewport.workspace.statistics.blurredPixels += area.width * area.height
    try source.withPixels(of: area, from: viewport.workspace) {
      filter.apply(to: $0, area: area, writing: rect, of: mask)
    }
  }

  private func makeBlur(sigma: Double) -> (sigma: Double, filter: GaussianBlur, viewport: Viewport) {
    let filter = GaussianBlur(sigma: sigma * viewport.scale)
    let coarse = Viewport(
      scale: viewport.scale / Double(filter.step), clip: filter.coarseRect(for: viewport.clip).grown(by: filter.radius),
      isAntialiased: viewport.isAntialiased || filter.step > 1, workspace: viewport.workspace)
    blur = (sigma, filter, coarse)
    return (sigma, filter, coarse)
  }
}
