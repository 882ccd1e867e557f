import CRetroSpans
import RetroLayers
import RetroPlatform

/// A Gaussian blur of alpha. A wide one runs on a coarser grid, so that its cost per pixel does not grow with σ.
struct GaussianBlur {
  /// The width and height of a coarse pixel, in frame pixels.
  let step: Int
  private let kernel: [Float]

  init(sigma: Double) {
    // With σ of 2.5 coarse pixels or more, interpolating between them is off by less than a level.
    step = max(1, Int(sigma / 2.5))
    // Downsampling and upsampling add blur of their own, with variances of 1/12 and 1/6, so the kernel's is reduced.
    let coarse = sigma / Double(step)
    let variance = max(coarse * coarse - (step > 1 ? 0.25 : 0), 1e-6)
    let radius = Int((3 * variance.squareRoot()).rounded(.up))
    let weights = (-radius...radius).map { exp(-Double($0 * $0) / (2 * variance)) }
    let total = weights.reduce(0, +)
    kernel = weights.map { Float($0 / total) }
  }

  /// The kernel's reach in coarse pixels.
  var radius: Int { kernel.count / 2 }

  /// The coarse pixels from which the frame pixels of `rect` are interpolated.
  func coarseRect(for rect: PixelRect) -> PixelRect {
    PixelRect(
      left: place(of: rect.x), top: place(of: rect.y), right: place(of: rect.maxX - 1) + 2,
      bottom: place(of: rect.maxY - 1) + 2)
  }

  /// The coarse pixels that the blur of `rect` is made from.
  func sourceRect(for rect: PixelRect) -> PixelRect { coarseRect(for: rect).grown(by: radius) }

  /// The coarse viewport in which to paint the shadow's source, in order to blur `rect` of `viewport`.
  func sourceViewport(for rect: PixelRect, of viewport: Viewport) -> Viewport {
    Viewport(
      scale: viewport.scale / Double(step), clip: sourceRect(for: rect),
      isAntialiased: viewport.isAntialiased || step > 1, workspace: viewport.workspace, within: viewport)
  }

  /// The pixels of the frame that the blur of `coarse` reaches.
  func spread(of coarse: PixelRect) -> PixelRect {
    let reach = coarse.grown(by: radius)
    return PixelRect(x: reach.x * step, y: reach.y * step, width: reach.width * step, height: reach.height * step)
  }

  /// Blurs the alpha in `area` of the coarse `source` into `rect` of `mask`. The rest of `source` counts as
  /// transparent.
  func apply(to source: Surface, area: PixelRect, writing rect: PixelRect, of mask: Surface) throws {
    let coarse: retro_rect = retro_rect(coarseRect(for: rect))
    try kernel.withUnsafeBufferPointer { weights in
      let filter: retro_filter = retro_filter(weights: weights.baseAddress, radius: radius, step: step)
      guard let room = malloc(4 * retro_blur_room(filter, retro_rect(area), coarse)) else {
        throw RetroBarError("out of memory for a blur; lower the size or the scale")
      }
      defer { free(room) }
      retro_blur(
        filter, source.words(x: area.x, y: area.y), source.stride / 4, retro_rect(area), coarse, retro_rect(rect),
        mask.bytes(x: rect.x, y: rect.y), mask.stride, room.assumingMemoryBound(to: Float.self))
    }
  }

  private func place(of pixel: Int) -> Int { retro_place_of(pixel, step).index }
}

extension retro_rect {
  fileprivate init(_ rect: PixelRect) {
    self.init(x: rect.x, y: rect.y, width: rect.width, height: rect.height)
  }
}
