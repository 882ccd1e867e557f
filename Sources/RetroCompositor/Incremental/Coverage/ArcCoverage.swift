import CRetroSpans
import RetroLayers

/// The coverage of an arc, computed by cutting the whole ring's coverage with two straight edges and adding the caps.
final class ArcCoverage: Coverage {
  let bounds: PixelRect
  var interior: PixelRect { .zero }
  /// The arc in frame pixels.
  private let arc: Arc
  private let ring: BoxOutline
  private let viewport: Viewport
  /// The arc's coverage over the whole ring's bounding square, cached across frames. `stale` is its out-of-date part.
  private var cached: Workspace.CachedSurface?
  private var stale: PixelRect = .zero

  init(_ original: Arc, in viewport: Viewport) {
    // Angles are quantised, so that rounding error does not move an end that is stationary.
    func degrees(_ angle: Double) -> Double { (angle * 0x1p20).rounded() / 0x1p20 }
    func disc(_ radius: Double) -> RoundedBox { Self.disc(at: original.center, radius: radius, in: viewport) }
    var arc = original
    arc.center = Point(x: viewport.pixels(arc.center.x), y: viewport.pixels(arc.center.y))
    arc.radius = max(viewport.pixels(arc.radius), 1 / 1024)
    arc.thickness = max(viewport.pixels(arc.thickness), 1 / 1024)
    arc.start = degrees(original.start)
    arc.sweep = original.isClosed ? 360 : degrees(original.end) - degrees(original.start)
    self.arc = arc
    self.viewport = viewport
    ring = BoxOutline(
      outer: disc(original.radius),
      hole: original.thickness < original.radius ? disc(original.radius - original.thickness) : nil)
    bounds = PixelRect(covering: arc.bounds(from: arc.start, to: arc.end)).intersection(ring.outer.bounds)
  }

  func takeOver(from other: any Coverage) -> PixelRect {
    let whole = bounds.union(other.bounds)
    guard let other = other as? ArcCoverage, case let old = other.arc, other.ring == ring, old.center == arc.center,
      old.radius == arc.radius, old.thickness == arc.thickness, old.hasRoundCaps == arc.hasRoundCaps, !old.isLens,
      !arc.isLens,
      old.isClosed == arc.isClosed
    else { return whole }
    func swept(_ new: Double, _ old: Double, inwards: Double) -> PixelRect {
      guard new != old else { return .zero }
      return PixelRect(covering: arc.bounds(from: min(new, old) + min(inwards, 0), to: max(new, old) + max(inwards, 0)))
        .grown(by: 2)
    }
    let cap = 2 * arc.capAngle
    let changed = swept(arc.start, old.start, inwards: cap).union(swept(arc.end, old.end, inwards: -cap)).intersection(
      whole)
    cached = other.cached
    stale = other.stale.union(changed)
    return changed
  }

  func forEachRun(in rect: PixelRect, _ body: (PixelRect, CoverageRun) throws -> Void) throws {
    let workspace = viewport.workspace
    let square = ring.outer.bounds.intersection(viewport.clip)
    // A short arc is as quick to recompute as to cache, and a scene may have a thousand of them.
    if cached == nil, arc.sweep > 45, workspace.hasRoom(for: square.area) {
      cached = workspace.cache(try Surface(.alpha, rect: square))
      stale = square
    }
    guard let mask = cached?.surface else {
      return try workspace.withScratch(.alpha, covering: rect) { mask in
        try write(rect, to: mask)
        try body(rect, .edge(mask: mask))
      }
    }
    stale.intersection(square).forEachPart(outside: bounds, mask.clear)
    if case let part = stale.intersection(square).intersection(bounds), !part.isEmpty { try write(part, to: mask) }
    stale = .zero
    try body(rect, .edge(mask: mask))
  }

  private func write(_ rect: PixelRect, to mask: Surface) throws {
    try viewport.workspace.withMask(of: ring, in: ring.outer.bounds, needing: rect) { whole in
      let rows: retro_rows = retro_rows(first: mask.bytes(x: rect.x, y: rect.y), stride: mask.stride)
      retro_copy(rows, whole.bytes(x: rect.x, y: rect.y), whole.stride, rect.width, rect.height)
    }
    guard !arc.isClosed else { return }
    retro_cut_ends(
      retro_arc(arc, isAntialiased: viewport.isAntialiased), Int32(rect.x), Int32(rect.y), Int32(rect.width),
      Int32(rect.height), mask.bytes(x: rect.x, y: rect.y), mask.stride)
  }

  private static func disc(at center: Point, radius: Double, in viewport: Viewport) -> RoundedBox {
    let square = Rect(x: center.x - radius, y: center.y - radius, width: 2 * radius, height: 2 * radius)
    return RoundedBox(RoundedRect(square, clamping: radius), in: viewport)
  }
}

extension retro_arc {
  fileprivate init(_ arc: Arc, isAntialiased: Bool) {
    func plain(_ point: Point) -> retro_point { retro_point(x: point.x, y: point.y) }
    let capAngle: Double = arc.capAngle
    let caps: (start: Point, end: Point) = arc.capCenters
    self.init(
      center: plain(arc.center), caps: (plain(caps.start - arc.center), plain(caps.end - arc.center)),
      normals: (plain(Point(bearing: arc.start + capAngle + 90)), plain(Point(bearing: arc.end - capAngle - 90))),
      body: arc.sweep - 2 * capAngle, radius: arc.radius, thickness: arc.thickness, has_caps: arc.hasRoundCaps,
      is_smooth: isAntialiased)
  }
}
