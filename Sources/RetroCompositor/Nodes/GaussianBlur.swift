import CSpans
import RetroLayers
import RetroPlatform

/// A Gaussian blur of alpha. A wide one runs on a coarser grid, so that its cost per pixel does not grow with σ.
struct GaussianBlur {
  /// The pixels of the frame along one side of a coarse pixel.
  let step: Int
  private let kernel: [Float]

  init(sigma: Double) {
    // With σ of 2.5 coarse pixels or more, interpolating between them is off by less than a level.
    step = max(1, Int(sigma / 2.5))
    // Averaging down and interpolating up again blur a little themselves: a variance of 1/12 and 1/6.
    let coarse = sigma / Double(step)
    let variance = max(coarse * coarse - (step > 1 ? 0.25 : 0), 1e-6)
    let radius = Int((3 * variance.squareRoot()).rounded(.up))
    let weights = (-radius...radius).map { exp(-Double($0 * $0) / (2 * variance)) }
    let total = weights.reduce(0, +)
    kernel = weights.map { Float($0 / total) }
  }

  /// The kernel's reach in coarse pixels.
  var radius: Int { kernel.count / 2 }

  /// The coarse pixels between which those of `rect` are interpolated.
  func coarseRect(for rect: PixelRect) -> PixelRect {
    PixelRect(
      left: place(of: rect.x).index, top: place(of: rect.y).index, right: place(of: rect.maxX - 1).index + 2,
      bottom: place(of: rect.maxY - 1).index + 2)
  }

  /// The pixels of the frame that the blur of `coarse` reaches.
  func spread(of coarse: PixelRect) -> PixelRect {
    let reach = coarse.grown(by: radius)
    return PixelRect(x: reach.x * step, y: reach.y * step, width: reach.width * step, height: reach.height * step)
  }

  /// Blurs the alpha of `area` of the coarse `source`, which is clear elsewhere, into `rect` of `mask`.
  func apply(to source: Surface, area: PixelRect, writing rect: PixelRect, of mask: Surface) throws {
    let coarse = coarseRect(for: rect)
    // Whole vectors, with room for those that run past the end.
    let pitch = (coarse.width + 24) & ~15
    let floatCount = (area.height + 2) * pitch + 2 * radius
    guard let memory = calloc(4 * floatCount + 4 * pitch * step + retro_slack, 1) else {
      throw RetroBarError("out of memory for a blur; lower the size or the scale")
    }
    defer { free(memory) }
    let across = memory.assumingMemoryBound(to: Float.self)
    let line = across + area.height * pitch
    blurAcross(area, of: source, to: across, pitch: pitch, coarse: coarse, padded: line + pitch)

    var upper = (memory + 4 * floatCount).assumingMemoryBound(to: UInt16.self)
    var lower = upper + pitch * step
    let skipped = rect.x - coarse.x * step - step / 2
    let firstShare = place(of: step / 2).share
    var widened = coarse.y - 1
    for y in rect.y..<rect.maxY {
      let (index, share) = place(of: y)
      while widened <= index {
        widened += 1
        swap(&upper, &lower)
        blurDown(to: widened, of: area, from: across, pitch: pitch, into: line, count: coarse.width)
        retro_widen(line, coarse.width - 1, step, firstShare, lower)
      }
      retro_between(
        upper + skipped, lower + skipped, UInt16(max(share, 0) * 65535), mask.bytes(x: rect.x, y: y), rect.width)
    }
  }

  /// `padded` is a clear row that reaches the kernel's radius beyond both ends of `coarse`.
  private func blurAcross(
    _ area: PixelRect, of source: Surface, to rows: UnsafeMutablePointer<Float>, pitch: Int, coarse: PixelRect,
    padded: UnsafeMutablePointer<Float>
  ) {
    let start = padded + (area.x - coarse.x + radius)
    for y in 0..<area.height {
      let pixels = source.words(x: area.x, y: area.y + y)
      for x in 0..<area.width { start[x] = Float(Int32(truncatingIfNeeded: pixels[x] >> 24)) }
      retro_convolve(padded, 1, kernel, kernel.count, rows + y * pitch, coarse.width)
    }
  }

  private func blurDown(
    to y: Int, of area: PixelRect, from rows: UnsafePointer<Float>, pitch: Int, into line: UnsafeMutablePointer<Float>,
    count: Int
  ) {
    let first = max(y - radius, area.y)
    let end = min(y + radius + 1, area.maxY)
    guard first < end else { return line.update(repeating: 0, count: count) }
    kernel.withUnsafeBufferPointer {
      retro_convolve(
        rows + (first - area.y) * pitch, pitch, $0.baseAddress.map { $0 + (first - y + radius) }, end - first, line,
        count)
    }
  }

  /// The coarse pixel whose centre is at or before that of `pixel`, and how far it is on to the next.
  private func place(of pixel: Int) -> (index: Int, share: Float) {
    let position = (Double(pixel) + 0.5) / Double(step) - 0.5
    let index = (position + 1e-9).floor
    return (index, Float(position - Double(index)))
  }
}
