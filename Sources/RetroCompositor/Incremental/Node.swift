import RetroLayers

/// Paints one part of a drawing, in frame pixels. A node persists from frame to frame, so it can tell what changed.
protocol Node: AnyObject {
  /// The pixels that the node can touch, within its viewport.
  var bounds: PixelRect { get }

  /// Pixels that the node is known to cover with opaque colour.
  var opaqueRect: PixelRect { get }

  /// Switches to a new drawing and returns the pixels that may differ, or nil if the drawing needs another node.
  func update(to drawing: Drawing) throws -> PixelRect?

  /// Adds the last update's changes within `area` to the dirty region. A node with children may add each child's change
  /// separately.
  func addChange(within area: PixelRect, to region: inout DirtyRegion)

  /// Composites `rect`, a part of the bounds, over the target.
  func paint(_ rect: PixelRect, over target: Surface) throws

  /// Gives the same pixels as clearing `rect` and painting over it.
  func paint(_ rect: PixelRect, replacing target: Surface) throws
}

extension Node {
  var opaqueRect: PixelRect { .zero }

  func addChange(within area: PixelRect, to region: inout DirtyRegion) { region.add(area) }

  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    target.clear(rect)
    try paint(rect, over: target)
  }
}
