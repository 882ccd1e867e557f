import RetroLayers

/// The blurred alpha of a node, in one colour.
final class ShadowNode: Node {
  private let viewport: Viewport
  private let sigma: Double
  private let filter: GaussianBlur
  /// The source node's viewport, on the blur's coarse grid.
  private let coarseViewport: Viewport
  private var source: Slot = Slot()
  private var color: UInt32 = 0
  /// The cached blur over the whole viewport. Only the part that the source's changes affect is blurred again.
  private var cached: Workspace.CachedSurface?
  private var stale: PixelRect = .zero
  /// Whether the cached blur may be shared with a clone, and so is read-only. True at most until the source changes.
  private var isShared: Bool
  private(set) var bounds: PixelRect = .zero

  init(_ viewport: Viewport, sigma: Double) {
    self.viewport = viewport
    self.sigma = sigma
    filter = GaussianBlur(sigma: sigma * viewport.scale)
    coarseViewport = filter.sourceViewport(for: viewport.clip, of: viewport)
    isShared = viewport.workspace.shared != nil
  }

  func update(to drawing: Drawing) throws -> PixelRect? {
    guard case .shadow(let child, let newColor, sigma, _) = drawing.content else {
      return nil
    }
    let moved = try source.show(child, in: coarseViewport)
    let oldBounds = bounds
    let oldColor = color
    bounds = filter.spread(of: source.bounds).intersection(viewport.clip)
    color = newColor.pixel
    var changed = filter.spread(of: moved).grown(by: filter.step).intersection(bounds.union(oldBounds))
    // The bounds can change even when the source's pixels do not.
    bounds.forEachPart(outside: oldBounds) { changed = changed.union($0) }
    oldBounds.forEachPart(outside: bounds) { changed = changed.union($0) }
    stale = stale.union(changed)
    if isShared, cached != nil, !changed.isEmpty {
      isShared = false
      cached = nil
    }
    return color == oldColor ? changed : bounds.union(oldBounds)
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    func paint(through mask: Surface) {
      withUnsafePointer(to: color) {
        target.blend(ColorRows(first: $0, stride: 0, isOneColorPerRow: true), through: mask, in: rect)
      }
    }
    let workspace = viewport.workspace
    if cached == nil, !workspace.isBuildingRun, workspace.hasRoom(for: viewport.clip.area) {
      let whole: Drawing = .shadow(of: source.shown, color: .black, blur: sigma)
      cached = workspace.cache(try isShared ? viewport.sharedSurface(of: whole, .alpha, else: wholeBlur) : wholeBlur())
      stale = .zero
    }
    guard let mask = cached?.surface else {
      return try workspace.withScratch(.alpha, covering: rect) { mask in
        try writeBlur(of: rect, to: mask)
        paint(through: mask)
      }
    }
    if !stale.intersection(rect).isEmpty {
      try writeBlur(of: stale.intersection(bounds), to: mask)
      stale = .zero
    }
    paint(through: mask)
  }

  private func wholeBlur() throws -> Surface {
    let mask: Surface = try Surface(.alpha, rect: viewport.clip)
    try writeBlur(of: bounds, to: mask)
    return mask
  }

  private func writeBlur(of rect: PixelRect, to mask: Surface) throws {
    let area = filter.sourceRect(for: rect).intersection(source.bounds)
    guard !area.isEmpty else { return mask.clear(rect) }
    viewport.workspace.statistics.blurredPixels += area.area
    try source.withPixels(of: area, from: viewport.workspace) {
      try filter.apply(to: $0, area: area, writing: rect, of: mask)
    }
  }
}
