import CRetroSpans
import RetroLayers
import RetroPlatform

/// Computes a gradient's premultiplied colours at frame pixels.
///
/// A pixel's colour depends only on its position, not on where painting starts.
final class GradientShader {
  private typealias Channels = SIMD4<Float>

  let gradient: Gradient
  let isOpaque: Bool
  /// Whether the colours vary along one axis only.
  let isAxisAligned: Bool
  /// Set for a radial or conic gradient, and nil for a linear one.
  private let polar: PolarGrid?
  /// The parameter at the centre of pixel (x, y) is `slopeX · x + slopeY · y + base`.
  private let slopeX: Double, slopeY: Double, base: Double
  /// The length of the gradient's line in pixels.
  private let length: Double
  private let stops: [(location: Double, channels: Channels)]
  /// For a repeating gradient, one period, averaged over a pixel's width so that stripes have smooth edges.
  private var table: [UInt32] = []
  private var line: (range: Range<Int>, words: UnsafeMutablePointer<UInt32>?) = (0..<0, nil)

  init(_ gradient: Gradient, in viewport: Viewport, after previous: GradientShader? = nil) {
    self.gradient = gradient
    isOpaque = gradient.colors.allSatisfy { $0.alpha == 1 }
    polar = PolarGrid(gradient.geometry, in: viewport)
    var start = Point(x: 0, y: 0)
    var run = Point(x: 0, y: 0)
    if case .linear(let from, let to) = gradient.geometry {
      start = from * viewport.scale
      run = to * viewport.scale - from * viewport.scale
    }
    let square = run.dot(run)
    (slopeX, slopeY) = square > 1e-18 ? (run.x / square, run.y / square) : (0, 0)
    base = square > 1e-18 ? (0.5 - start.x) * slopeX + (0.5 - start.y) * slopeY : 1
    isAxisAligned = polar == nil && (slopeX == 0 || slopeY == 0)
    length = (square.squareRoot() * 1024).rounded() / 1024
    if let previous, previous.gradient.colors == gradient.colors, previous.gradient.locations == gradient.locations {
      stops = previous.stops
      if gradient.repeats, previous.length == length { table = previous.table }
    } else {
      stops = gradient.stops.map { ($0.location, $0.color.channels) }
    }
    if gradient.repeats, table.isEmpty { table = makeTable(isAntialiased: viewport.isAntialiased) }
  }

  deinit { line.words?.deallocate() }

  /// The single colour that shows when the gradient is too short to see, or nil for any other gradient.
  var solidColor: Color? {
    guard polar?.isFlat ?? (gradient.repeats ? length <= 0.5 : length == 0) else { return nil }
    return Color(pixel: gradient.repeats ? table[0] : Self.packed(Self.premultiplied(stops[stops.count - 1].channels)))
  }

  /// Returns `rect` without the parts beyond a transparent end of a horizontal or vertical gradient.
  func trimmingClearEnds(of rect: PixelRect) -> PixelRect {
    guard !gradient.repeats, (slopeX == 0) != (slopeY == 0) else { return rect }
    let slope = slopeX + slopeY
    let first = (stops[0].channels.w == 0 ? stops[0].location : -.infinity) - base
    let last = (stops[stops.count - 1].channels.w == 0 ? stops[stops.count - 1].location : .infinity) - base
    let start = Int(min(first / slope, last / slope).clamped(to: -1e9...1e9)) - 1
    let end = Int(max(first / slope, last / slope).clamped(to: -1e9...1e9)) + 2
    return rect.intersection(
      slopeY == 0
        ? PixelRect(left: start, top: rect.y, right: end, bottom: rect.maxY)
        : PixelRect(left: rect.x, top: start, right: rect.maxX, bottom: end))
  }

