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
  func apply(to source: Surface, area: PixelRect, writing rect: PixelRect, of mask: Surface) {
    let coarse = coarseRect(for: rect)
    let paddedWidth = coarse.width + 2 * radius
    // One allocation: a padded source row, every source row blurred across, and one row blurred both ways.
    var floats = [Float](repeating: 0, count: paddedWidth + (area.height + 1) * coarse.width)
    var rows = [UInt16](repeating: 0, count: 2 * coarse.width * step)
    floats.withUnsafeMutableBufferPointer { floats in
      rows.withUnsafeMutableBufferPointer { rows in
        guard let padded = floats.baseAddress, var upper = rows.baseAddress else { return }
        let (line, across) = (padded + paddedWidth, padded + paddedWidth + coarse.width)
        for y in 0..<area.height {
          let (pixels, start) = (source.words(x: area.x, y: area.y + y), padded + (area.x - coarse.x + radius))
          for x in 0..<area.width { start[x] = Float(Int32(truncatingIfNeeded: pixels[x] >> 24)) }
          for tap in kernel.indices {
            Self.add(padded + tap, times: kernel[tap], to: across + y * coarse.width, count: coarse.width)
          }
        }
        func blurDown(_ y: Int, widenedInto row: UnsafeMutablePointer<UInt16>) {
          line.update(repeating: 0, count: coarse.width)
          for other in stride(from: max(y - radius, area.y), through: min(y + radius, area.maxY - 1), by: 1) {
            Self.add(
              across + (other - area.y) * coarse.width, times: kernel[other - y + radius], to: line, count: coarse.width
            )
          }
          widen(line, count: coarse.width - 1, into: row)
        }
        var lower = upper + coarse.width * step
        var current = coarse.y - 1
        blurDown(coarse.y, widenedInto: lower)
        let skipped = rect.x - coarse.x * step - step / 2
        for y in rect.y..<rect.maxY {
          let (index, share) = place(of: y)
          if index > current {
            swap(&upper, &lower)
            current = index
            blurDown(index + 1, widenedInto: lower)
          }
          Self.blend(
            upper + skipped, lower + skipped, share: share, into: mask.bytes(x: rect.x, y: y), count: rect.width)
        }
      }
    }
  }

  /// The coarse pixel whose centre is at or before that of `pixel`, and how far it is on to the next.
  private func place(of pixel: Int) -> (index: Int, share: Float) {
    let position = (Double(pixel) + 0.5) / Double(step) - 0.5
    let index = (position + 1e-9).rounded(.down)
    return (Int(index), Float(position - index))
  }

  /// Interpolates a coarse row to the frame's pixels, in 128ths of a level, from the first coarse centre on.
  private func widen(_ line: UnsafePointer<Float>, count: Int, into row: UnsafeMutablePointer<UInt16>) {
    let firstShare = place(of: step / 2).share
    let perPixel = 1 / Float(step)
    for index in 0..<count {
      // In fixed point, with 16 more bits, so that the inner loop is a plain addition.
      let rise = (line[index &+ 1] - line[index]) * 8_388_608
      var level = Int(line[index] * 8_388_608 + rise * firstShare) &+ 32_768
      let increment = Int(rise * perPixel)
      for offset in 0..<step {
        row[index &* step &+ offset] = UInt16(truncatingIfNeeded: level >> 16)
        level &+= increment
      }
    }
  }

  private static func add(
    _ source: UnsafePointer<Float>, times weight: Float, to target: UnsafeMutablePointer<Float>, count: Int
  ) {
    for i in 0..<count { target[i] += source[i] * weight }
  }

  private static func blend(
    _ upper: UnsafePointer<UInt16>, _ lower: UnsafePointer<UInt16>, share: Float, into row: UnsafeMutablePointer<UInt8>,
    count: Int
  ) {
    let below = UInt32(UInt16(max(share, 0) * 65535))
    let above = UInt32(UInt16(65535 - below))
    for i in 0..<count {
      let sum =
        UInt16(truncatingIfNeeded: (UInt32(upper[i]) &* above) >> 16)
        &+ UInt16(truncatingIfNeeded: (UInt32(lower[i]) &* below) >> 16)
      row[i] = UInt8(truncatingIfNeeded: (sum &+ 65) >> 7)
    }
  }
}
