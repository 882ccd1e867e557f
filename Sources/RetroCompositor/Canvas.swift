import RetroLayers

/// One frame's pixels and the nodes that painted them, so that the next frame repaints only what differs.
final class Canvas {
  private static let stripPixels: Int = 1 << 16

  let raster: Composition.Raster
  /// All that has changed since the pixels were last taken.
  private(set) var damage: PixelRect
  private let surface: Surface
  private let finish: PixelArt?
  private var bands: [(viewport: Viewport, root: Slot, stale: PixelRect)]

  init(_ raster: Composition.Raster, workspace: Workspace) throws {
    let bounds = raster.bounds
    self.raster = raster
    (surface, damage) = (try Surface(.color, rect: bounds), raster.finishedBounds)
    finish = raster.isPixelArt ? try PixelArt(raster) : nil
    // Painting in bands bounds the scratch that deep masks need, however large the frame is.
    let (width, height) = (min(bounds.width, 8192), ((1 << 20) / min(bounds.width, 8192)).clamped(to: 1...8192))
    bands = stride(from: 0, to: bounds.height, by: height).flatMap { y in
      stride(from: 0, to: bounds.width, by: width).map { x in
        let clip = PixelRect(x: x, y: y, width: width, height: height).intersection(bounds)
        return (Viewport(raster, clip: clip, workspace: workspace), Slot(), clip)
      }
    }
  }

  /// Finds what differs from the last drawing, and paints nothing yet.
  func show(_ drawing: Drawing) throws {
    for index in bands.indices {
      let changed = try bands[index].root.show(drawing, in: bands[index].viewport)
      bands[index].stale = bands[index].stale.union(changed)
      damage = damage.union(changed.scaled(by: raster.zoom))
    }
  }

  func forgetDamage() { damage = .zero }

  /// Paints what is stale, and returns the finished picture.
  func pixels() throws -> Surface {
    let finished = finish?.surface ?? surface
    finished.flush()
    for index in bands.indices {
      let stale = bands[index].stale
      // Strip by strip, so that the pixels are still in the processor's cache for the next layer.
      let step = max(Self.stripPixels / max(stale.height, 1), 256)
      for x in stride(from: stale.x, to: stale.maxX, by: step) {
        let strip = PixelRect(x: x, y: stale.y, width: min(step, stale.maxX - x), height: stale.height)
        try bands[index].root.paint(strip, replacing: surface)
        finish?.convert(strip, of: surface)
      }
      bands[index].stale = .zero
    }
    return finished
  }
}

extension Viewport {
  convenience init(_ raster: Composition.Raster, clip: PixelRect? = nil, workspace: Workspace) {
    self.init(
      scale: raster.scale, clip: clip ?? raster.bounds, isAntialiased: raster.isAntialiased, workspace: workspace)
  }
}
