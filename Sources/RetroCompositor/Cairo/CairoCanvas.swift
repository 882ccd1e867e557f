import RetroLayers

/// A frame that Cairo paints. Cairo's pixels vary slightly with the clip, so any change repaints the whole frame.
final class CairoCanvas: FrameCanvas {
  /// The frame is painted in tiles, because each mask and opacity group needs a surface as large as the painted area.
  private static let tilePixels: Int = 1 << 20
  /// Keeps a tile well within pixman's coordinate range, even with the margin that blurs add.
  private static let tileSide: Int = 8192

  private let raster: Composition.Raster
  private(set) var damage: PixelRect
  private let workspace: Workspace
  private let surface: Surface
  private let pixelArt: PixelArt?
  private var drawing: Drawing = .empty
  private var isStale: Bool = true

  init(_ raster: Composition.Raster, workspace: Workspace) throws {
    self.raster = raster
    self.workspace = workspace
    damage = raster.finishedBounds
    surface = try Surface(.color, rect: raster.bounds)
    pixelArt = raster.isPixelArt ? try PixelArt(raster) : nil
  }

  func show(_ drawing: Drawing) {
    guard drawing != self.drawing else { return }
    self.drawing = drawing
    damage = raster.finishedBounds
    isStale = true
  }

  func forgetDamage() { damage = .zero }

  func pixels() throws -> Surface {
    let finished = pixelArt?.surface ?? surface
    guard isStale else { return finished }
    finished.flush()
    let bounds = raster.bounds
    let width = min(bounds.width, Self.tileSide)
    let height = min(Self.tilePixels / width, Self.tileSide)
    for y in stride(from: 0, to: bounds.height, by: height) {
      for x in stride(from: 0, to: bounds.width, by: width) {
        let tile = PixelRect(x: x, y: y, width: width, height: height).intersection(bounds)
        let painted = try Surface(tile, in: Viewport(raster, clip: tile, workspace: workspace)) {
          try $0.paint(drawing)
        }
        surface.copy(ColorRows(painted, at: tile), in: tile)
        withExtendedLifetime(painted) {}
        pixelArt?.convert(tile, of: surface)
      }
    }
    isStale = false
    return finished
  }
}
