import RetroProgressBar

/// Renders frames on several threads and delivers the results in order, holding only one batch in memory at a time.
struct FramePipeline {
  /// The rendering state of one thread. Within a batch, each worker is used by only one thread.
  final class Worker: @unchecked Sendable {
    private let compositor: Compositor
    private let scene: Scene
    private var evaluator: SceneEvaluator?
    /// Pixel buffers that are reused for each batch, because allocating costs more than drawing. Only the changed
    /// pixels of each buffer are redrawn.
    private var buffers: [[UInt8]] = []
    fileprivate var buffersInUse: Int = 0
    /// The last frame that this worker rendered, for exports that compare consecutive frames.
    var lastFrame: (number: Int, bitmap: Bitmap)?

    init(_ scene: Scene, renderer: Renderer) {
      compositor = Compositor(renderer: renderer)
      self.scene = scene
    }

    func bytes(of frame: FrameSequence.Frame, format: PixelFormat) throws -> [UInt8] {
      let composition: Composition = try composition(of: frame)
      let bounds: PixelRect = composition.finishedBounds
      let stride: Int = bounds.width * format.bytesPerPixel
      let slot: Int = buffersInUse
      if slot == buffers.count { buffers.append([UInt8](repeating: 0, count: stride * bounds.height)) }
      _ = try buffers[slot].withUnsafeMutableBytes {
        try compositor.renderChanges(composition, into: PixelBuffer($0, stride: stride, format: format), slot: slot)
      }
      buffersInUse += 1
      return buffers[slot]
    }

    func fingerprint(of frame: FrameSequence.Frame) throws -> Fingerprint {
      try compositor.fingerprint(of: composition(of: frame))
    }

    func bitmap(of frame: FrameSequence.Frame) throws -> Bitmap {
      try compositor.bitmap(of: composition(of: frame))
    }

    /// Renders a frame of a scene other than the worker's own.
    func bitmap(of frame: FrameSequence.Frame, in other: Scene) throws -> Bitmap {
      evaluator = nil
      return try compositor.bitmap(of: compositor.evaluator(for: other).composition(at: frame.moment))
    }

    private func composition(of frame: FrameSequence.Frame) throws -> Composition {
      let prepared: SceneEvaluator = try evaluator ?? compositor.evaluator(for: scene)
      evaluator = prepared
      return try prepared.composition(at: frame.moment)
    }
  }

  private let workers: [Worker]
  /// How many consecutive frames a worker takes at once. Consecutive frames differ little, so they render faster.
  private let run: Int
  private let onProgress: (Int, Int) throws -> Void

  init(_ exporter: Exporter) throws {
    guard exporter.jobs >= 1 else { throw RetroBarError("the number of jobs must be at least 1, not \(exporter.jobs)") }
    let (width, height) = try exporter.scene.pixelSize()
    let frameBytes = 4 * width * height
    let count = min(exporter.jobs, ((256 << 20) / frameBytes).clamped(to: 1...64))
    workers = (0..<count).map { _ in Worker(exporter.scene, renderer: exporter.renderer) }
    run = ((2 << 20) / frameBytes / count).clamped(to: 1...64)
    onProgress = exporter.onProgress
  }

  /// Passes on each frame's pixels, with no padding between rows.
  func stream(_ frames: FrameSequence, format: PixelFormat, to consume: ([UInt8]) throws -> Void) throws {
    try run(frames.indices) { worker, number in
      try worker.bytes(of: frames[number], format: format)
    } consume: { _, bytes in
      try consume(bytes)
    }
  }

  func run<Value: Sendable>(
    _ numbers: Range<Int>, make: @Sendable (Worker, Int) throws -> Value, consume: (Int, Value) throws -> Void
  ) throws {
    guard workers.count > 1, numbers.count > 1 else {
      // Consuming each frame at once keeps its pixels in the processor's cache.
      for number in numbers {
        workers[0].buffersInUse = 0
        try consume(number, make(workers[0], number))
        try onProgress(number + 1 - numbers.lowerBound, numbers.count)
      }
      return
    }
    let workers: [Worker] = workers
    let run: Int = min(run, max(1, numbers.count / workers.count))
    for start in stride(from: numbers.lowerBound, to: numbers.upperBound, by: run * workers.count) {
      let batch = start..<min(start + run * workers.count, numbers.upperBound)
      let results = try concurrentMap(count: workers.count, jobs: workers.count) { index in
        workers[index].buffersInUse = 0
        return try batch.dropFirst(index * run).prefix(run).map { try make(workers[index], $0) }
      }
      for (number, value) in zip(batch, results.joined()) { try consume(number, value) }
      try onProgress(batch.upperBound - numbers.lowerBound, numbers.count)
    }
  }
}
