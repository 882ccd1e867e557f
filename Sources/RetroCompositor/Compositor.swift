import RetroLayers

/// Turns scenes into pixels. It remembers the last frame and repaints only what differs, which never changes a byte.
///
/// Use one compositor for each thread.
public final class Compositor {
  /// Counts of the work done, by which tests see that the caches are used.
  package struct Statistics: Equatable {
    package var paintedPixels: Int = 0
    package var blurredPixels: Int = 0
    package var cacheHits: Int = 0
  }

  let workspace: Workspace
  private var canvas: Canvas?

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
    try render(scene.composition(value: value, time: time), into: buffer, stride: stride, format: format)
  }

  package func bitmap(of composition: Composition) throws -> Bitmap {
    let (width, height) = (composition.pixelWidth, composition.pixelHeight)
    let bytes = try [UInt8](unsafeUninitializedCapacity: 4 * width * height) { buffer, count in
      try render(composition, into: UnsafeMutableRawBufferPointer(buffer), stride: 4 * width, format: .rgba)
      count = 4 * width * height
    }
    return try Bitmap(width: width, height: height, bytes: bytes)
  }

  package func render(
    _ composition: Composition, into buffer: UnsafeMutableRawBufferPointer, stride: Int, format: PixelFormat
  ) throws {
    let (width, height) = (composition.pixelWidth, composition.pixelHeight)
    let rowBytes = width * format.bytesPerPixel
    guard stride >= rowBytes, stride <= 1 << 40 else {
      throw RetroBarError(
        "a stride of \(stride) bytes does not fit a row of \(width) \(format.rawValue) pixels, which needs \(rowBytes)")
    }
    let needed = stride * (height - 1) + rowBytes
    guard let start = buffer.baseAddress, buffer.count >= needed else {
      throw RetroBarError(
        "the buffer is too short: \(width) × \(height) pixels need \(needed) bytes, not \(buffer.count)")
    }
    let surface = try paint(composition)
    for y in 0..<height { format.convert(surface.words(x: 0, y: y), count: width, y: y, to: start + y * stride) }
  }

  func paint(_ composition: Composition) throws -> Surface {
    // Taken out first: a canvas that fails halfway no longer matches its nodes.
    var current = canvas.take()
    if current?.fits(composition) == false {
      current = nil
      workspace.dropScratch()
    }
    let next = try current ?? Canvas(for: composition, workspace: workspace)
    try next.show(composition.drawing)
    canvas = next
    return next.surface
  }
}

extension Scene {
  /// Renders one frame. For many frames, a ``Compositor`` that you keep is faster.
  public func bitmap(value: Double, time: Double = 0) throws -> Bitmap {
    try Compositor().bitmap(of: self, value: value, time: time)
  }
}