  /// Writes the colours of `rect` to `surface`. Pixels with zero coverage in `mask` may be left undefined.
  func rows(of rect: PixelRect, where mask: Surface?, on surface: Surface) -> ColorRows {
    if let polar {
      sample(rect, on: polar, where: mask, to: surface)
    } else {
      for y in rect.y..<rect.maxY {
        sample(
          from: rect.x, slope: slopeX, base: slopeY * Double(y) + base, count: rect.width,
          to: surface.words(x: rect.x, y: y))
      }
    }
    return ColorRows(surface, at: rect)
  }

  /// Returns the colours of an axis-aligned gradient as one row or one column, which is computed once and cached.
  func line(across bounds: PixelRect, within clip: PixelRect) -> ColorRows {
    let isOneColorPerRow = slopeX == 0
    let wanted = isOneColorPerRow ? bounds.y..<bounds.maxY : bounds.x..<bounds.maxX
    if wanted.lowerBound < line.range.lowerBound || wanted.upperBound > line.range.upperBound {
      // Bounds that have grown once will probably grow again, so the second time the whole clip is shaded.
      let range = line.words == nil ? wanted : isOneColorPerRow ? clip.y..<clip.maxY : clip.x..<clip.maxX
      line.words?.deallocate()
      let words = UnsafeMutablePointer<UInt32>.allocate(capacity: range.count + retro_slack / 4)
      (words + range.count).initialize(repeating: 0, count: retro_slack / 4)
      sample(from: range.lowerBound, slope: slopeX + slopeY, base: base, count: range.count, to: words)
      line = (range, words)
    }
    guard let words = line.words else { preconditionFailure("bounds that are painted are not empty") }
    return ColorRows(
      first: words + (wanted.lowerBound - line.range.lowerBound), stride: isOneColorPerRow ? 1 : 0,
      isOneColorPerRow: isOneColorPerRow)
  }

  private func sample(_ rect: PixelRect, on grid: PolarGrid, where mask: Surface?, to surface: Surface) {
    var next = 0
    stops.withUnsafeBufferPointer { stops in
      for y in rect.y..<rect.maxY {
        let row = surface.words(x: rect.x, y: y)
        @inline(__always)
        func write(_ x: Int) {
          let (position, seam) = grid.position(x: rect.x &+ x, y: y)
          var color = Self.color(at: position, among: stops, next: &next)
          if seam > 0 { color += (Self.color(at: 1, among: stops, next: &next) - color) * Float(seam) }
          row[x] = Self.packed(color)
        }
        if let mask {
          mask.bytes(x: rect.x, y: y).forEachNonzero(count: rect.width, write)
        } else {
          for x in 0..<rect.width { write(x) }
        }
      }
    }
  }

  private func sample(from start: Int, slope: Double, base: Double, count: Int, to row: UnsafeMutablePointer<UInt32>) {
    guard gradient.repeats else { return shade(start..<start + count, slope: slope, base: base, to: row) }
    table.withUnsafeBufferPointer { table in
      let size = Double(table.count)
      for i in 0..<count {
        let position = slope * Double(start &+ i) + base
        let index = abs(position) < 1e15 ? Int((position - Double(position.floor)) * size + 0.5) : 0
        row[i] = table[index < table.count ? index : 0]
      }
    }
  }

  /// Shades each run of pixels that lies between the same two stops.
  private func shade(_ pixels: Range<Int>, slope: Double, base: Double, to row: UnsafeMutablePointer<UInt32>) {
    var start = pixels.lowerBound
    while start < pixels.upperBound {
      let next = stops.countOfPrefix { $0.location <= slope * Double(start) + base }
      let before = stops[max(next - 1, 0)]
      let after = stops[min(next, stops.count - 1)]
      let low = next > 0 ? before.location : -.infinity
      let high = next < stops.count ? after.location : .infinity
      func isBetween(_ pixel: Int) -> Bool {
        slope * Double(pixel) + base >= low && slope * Double(pixel) + base < high
      }
      // Rounding can leave the estimate a little off.
      let estimate: Double = slope == 0 ? .infinity : ((slope > 0 ? high : low) - base) / slope
      var end: Int = estimate.clamped(to: Double(start + 1)...Double(pixels.upperBound)).ceiling
      while end > start + 1, !isBetween(end - 1) { end -= 1 }
      while end < pixels.upperBound, isBetween(end) { end += 1 }
      let count: Int = end - start
      let target = row + (start - pixels.lowerBound)
      if next == 0 || next == stops.count {
        target.update(repeating: Self.packed(Self.premultiplied(before.channels)), count: count)
      } else {
        let shader = retro_gradient(
          slope: slope, base: base, start: low, length: high - low, first: before.channels,
          rise: after.channels - before.channels)
        retro_shade(shader, Int32(start), Int32(count), target)
      }
      start += count
    }
  }

