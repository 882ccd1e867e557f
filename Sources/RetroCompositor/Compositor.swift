import RetroLayers

/// Turns scenes into pixels. It remembers the last frame and repaints only what differs, which never changes a byte.
///
/// Use one compositor for each thread.
public final class Compositor {
  /// Counts of the work done, by which tests see that the caches are used.
  package struct Statistics: Equatable {
    package var paintedPixels: Int = 0
    package var blurredPixels: Int = 0
    package var rasterizedPixels: Int = 0
    package var cacheHits: Int = 0
  }

  let workspace: Workspace
  private var canvas: Canvas?
  private var shown: Composition?

  /// Creates a compositor. Besides the last frame and the scene's images, it keeps at most 32 MiB of pixels.
  public convenience init() {
    self.init(cacheBudget: 32 << 20)
  }

  package init(cacheBudget: Int) {
    workspace = Workspace(budget: cacheBudget)
  }

  package var statistics: Statistics { workspace.statistics }
  package var cachedBytes: Int { workspace.keptBytes }

  /// Renders one frame.
  public func bitmap(of scene: Scene, value: Double, time: Double = 0) throws -> Bitmap {
    try bitmap(of: scene.composition(value: value, time: time))
  }

  /// Renders one frame into the host's memory, replacing what is there. The bytes between rows are left alone.
  ///
  /// - Parameters:
  ///   - scene: What to draw. Its `pixelSize()` is the size of the frame.
  ///   - value: The value, from 0 to 1.
  ///   - time: The time in seconds.
  ///   - buffer: The memory, which needs no alignment. The last row needs no padding.
  ///   - stride: The bytes from the start of one row to the start of the next.
  ///   - format: The layout of a pixel.
  public func render(
    _ scene: Scene, value: Double, time: Double = 0, into buffer: UnsafeMutableRawBufferPointer, stride: Int,
    format: PixelFormat
  ) throws {
    try render(scene.composition(value: value, time: time), into: PixelBuffer(buffer, stride: stride, format: format))
  }

  package func bitmap(of composition: Composition) throws -> Bitmap {
    let bounds = composition.raster.finishedBounds
    let bytes = try [UInt8](unsafeUninitializedCapacity: 4 * bounds.area) { buffer, count in
      try render(
        composition, into: PixelBuffer(UnsafeMutableRawBufferPointer(buffer), stride: 4 * bounds.width, format: .rgba))
      count = 4 * bounds.area
    }
    var bitmap = try Bitmap(width: bounds.width, height: bounds.height, bytes: bytes)
    bitmap.palette = composition.raster.palette?.table
    return bitmap
  }

  /// The pixels in which `composition` may differ from the frame that was taken last. Nothing is painted.
  package func damage(showing composition: Composition) throws -> PixelRect {
    try withCanvas(showing: composition) { $0.damage }
  }

  /// Paints a frame without taking it.
  package func prepare(_ composition: Composition) throws {
    _ = try withCanvas(showing: composition) { try $0.pixels() }
  }

  /// Returns the pixels that changed. With `besides`, the buffer lacks only those and that area, and gets no more.
  @discardableResult
  package func render(_ composition: Composition, into buffer: PixelBuffer, besides: PixelRect? = nil) throws
    -> PixelRect
  {
    let bounds = composition.raster.finishedBounds
    try buffer.checkRoom(for: bounds)
    let (surface, damage) = try take(composition)
    buffer.copy(besides.map { $0.union(damage).intersection(bounds) } ?? bounds, from: surface)
    return damage
  }

  func take(_ composition: Composition) throws -> (pixels: Surface, damage: PixelRect) {
    try withCanvas(showing: composition) { canvas in
      defer { canvas.forgetDamage() }
      return (try canvas.pixels(), canvas.damage)
    }
  }

  func withCanvas<Result>(showing composition: Composition, _ body: (Canvas) throws -> Result) throws -> Result {
    do {
      if canvas?.raster != composition.raster {
        (canvas, shown) = (nil, nil)
        workspace.dropSizedCaches()
      }
      let current = try canvas ?? Canvas(composition.raster, workspace: workspace)
      if shown !== composition { try current.show(composition.drawing) }
      (canvas, shown) = (current, composition)
      return try body(current)
    } catch {
      // A canvas that fails halfway no longer matches its nodes.
      canvas = nil
      throw error
    }
  }
}

extension Scene {
  /// Renders one frame. For many frames, a ``Compositor`` that you keep is faster.
  public func bitmap(value: Double, time: Double = 0) throws -> Bitmap {
    try Compositor().bitmap(of: self, value: value, time: time)
  }
}
