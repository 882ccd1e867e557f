import CRetroSpans
import RetroLayers
import RetroPlatform

/// A rounded rectangle, optionally sheared, in frame pixels. It computes its own coverage of each pixel.
///
/// Cairo's rasteriser gives slightly different pixels under different clips. This closed form gives a pixel the same
/// coverage whatever part of the frame is being repainted.
struct RoundedBox: Equatable {
  private(set) var left: Double, top: Double, right: Double, bottom: Double
  let radius: Double
  /// How far the outline moves along x for each pixel down from its middle.
  let slope: Double
  /// Whether x and y are swapped in the stored edges, which is how a box that is sheared along y is represented.
  let isTransposed: Bool
  let isAntialiased: Bool

  init(_ rounded: RoundedRect, in viewport: borrowing Viewport) {
    let rect = rounded.rect
    left = viewport.pixels(rect.x)
    top = viewport.pixels(rect.y)
    right = viewport.pixels(rect.maxX)
    bottom = viewport.pixels(rect.maxY)
    slope = rounded.skew.x + rounded.skew.y
    isTransposed = rounded.skew.y != 0
    if isTransposed { (left, top, right, bottom) = (top, left, bottom, right) }
    radius = viewport.pixels(rounded.radius)
    isAntialiased = viewport.isAntialiased
  }

  /// How far the shear moves the top and bottom edges sideways.
  private var overhang: Double { abs(slope) * (bottom - top) / 2 }

  private var ownBounds: PixelRect {
    guard right > left, bottom > top else { return .zero }
    return PixelRect(
      left: (left - overhang).floor, top: top.floor, right: (right + overhang).ceiling, bottom: bottom.ceiling)
  }

  var bounds: PixelRect { swapped(ownBounds) }

  /// Whether it covers each pixel wholly or not at all.
  var isWholePixels: Bool { radius == 0 && slope == 0 && interior == bounds }

  /// A large rectangle of pixels that are wholly covered.
  var interior: PixelRect {
    let (inX, inY) = right - left >= bottom - top ? (radius + overhang, 0.0) : (overhang, radius)
    return swapped(
      PixelRect(
        left: (left + inX).ceiling, top: (top + inY).ceiling, right: (right - inX).floor, bottom: (bottom - inY).floor))
  }

  /// Returns the box relative to the top left corner of `piece`. Edges too far away to affect `piece` are clamped, so
  /// that boxes with the same coverage there compare equal.
  func seen(from piece: PixelRect) -> RoundedBox {
    let piece = swapped(piece)
    let reach = (2 * (radius + overhang) + 2).rounded(.up)
    var box = self
    box.left = max(left - Double(piece.x), -reach)
    box.right = min(right - Double(piece.x), Double(piece.width) + reach)
    box.top = max(top - Double(piece.y), slope == 0 ? -reach : -.infinity)
    box.bottom = min(bottom - Double(piece.y), slope == 0 ? Double(piece.height) + reach : .infinity)
    return box
  }

  /// The pixels whose coverage can differ from `old`: only the ends that moved, if nothing else did.
  func difference(from old: RoundedBox) -> PixelRect {
    let newBounds: PixelRect = ownBounds
    let oldBounds: PixelRect = old.ownBounds
    let whole: PixelRect = newBounds.union(oldBounds)
    let leansAlike =
      slope == old.slope && isTransposed == old.isTransposed && (slope == 0 || top == old.top && bottom == old.bottom)
    guard radius == old.radius, leansAlike, !newBounds.isEmpty, !oldBounds.isEmpty else {
      return bounds.union(old.bounds)
    }
    var changed: PixelRect = .zero
    func addBand(_ new: Double, _ old: Double, inwards: Double, isAxisAligned: Bool) {
      let start: Int = (min(new, old) + min(inwards, 0) - overhang).floor
      let end: Int = (max(new, old) + max(inwards, 0) + overhang).ceiling
      changed = changed.union(
        isAxisAligned
          ? PixelRect(left: start, top: whole.y, right: end, bottom: whole.maxY)
          : PixelRect(left: whole.x, top: start, right: whole.maxX, bottom: end))
    }
    if left != old.left { addBand(left, old.left, inwards: radius, isAxisAligned: true) }
    if right != old.right { addBand(right, old.right, inwards: -radius, isAxisAligned: true) }
    if top != old.top { addBand(top, old.top, inwards: radius, isAxisAligned: false) }
    if bottom != old.bottom { addBand(bottom, old.bottom, inwards: -radius, isAxisAligned: false) }
    return swapped(changed.intersection(whole))
  }

  func write(_ rect: PixelRect, to mask: Surface) {
    write(rect, to: mask.bytes(x: rect.x, y: rect.y), stride: mask.stride)
  }

  func write(_ rect: PixelRect, to first: UnsafeMutablePointer<UInt8>, stride: Int) {
    guard slope == 0 else { return writeLeaning(swapped(rect), to: first, stride: stride) }
    guard !isAntialiased else {
      return retro_cover(edges, Int32(rect.x), Int32(rect.y), rect.width, rect.height, first, stride)
    }
    for row in 0..<rect.height {
      let line = first + row * stride
      let middle = Double(rect.y + row) + 0.5
      func index(_ edge: Double) -> Int { ((edge + 0.5).floor - rect.x).clamped(to: 0...rect.width) }
      memset(line, 0, rect.width)
      guard middle > top, middle <= bottom else { continue }
      let start = index(left + inset(at: middle))
      let end = index(right - inset(at: middle))
      if end > start { memset(line + start, 255, end - start) }
    }
  }

  private func writeLeaning(_ rect: PixelRect, to first: UnsafeMutablePointer<UInt8>, stride: Int) {
    withUnsafeTemporaryAllocation(of: Double.self, capacity: rect.width) { rises in
      retro_cover_leaning(
        edges, slope, isAntialiased, Int32(rect.x), Int32(rect.y), rect.width, rect.height, first,
        isTransposed ? stride : 1, isTransposed ? 1 : stride, rises.baseAddress)
    }
  }

  private var edges: retro_box { retro_box(left: left, top: top, right: right, bottom: bottom, radius: radius) }

  private func swapped(_ rect: PixelRect) -> PixelRect {
    isTransposed ? PixelRect(x: rect.y, y: rect.x, width: rect.height, height: rect.width) : rect
  }

  /// How far the rounded corners move the outline in from the left and right sides at height `y`.
  private func inset(at y: Double) -> Double { retro_inset(edges, y) }
}

extension PixelRect {
  /// The pixels that `rect` touches at `scale`.
  init(covering rect: Rect, scale: Double = 1) {
    func pixels(_ edge: Double) -> Double { (edge * scale).clamped(to: -1e9...1e9) }
    self.init(
      left: pixels(rect.x).floor, top: pixels(rect.y).floor, right: pixels(rect.maxX).ceiling,
      bottom: pixels(rect.maxY).ceiling)
  }
}

// Without SSE 4, which builds cannot count on, `rounded` calls the C library.
extension Double {
  // These skip the checks of Swift's own conversion, because validation has already kept every number in range.
  @inline(__always) var floor: Int { retro_floor(self) }
  @inline(__always) var ceiling: Int { retro_ceiling(self) }
  @inline(__always) var nearest: Double { retro_nearest(self) }
}