  /// Returns the premultiplied colour at `position`. The search starts at `next`, the first stop past the last
  /// position.
  @inline(__always)
  private static func color(
    at position: Double, among stops: UnsafeBufferPointer<(location: Double, channels: Channels)>, next: inout Int
  ) -> Channels {
    while next < stops.count, stops[next].location <= position { next &+= 1 }
    while next > 0, stops[next &- 1].location > position { next &-= 1 }
    guard next > 0, next < stops.count else { return premultiplied(stops[max(next &- 1, 0)].channels) }
    let before = stops[next &- 1]
    let after = stops[next]
    let fraction = Float((position - before.location) / (after.location - before.location))
    return premultiplied(before.channels + (after.channels - before.channels) * fraction)
  }

  private func makeTable(isAntialiased: Bool) -> [UInt32] {
    let count = (Int(length.rounded(.up)) * 32).clamped(to: 256...1 << 16)
    let window = isAntialiased ? Int((Double(count) / max(length, 1)).rounded()).clamped(to: 1...count) : 1
    var next = 0
    let samples = stops.withUnsafeBufferPointer { stops in
      (0..<count).map { SIMD4<Double>(Self.color(at: (Double($0) + 0.5) / Double(count), among: stops, next: &next)) }
    }
    var sum = (0..<window).reduce(SIMD4<Double>()) { $0 + samples[($1 - window / 2 + count) % count] }
    return (0..<count).map { index in
      let oldest = index - window / 2 + count
      defer { sum += samples[(oldest + window) % count] - samples[oldest % count] }
      return Self.packed(Channels(sum / Double(window)))
    }
  }

  @inline(__always)
  fileprivate static func premultiplied(_ channels: SIMD4<Float>) -> SIMD4<Float> {
    channels * Channels(channels.w, channels.w, channels.w, 1)
  }

  @inline(__always)
  fileprivate static func packed(_ channels: SIMD4<Float>) -> UInt32 {
    // Adding 1.5 × 2²³ leaves the rounded whole number in the low bits, which is far quicker than a checked conversion.
    let bits = unsafeBitCast(channels * 255 + 12_582_912, to: SIMD4<UInt32>.self) & 255
    return bits.w << 24 | bits.x << 16 | bits.y << 8 | bits.z
  }
}

extension Color {
  fileprivate var channels: SIMD4<Float> { SIMD4(Float(red), Float(green), Float(blue), Float(alpha)) }

  /// The colour as one of Cairo's premultiplied pixels.
  var pixel: UInt32 { GradientShader.packed(GradientShader.premultiplied(channels)) }

  init(pixel: UInt32) {
    func channel(_ shift: UInt32) -> Double { Double(pixel >> shift & 255) / Double(max(pixel >> 24, 1)) }
    self.init(red: channel(16), green: channel(8), blue: channel(0), alpha: Double(pixel >> 24) / 255)
  }
}

extension UnsafeMutablePointer<UInt8> {
  /// Calls `body` with the index of each non-zero byte, skipping zeros eight at a time.
  @inline(__always)
  fileprivate func forEachNonzero(count: Int, _ body: (Int) -> Void) {
    var x = 0
    while x < count {
      if x &+ 8 <= count, UnsafeRawPointer(self + x).loadUnaligned(as: UInt64.self) == 0 {
        x &+= 8
      } else {
        if self[x] != 0 { body(x) }
        x &+= 1
      }
    }
  }
}
