import RetroLayers

/// Turns scenes into pixels. It caches the last frame and repaints only what differs, which gives the same bytes as
/// painting afresh.
///
/// Use one compositor for each thread.
public final class Compositor {
  /// Counts of the work done, which let tests check that the caches are used.
  package struct Statistics: Equatable {
    package var paintedPixels: Int = 0
    package var blurredPixels: Int = 0
    package var rasterizedPixels: Int = 0
    package var cacheHits: Int = 0
  }

  /// The renderer that fills, masks and blends the shapes.
  public let renderer: Renderer
  let workspace: Workspace
  private var canvas: (any FrameCanvas)?
  private var shown: Composition?
  private var evaluator: SceneEvaluator?
  /// The state of each host buffer that `renderChanges` updates, indexed by slot.
  private var hostBuffers: [HostBuffer] = []

  /// Creates a compositor. Besides the last frame and the scene's images, it caches at most 32 MiB of pixels.
  public convenience init() {
    self.init(renderer: .fast)
  }

  /// Creates a compositor that paints with this renderer, in place of ``Renderer/fast``.
  public convenience init(renderer: Renderer) {
    self.init(cacheBudget: 32 << 20, renderer: renderer)
  }

  package init(cacheBudget: Int, renderer: Renderer = .fast) {
    self.renderer = renderer
    workspace = Workspace(budget: cacheBudget)
  }

  /// Returns a compositor for another thread, which shares this one's prepared scene and its unchanging cached
  /// surfaces.
  package func clone() -> (compositor: Compositor, evaluator: SceneEvaluator?) {
    let clone: Compositor = Compositor(cacheBudget: workspace.budget, renderer: renderer)
    workspace.shared = workspace.shared ?? SharedPixels()
    clone.workspace.shared = workspace.shared
    clone.evaluator = evaluator.map(SceneEvaluator.init(cloning:))
    return (clone, clone.evaluator)
  }

  package var statistics: Statistics { workspace.statistics }
  package var cachedBytes: Int { workspace.cachedBytes }

  /// Renders one frame.
  public func bitmap(of scene: Scene, at moment: Moment) throws -> Bitmap {
    try bitmap(of: evaluator(for: scene).composition(at: moment))
  }

  /// Renders one frame, with the named values at the scene's initial settings.
  public func bitmap(of scene: Scene, value: Double, time: Double = 0) throws -> Bitmap {
    try bitmap(of: scene, at: Moment(value: value, time: time))
  }

  /// Renders one frame into the host's memory, replacing what is there. The bytes between rows are left alone.
  ///
  /// - Parameters:
  ///   - scene: What to draw. Its `pixelSize()` is the size of the frame.
  ///   - moment: The values and the time.
  ///   - buffer: The memory, which needs no alignment. The last row needs no padding.
  ///   - stride: The bytes from the start of one row to the start of the next.
  ///   - format: The layout of a pixel.
  public func render(
    _ scene: Scene, at moment: Moment, into buffer: UnsafeMutableRawBufferPointer, stride: Int, format: PixelFormat
  ) throws {
    try render(evaluator(for: scene).composition(at: moment), into: PixelBuffer(buffer, stride: stride, format: format))
  }

  /// Renders one frame into the host's memory, with the named values at the scene's initial settings.
  public func render(
    _ scene: Scene, value: Double, time: Double = 0, into buffer: UnsafeMutableRawBufferPointer, stride: Int,
    format: PixelFormat
  ) throws {
    try render(scene, at: Moment(value: value, time: time), into: buffer, stride: stride, format: format)
  }

  /// Returns an evaluator for the scene, reusing the previous evaluator if that can adopt the scene.
  package func evaluator(for scene: Scene) throws -> SceneEvaluator {
    let current: SceneEvaluator = try evaluator?.adopting(scene) ?? SceneEvaluator(scene)
    if current !== evaluator {
      try current.validateStops { try checkText($0, in: current.raster) }
      evaluator = current
    }
    return current
  }

  /// Throws if the font cannot draw the text.
  package func checkText(_ run: TextRun, in raster: Composition.Raster) throws {
    _ = try PlacedText(run, in: Viewport(raster, workspace: workspace))
  }

