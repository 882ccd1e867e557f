import RetroLayers

/// One frame's pixels and the nodes that painted them, so that the next frame repaints only what differs.
final class IncrementalCanvas: FrameCanvas {
  /// A tile of the frame with its own tree of nodes. Tiling limits the scratch memory for nested masks in a large
  /// frame.
  private final class Band {
    let viewport: Viewport
    var root: Slot = Slot()
    var stale: DirtyRegion = DirtyRegion()

    init(_ viewport: Viewport) {
      self.viewport = viewport
      stale.add(viewport.clip)
    }
  }

  private static let stripPixels: Int = 1 << 16

  /// The dirty region: the bounds of all that has changed since `forgetDamage()` was last called.
  private(set) var damage: PixelRect
  private let zoom: Int
  private let workspace: Workspace
  private let surface: Surface
  private let pixelArt: PixelArt?
  private let bands: [Band]

  init(_ raster: Composition.Raster, workspace: Workspace) throws {
    let bounds = raster.bounds
    zoom = raster.zoom
    self.workspace = workspace
    surface = try Surface(.color, rect: bounds)
    damage = raster.finishedBounds
    pixelArt = raster.isPixelArt ? try PixelArt(raster) : nil
    let width: Int = min(bounds.width, 8192)
    let height: Int = ((1 << 20) / width).clamped(to: 1...8192)
    bands = stride(from: 0, to: bounds.height, by: height).flatMap { y in
      stride(from: 0, to: bounds.width, by: width).map { x in
        let clip = PixelRect(x: x, y: y, width: width, height: height).intersection(bounds)
        return Band(Viewport(raster, clip: clip, workspace: workspace))
      }
    }
  }

  /// Compares the drawing with the previous one and extends the dirty region. Paints nothing yet.
  func show(_ drawing: Drawing) throws {
    workspace.frameNumber += 1
    for band in bands {
      let changed: PixelRect = try band.root.show(drawing, in: band.viewport)
      band.root.addChange(within: changed, to: &band.stale)
      damage = damage.union(changed.scaled(by: zoom))
    }
  }

  func forgetDamage() { damage = .zero }

  /// Repaints the pixels that are out of date, and returns the finished frame.
  func pixels() throws -> Surface {
    let finished = pixelArt?.surface ?? surface
    for band in bands where !band.stale.rects.isEmpty {
      finished.flush()
      for rect in band.stale.rects { try paint(rect, of: band) }
      band.stale.removeAll()
    }
    return finished
  }

  /// Paints in vertical strips, so that the pixels are still in the processor's cache for the next layer.
  private func paint(_ rect: PixelRect, of band: Band) throws {
    let step: Int = max(Self.stripPixels / rect.height, 256)
    for x in stride(from: rect.x, to: rect.maxX, by: step) {
      let strip: PixelRect = PixelRect(x: x, y: rect.y, width: min(step, rect.maxX - x), height: rect.height)
      try band.root.paint(strip, replacing: surface)
      pixelArt?.convert(strip, of: surface)
    }
  }
}
