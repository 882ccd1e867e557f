import RetroLayers

/// Paints one node masked by the alpha of another.
final class MaskNode: Node {
  private let viewport: Viewport
  private var content: Slot = Slot()
  private var mask: Slot = Slot()
  private(set) var bounds: PixelRect = .zero
  private(set) var opaqueRect: PixelRect = .zero

  init(_ viewport: Viewport) {
    self.viewport = viewport
  }

  func update(to drawing: Drawing) throws -> PixelRect? {
    guard case .masked(let child, let maskDrawing) = drawing.content else { return nil }
    let oldBounds = bounds
    let changed = try content.show(child, in: viewport).union(mask.show(maskDrawing, in: viewport))
    bounds = content.bounds.intersection(mask.bounds)
    opaqueRect = content.opaqueRect.intersection(mask.opaqueRect)
    return changed.intersection(bounds.union(oldBounds))
  }

  func addChange(within area: PixelRect, to region: inout DirtyRegion) {
    content.addChange(within: area, to: &region)
    mask.addChange(within: area, to: &region)
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    let workspace = viewport.workspace
    guard let coverage = mask.leaf?.coverageAsMask else {
      return try content.withPixels(of: rect, from: workspace) { pixels in
        try mask.withPixels(of: rect, from: workspace) { try target.composite(pixels, through: $0, in: rect) }
      }
    }
    try coverage.forEachRun(in: rect) { part, run in
      if case .clear = run { return }
      // Opaque content under full coverage hides the target, so the content can overwrite the target without blending.
      if case .solid = run, content.opaqueRect.contains(part) { return try content.paint(part, replacing: target) }
      if let leaf = content.leaf, leaf.solidRect.contains(part) {
        return try leaf.paint(part, over: target, through: run.mask)
      }
      try content.withPixels(of: part, from: workspace) {
        target.blend(ColorRows($0, at: part), through: run.mask, in: part)
      }
    }
  }

  /// On a transparent backdrop the content is painted straight to the target, and then multiplied by the coverage.
  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    guard let coverage = mask.leaf?.coverageAsMask else {
      target.clear(rect)
      return try paint(rect, over: target)
    }
    try content.paint(rect, replacing: target)
    try coverage.forEachRun(in: rect) { part, run in
      switch run {
      case .clear: target.clear(part)
      case .solid: break
      case .edge(let mask): target.cut(part, by: mask)
      }
    }
  }
}