  package func bitmap(of composition: Composition) throws -> Bitmap {
    let bounds = composition.finishedBounds
    let bytes = try [UInt8](unsafeUninitializedCapacity: 4 * bounds.area) { buffer, count in
      try render(
        composition, into: PixelBuffer(UnsafeMutableRawBufferPointer(buffer), stride: 4 * bounds.width, format: .rgba))
      count = 4 * bounds.area
    }
    var bitmap = try Bitmap(width: bounds.width, height: bounds.height, bytes: bytes)
    bitmap.palette = composition.raster.palette?.table
    return bitmap
  }

  /// Returns the dirty region: the pixels in which `composition` may differ from the last frame output. Paints nothing.
  package func damage(showing composition: Composition) throws -> PixelRect {
    try withCanvas(showing: composition) { $0.damage }
  }

  /// Paints a frame ahead of time, without outputting it or resetting the dirty region.
  package func prepare(_ composition: Composition) throws {
    _ = try withCanvas(showing: composition) { try $0.pixels() }
  }

  package func render(_ composition: Composition, into buffer: PixelBuffer) throws {
    let bounds: PixelRect = composition.finishedBounds
    try buffer.checkRoom(for: bounds)
    buffer.copy(bounds, from: try take(composition).pixels)
  }

  /// Brings a buffer up to date, and returns the area written. That is the whole frame, unless the same buffer was the
  /// last one used with this slot.
  ///
  /// Slots count from 0, and must first be used in order.
  @discardableResult
  package func renderChanges(_ composition: Composition, into buffer: PixelBuffer, slot: Int = 0) throws -> PixelRect {
    let bounds: PixelRect = composition.finishedBounds
    try buffer.checkRoom(for: bounds)
    if slot == hostBuffers.count { hostBuffers.append(HostBuffer()) }
    let surface: Surface = try take(composition).pixels
    return hostBuffers[slot].update(buffer, from: surface)
  }

  /// Forgets what the host's buffers hold, so that each is next written in full.
  package func forgetBuffers() { hostBuffers.removeAll(keepingCapacity: true) }

  func take(_ composition: Composition) throws -> (pixels: Surface, damage: PixelRect) {
    try withCanvas(showing: composition) { canvas in
      let pixels: Surface = try canvas.pixels()
      return (pixels, takeDamage(of: canvas))
    }
  }

  @discardableResult
  func takeDamage(of canvas: any FrameCanvas) -> PixelRect {
    let damage: PixelRect = canvas.damage
    for slot in hostBuffers.indices { hostBuffers[slot].stale = hostBuffers[slot].stale.union(damage) }
    canvas.forgetDamage()
    return damage
  }

  func withCanvas<Result>(showing composition: Composition, _ body: (any FrameCanvas) throws -> Result) throws -> Result
  {
    do {
      return try body(canvas(showing: composition))
    } catch {
      // After a failure halfway through, the canvas's pixels no longer match its nodes.
      canvas = nil
      shown = nil
      throw namingLayer(in: error, raster: composition.raster)
    }
  }

  /// Adds the faulty layer's title to an error. A drawing does not record which layer made it, so each layer is painted
  /// alone until one fails in the same way.
  private func namingLayer(in error: any Error, raster: Composition.Raster) -> any Error {
    guard let evaluator, evaluator.raster == raster, let failure = error as? RetroBarError else { return error }
    for (title, drawing) in evaluator.contentOfEachLayer() {
      do {
        let alone: any FrameCanvas = try makeCanvas(for: raster)
        try alone.show(drawing)
        _ = try alone.pixels()
      } catch {
        if error as? RetroBarError == failure { return RetroBarError("layer \(title): \(failure)") }
      }
    }
    return error
  }

  private func canvas(showing composition: Composition) throws -> any FrameCanvas {
    if let canvas, shown === composition { return canvas }
    if shown?.hasRaster(of: composition) != true {
      canvas = nil
      workspace.resize(to: composition.raster.bounds)
    }
    let current: any FrameCanvas = try canvas ?? makeCanvas(for: composition.raster)
    try current.show(composition.drawing)
    canvas = current
    shown = composition
    return current
  }

  private func makeCanvas(for raster: Composition.Raster) throws -> any FrameCanvas {
    try renderer == .cairo ? CairoCanvas(raster, workspace: workspace) : IncrementalCanvas(raster, workspace: workspace)
  }
}
