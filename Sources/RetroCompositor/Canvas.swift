import CCairo
import RetroLayers

/// One frame's pixels and the nodes that painted them, so that the next frame repaints only what differs.
final class Canvas {
  private static let stripPixels: Int = 1 << 16

  let surface: Surface
  private let raster: Composition.Raster
  private let bands: [(viewport: Viewport, root: Slot)]

  init(for composition: Composition, workspace: Workspace) throws {
    surface = try Surface(.color, rect: composition.bounds)
    raster = composition.raster
    surface.clear(surface.rect)
    // Painting in bands bounds the scratch that deep masks need, however large the frame is.
    let (width, height) = (composition.pixelWidth, composition.pixelHeight)
    let (bandWidth, bandHeight) = (min(width, 8192), max((1 << 20) / min(width, 8192), 1).clamped(to: 1...8192))
    bands = stride(from: 0, to: height, by: bandHeight).flatMap { y in
      stride(from: 0, to: width, by: bandWidth).map { x in
        let clip = PixelRect(x: x, y: y, width: bandWidth, height: bandHeight).intersection(composition.bounds)
        return (Viewport(composition, clip: clip, workspace: workspace), Slot())
      }
    }
  }

  func fits(_ composition: Composition) -> Bool {
    raster == composition.raster
  }

  func show(_ drawing: Drawing) throws {
    // A host's surface may hold a snapshot of these pixels.
    cairo_surface_flush(surface.handle)
    for (viewport, root) in bands {
      let changed = try root.show(drawing, in: viewport)
      // Strip by strip, so that the pixels are still in the processor's cache for the next layer.
      let step = max(Self.stripPixels / max(changed.height, 1), 256)
      for x in stride(from: changed.x, to: changed.maxX, by: step) {
        try root.paint(
          PixelRect(x: x, y: changed.y, width: min(step, changed.maxX - x), height: changed.height), replacing: surface)
      }
    }
  }
}

extension Composition {
  package var bounds: PixelRect { PixelRect(x: 0, y: 0, width: pixelWidth, height: pixelHeight) }

  /// What two frames must share for one to be repainted into the other.
  fileprivate typealias Raster = (bounds: PixelRect, scale: Double, isAntialiased: Bool)

  fileprivate var raster: Raster { (bounds, scale, isAntialiased) }

  /// The pixels that may differ from `earlier`, found without painting either.
  package func changedRect(since earlier: Composition?, using compositor: Compositor) throws -> PixelRect {
    guard let earlier, earlier.raster == raster else { return bounds }
    let (root, viewport) = (Slot(), Viewport(self, clip: bounds, workspace: compositor.workspace))
    _ = try root.show(earlier.drawing, in: viewport)
    return try root.show(drawing, in: viewport)
  }
}

extension Viewport {
  init(_ composition: Composition, clip: PixelRect, workspace: Workspace) {
    self.init(scale: composition.scale, clip: clip, isAntialiased: composition.isAntialiased, workspace: workspace)
  }
}
