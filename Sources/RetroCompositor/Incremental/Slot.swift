import RetroLayers

/// A position in the node tree. It holds whichever kind of node its drawing needs, and replaces the node as necessary.
struct Slot: ~Copyable {
  private var node: (any Node)?
  private(set) var shown: Drawing = .empty
  /// The pixels that the last `show` changed. `hasNewNode` tells whether the last update replaced the node.
  private var change: PixelRect = .zero
  private var hasNewNode: Bool = false
  private(set) var bounds: PixelRect = .zero
  private(set) var opaqueRect: PixelRect = .zero
  private(set) var leaf: LeafNode?

  /// Shows `drawing` from now on, and returns the pixels that may differ from what was shown before.
  @inline(__always)
  mutating func show(_ drawing: Drawing, in viewport: Viewport) throws -> PixelRect {
    change = .zero
    // The evaluator returns the identical drawing for a layer that it has not redrawn, so identity is a quick test.
    if !drawing.isIdentical(to: shown) { try update(to: drawing, in: viewport) }
    return change
  }

  /// Adds the last change to `region`, as separate rectangles if its parts lie far apart, like a knob and its label.
  @inline(__always)
  func addChange(within clip: PixelRect, to region: inout DirtyRegion) {
    let area: PixelRect = change.intersection(clip)
    guard !area.isEmpty else { return }
    guard area.area > DirtyRegion.leastSaving, !hasNewNode, let node else { return region.add(area) }
    node.addChange(within: area, to: &region)
  }

  private mutating func update(to drawing: Drawing, in viewport: Viewport) throws {
    if case .image(let image) = drawing.content {
      guard drawing != shown else { return }
      try updateNode(to: image.fills(atScale: viewport.frame.scale), in: viewport)
    } else {
      try updateNode(to: drawing, in: viewport)
    }
    shown = drawing
  }

  private mutating func updateNode(to drawing: Drawing, in viewport: Viewport) throws {
    guard let node, let changed = try node.update(to: drawing) else {
      return try replaceNode(for: drawing, in: viewport)
    }
    hasNewNode = false
    change = changed
    bounds = node.bounds
    opaqueRect = node.opaqueRect
  }

  private mutating func replaceNode(for drawing: Drawing, in viewport: Viewport) throws {
    let oldBounds: PixelRect = bounds
    node = Self.makeNode(for: drawing, in: viewport)
    leaf = node as? LeafNode
    _ = try node?.update(to: drawing)
    hasNewNode = true
    bounds = node?.bounds ?? .zero
    opaqueRect = node?.opaqueRect ?? .zero
    change = bounds.union(oldBounds)
  }

  @inline(__always)
  func paint(_ rect: PixelRect, over target: Surface) throws {
    let part = rect.intersection(bounds)
    if !part.isEmpty { try node?.paint(part, over: target) }
  }

  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    let part = rect.intersection(bounds)
    rect.forEachPart(outside: part, target.clear)
    if !part.isEmpty { try node?.paint(part, replacing: target) }
  }

  /// Paints `rect` of this slot alone on a scratch surface, and passes the surface to `body`.
  func withPixels(of rect: PixelRect, from workspace: Workspace, _ body: (Surface) throws -> Void) throws {
    try workspace.withScratch(.color, covering: rect) { surface in
      try paint(rect, replacing: surface)
      try body(surface)
    }
  }

  private static func makeNode(for drawing: Drawing, in viewport: Viewport) -> (any Node)? {
    switch drawing.content {
    case .empty, .image: nil
    case .fill, .text, .transformed: LeafNode(viewport)
    case .group(let children): GroupNode(viewport, count: children.count)
    case .faded: OpacityNode(viewport)
    case .masked: MaskNode(viewport)
    case .shadow(_, _, let sigma, _): ShadowNode(viewport, sigma: sigma)
    }
  }
}
