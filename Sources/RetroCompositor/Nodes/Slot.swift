import RetroLayers

/// The part of a frame that a tree of nodes paints, and at what resolution. It never changes for one tree.
final class Viewport {
  let scale: Double
  let clip: PixelRect
  let isAntialiased: Bool
  let workspace: Workspace
  /// The frame's own pixels, if a blur paints on coarser ones. Lettering and slices snap to them.
  let frame: (scale: Double, isAntialiased: Bool)
  /// The next leaf may share its stops, as a thousand segments of an arc do.
  var lastRamp: Ramp?

  init(scale: Double, clip: PixelRect, isAntialiased: Bool, workspace: Workspace, within outer: Viewport? = nil) {
    frame = outer?.frame ?? (scale, isAntialiased)
    (self.scale, self.clip, self.isAntialiased, self.workspace) = (scale, clip, isAntialiased, workspace)
  }

  /// A length in pixels, on a grid, so that an edge which stands still is not moved by rounding error.
  func pixels(_ points: Double) -> Double { (points * scale * 1024).rounded() / 1024 }
}

/// The pixel form of one part of a drawing. It lives from frame to frame, so it can tell what changed.
protocol Node: AnyObject {
  /// The pixels that the node can touch, within its viewport.
  var bounds: PixelRect { get }

  /// Pixels that the node is known to cover with opaque colour.
  var opaqueRect: PixelRect { get }

  /// Takes on a new drawing and returns the pixels that may differ, or nil if the drawing is of another kind.
  func update(to drawing: Drawing) throws -> PixelRect?

  /// Composites `rect`, a part of the bounds, over the target.
  func paint(_ rect: PixelRect, over target: Surface) throws

  /// Gives the same pixels as clearing `rect` and painting over it.
  func paint(_ rect: PixelRect, replacing target: Surface) throws
}

extension Node {
  var opaqueRect: PixelRect { .zero }

  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    target.clear(rect)
    try paint(rect, over: target)
  }
}

/// A place in the tree, which holds whatever kind of node its drawing needs.
final class Slot {
  private var node: (any Node)?
  /// The image whose fills it shows.
  private var image: Drawing?
  private(set) var bounds: PixelRect = .zero
  private(set) var opaqueRect: PixelRect = .zero

  var leaf: LeafNode? { node.flatMap { type(of: $0) == LeafNode.self ? unsafeDowncast($0, to: LeafNode.self) : nil } }

  /// Shows `drawing` from now on, and returns the pixels that may differ from what was shown before.
  func show(_ drawing: Drawing, in viewport: Viewport) throws -> PixelRect {
    if image == nil, let node, let changed = try node.update(to: drawing) {
      (bounds, opaqueRect) = (node.bounds, node.opaqueRect)
      return changed
    }
    return try showAnother(drawing, in: viewport)
  }

  private func showAnother(_ drawing: Drawing, in viewport: Viewport) throws -> PixelRect {
    guard drawing != image else { return .zero }
    image = nil
    if case .image(let placed) = drawing.content {
      defer { image = drawing }
      return try show(placed.fills(atScale: viewport.frame.scale), in: viewport)
    }
    let oldBounds = bounds
    node = Self.makeNode(for: drawing, in: viewport)
    _ = try node?.update(to: drawing)
    (bounds, opaqueRect) = (node?.bounds ?? .zero, node?.opaqueRect ?? .zero)
    return bounds.union(oldBounds)
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    let part = rect.intersection(bounds)
    if !part.isEmpty { try node?.paint(part, over: target) }
  }

  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    let part = rect.intersection(bounds)
    rect.forEachPart(outside: part, target.clear)
    if !part.isEmpty { try node?.paint(part, replacing: target) }
  }

  /// Lends a surface that holds `rect` of this slot alone.
  func withPixels(of rect: PixelRect, from workspace: Workspace, _ body: (Surface) throws -> Void) throws {
    try workspace.withScratch(.color, covering: rect) { surface in
      try paint(rect, replacing: surface)
      try body(surface)
    }
  }

  private static func makeNode(for drawing: Drawing, in viewport: Viewport) -> (any Node)? {
    switch drawing.content {
    case .empty, .image: nil
    case .fill, .text: LeafNode(viewport)
    case .group: GroupNode(viewport)
    case .faded: OpacityNode(viewport)
    case .masked: MaskNode(viewport)
    case .shadow: ShadowNode(viewport)
    }
  }
}
