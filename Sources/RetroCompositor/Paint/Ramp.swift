import RetroLayers
import RetroPlatform

/// A gradient in pixels. A pixel's colour depends on its place alone, not on where painting starts.
final class Ramp {
  private typealias Channels = SIMD4<Float>

  let gradient: Gradient
  let isOpaque: Bool
  /// Set if the gradient runs out from a centre or round it. Otherwise it runs along a line.
  private let polar: PolarCourse?
  /// The parameter at the centre of pixel (x, y) is `slopeX · x + slopeY · y + base`.
  private let slopeX: Double, slopeY: Double, base: Double
  /// The length of the gradient's line in pixels.
  private let length: Double
  private let stops: [(location: Double, channels: Channels)]
  /// For a repeating gradient, one period, averaged over a pixel's width so that stripes have smooth edges.
  private var table: [UInt32] = []

  init(_ gradient: Gradient, in viewport: Viewport, after previous: Ramp? = nil) {
    self.gradient = gradient
    isOpaque = gradient.colors.allSatisfy { $0.alpha == 1 }
    polar = PolarCourse(gradient.course, in: viewport)
    var (start, run) = (Point(x: 0, y: 0), Point(x: 0, y: 0))
    if case .line(let from, let to) = gradient.course {
      (start, run) = (from * viewport.scale, to * viewport.scale - from * viewport.scale)
    }
    let square = run.dot(run)
    (slopeX, slopeY) = square > 1e-18 ? (run.x / square, run.y / square) : (0, 0)
    base = square > 1e-18 ? (0.5 - start.x) * slopeX + (0.5 - start.y) * slopeY : 1
    length = (square.squareRoot() * 1024).rounded() / 1024
    if let previous, previous.gradient.colors == gradient.colors, previous.gradient.locations == gradient.locations {
      stops = previous.stops
      if gradient.repeats, previous.length == length { table = previous.table }
    } else {
      stops = gradient.stops.map { ($0.location, $0.color.channels) }
    }
    if gradient.repeats, table.isEmpty { table = makeTable(isAntialiased: viewport.isAntialiased) }
  }

  /// Whether the colours vary along one axis only.
  var isUpright: Bool { polar == nil && (slopeX == 0 || slopeY == 0) }

  /// The one colour that shows when the line is too short to see.
  var evenColor: Color? {
    guard polar?.isFlat ?? (gradient.repeats ? length <= 0.5 : length == 0) else { return nil }
    return Color(pixel: gradient.repeats ? table[0] : Self.packed(Self.premultiplied(stops[stops.count - 1].channels)))
  }

  /// `rect` without the parts that lie beyond a clear end of a level or upright gradient.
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

  /// Lends the colours of `rect`. Those that `mask` hides may be left undefined.
  func withSpans(of rect: PixelRect, where mask: Surface?, from workspace: Workspace, _ body: (Spans) -> Void) throws {
    let (isEven, isOneRow) = (polar == nil && slopeX == 0, polar == nil && slopeX != 0 && slopeY == 0)
    let line = PixelRect(
      x: rect.x, y: rect.y, width: isEven ? rect.height : rect.width, height: isEven || isOneRow ? 1 : rect.height)
    try workspace.withScratch(.color, covering: line) { surface in
      let first = surface.words(x: rect.x, y: rect.y)
      if let polar {
        sample(rect, on: polar, where: mask, to: surface)
      } else if isEven {
        sample(from: rect.y, slope: slopeY, base: base, count: rect.height, to: first)
      } else {
        for y in line.y..<line.maxY {
          sample(
            from: rect.x, slope: slopeX, base: slopeY * Double(y) + base, count: rect.width,
            to: surface.words(x: rect.x, y: y))
        }
      }
      body(Spans(first: first, stride: isEven ? 1 : isOneRow ? 0 : surface.stride / 4, isEven: isEven))
    }
  }

  private func sample(_ rect: PixelRect, on course: PolarCourse, where mask: Surface?, to surface: Surface) {
    var next = 0
    stops.withUnsafeBufferPointer { stops in
      for y in rect.y..<rect.maxY {
        let row = surface.words(x: rect.x, y: y)
        @inline(__always)
        func write(_ x: Int) {
          let (position, seam) = course.position(x: rect.x &+ x, y: y)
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
    guard gradient.repeats else {
      var next = 0
      stops.withUnsafeBufferPointer { stops in
        for i in 0..<count {
          row[i] = Self.packed(Self.color(at: slope * Double(start &+ i) + base, among: stops, next: &next))
        }
      }
      return
    }
    table.withUnsafeBufferPointer { table in
      let size = Double(table.count)
      for i in 0..<count {
        let position = slope * Double(start &+ i) + base
        let index = abs(position) < 1e15 ? Int((position - Double(position.floor)) * size + 0.5) : 0
        row[i] = table[index < table.count ? index : 0]
      }
    }
  }

  /// The premultiplied colour. `next` is the first stop past the previous position, where the search starts.
  @inline(__always)
  private static func color(
    at position: Double, among stops: UnsafeBufferPointer<(location: Double, channels: Channels)>, next: inout Int
  ) -> Channels {
    while next < stops.count, stops[next].location <= position { next &+= 1 }
    while next > 0, stops[next &- 1].location > position { next &-= 1 }
    guard next > 0, next < stops.count else { return premultiplied(stops[max(next &- 1, 0)].channels) }
    let (before, after) = (stops[next &- 1], stops[next])
    let share = Float((position - before.location) / (after.location - before.location))
    return premultiplied(before.channels + (after.channels - before.channels) * share)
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
  var pixel: UInt32 { Ramp.packed(Ramp.premultiplied(channels)) }

  /// The same as Cairo itself works it out, by way of 16 bits.
  var cairoPixel: UInt32 {
    [alpha, red * alpha, green * alpha, blue * alpha].reduce(0) { $0 << 8 | UInt32($1 * 65535 + 0.5) >> 8 }
  }

  init(pixel: UInt32) {
    func channel(_ shift: UInt32) -> Double { Double(pixel >> shift & 255) / Double(max(pixel >> 24, 1)) }
    self.init(red: channel(16), green: channel(8), blue: channel(0), alpha: Double(pixel >> 24) / 255)
  }
}
