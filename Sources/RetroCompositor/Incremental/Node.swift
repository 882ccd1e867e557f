import RetroLayers

/// The pixel form of one part of a drawing. It lives from frame to frame, so it can tell what changed.
protocol Node: AnyObject {
  /// The pixels that the node can touch, within its viewport.
  var bounds: PixelRect { get }

  /// Pixels that the node is known to cover with opaque colour.
  var opaqueRect: PixelRect { get }

  /// Takes on a new drawing and returns the pixels that may differ, or nil if the drawing is of another kind.
  func update(to drawing: Drawing) throws -> PixelRect?

  /// Adds `area` of its last change to `region`, in parts if that was only theirs.
  func addChange(within area: PixelRect, to region: inout Region)

  /// Composites `rect`, a part of the bounds, over the target.
  func paint(_ rect: PixelRect, over target: Surface) throws

  /// Gives the same pixels as clearing `rect` and painting over it.
  func paint(_ rect: PixelRect, replacing target: Surface) throws
}

extension Node {
  var opaqueRect: PixelRect { .zero }

  func addChange(within area: PixelRect, to region: inout Region) { region.add(area) }

  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    target.clear(rect)
    try paint(rect, over: target)
  }
}
