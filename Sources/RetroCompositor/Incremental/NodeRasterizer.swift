import RetroLayers

/// Paints a drawing once, with a tree of nodes that is then thrown away.
struct NodeRasterizer: Rasterizer {
  func bounds(of drawing: Drawing, in viewport: Viewport) throws -> PixelRect {
    var slot: Slot = Slot()
    return try slot.show(drawing, in: viewport)
  }

  func surface(of drawing: Drawing, in viewport: Viewport) throws -> Surface? {
    var slot: Slot = Slot()
    guard try !slot.show(drawing, in: viewport).isEmpty else { return nil }
    let surface: Surface = try Surface(.color, rect: slot.bounds)
    try slot.paint(slot.bounds, replacing: surface)
    return surface
  }
}
